---
# The machines to measure. docs/add-a-machine.md explains every key.
all:
  hosts:
    localhost:
      ansible_connection: local

    # raspberry-pi:
    #   ansible_host: pi.example.org
    #   ansible_user: bench
    #   pqsigbench_description: Raspberry Pi 5, with a fan
    #   pqsigbench_cross_compile: true
