---
- name: See what is missing
  ansible.builtin.import_tasks: survey.yml
  vars:
    tools_installed: false

- name: Install it
  vars:
    tools_plan: "{{ tools_survey.stdout | from_json }}"
  when: tools_plan.steps is truthy
  block:
    - name: Pass over sudo-rs, unless the user has chosen a program
      ansible.builtin.set_fact:
        ansible_sudo_exe: "{{ tools_plan.original_sudo }}"  # noqa: var-naming[no-role-prefix]
      when:
        - tools_plan.original_sudo is truthy
        - lookup('ansible.builtin.config', 'become_exe', plugin_type='become', plugin_name='sudo') == 'sudo'

    # Ansible's apt module would first install python3-apt, and its core has no module for Homebrew.
    # The pipeline knows this task by its name, and gives it more time.
    - name: Run the package manager
      ansible.builtin.command:
        argv: "{{ item.argv }}"
      environment:
        DEBIAN_FRONTEND: noninteractive
      vars:
        ansible_become: "{{ tools_plan.become }}"
      loop: "{{ tools_plan.steps }}"
      loop_control:
        label: "{{ item.argv | join(' ') }}"
      register: tools_step
      changed_when: item.installs and tools_step.rc | default(1) == 0
      failed_when: tools_step.rc is not defined or (item.required and tools_step.rc != 0)

    - name: See that nothing is missing now
      ansible.builtin.import_tasks: survey.yml
      vars:
        tools_installed: true
