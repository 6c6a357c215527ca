package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Starts the hub as the first process of new namespaces, which have no way out. When it ends, the kernel ends
// every node, and drops their links and files.
func enterNamespaces() error {
	// The kernel sends Pdeathsig when the starting thread ends.
	runtime.LockOSThread()
	hub := ourselves("hub")
	hub.Stdin, hub.Stdout = os.Stdin, os.Stdout
	hub.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  unix.CLONE_NEWUSER | unix.CLONE_NEWNET | unix.CLONE_NEWPID | unix.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}},
		Pdeathsig:   syscall.SIGKILL,
	}
	if err := hub.Start(); err != nil {
		return forbidden(err)
	}
	_ = hub.Wait()
	if hub.ProcessState.Exited() {
		os.Exit(hub.ProcessState.ExitCode())
	}
	return fmt.Errorf("the delay line died (%s)", hub.ProcessState)
}

func forbidden(err error) error {
	return unsupported("the system refuses the network's namespaces or links: %w", err)
}

func ourselves(arguments ...string) *exec.Cmd {
	command := exec.Command(os.Args[0], arguments...)
	command.Stderr = os.Stderr
	return command
}

// Passes each order to every node, and their packets through the delay line.
func runHub(d *dialogue) error {
	first := <-d.orders
	var j job
	if err := json.Unmarshal(first, &j); err != nil {
		return err
	}
	// The nodes would otherwise wait for one another's writes to the one disk.
	if err := unix.Mount("tmpfs", j.Folder, "tmpfs", 0, ""); err != nil {
		return forbidden(err)
	}
	ended := make(chan error)
	var inputs []io.Writer
	var interfaces, processes []int
	for index := range j.Nodes {
		input, process, err := startNode(d, index, ended)
		if err != nil {
			return forbidden(err)
		}
		end, err := connectToHub(index, process)
		if err != nil {
			return forbidden(err)
		}
		inputs, interfaces, processes = append(inputs, input), append(interfaces, end), append(processes, process)
	}
	line, err := openDelayLine(j, interfaces)
	if err != nil {
		return forbidden(err)
	}
	go func() { ended <- line.run() }()

	// A node that cannot be written to has ended, and is reported for that.
	nodes, start := io.MultiWriter(inputs...), time.Now()
	_, _ = nodes.Write(first)
	for ticks := time.Tick(500 * time.Millisecond); ; {
		select {
		case order := <-d.orders:
			_, _ = nodes.Write(order)
		case <-ticks:
			d.say(map[string]strain{"strain": line.strain(time.Since(start), processes)})
		case err := <-ended:
			return err
		}
	}
}

func startNode(d *dialogue, index int, ended chan<- error) (input io.Writer, process int, _ error) {
	node := ourselves("node", strconv.Itoa(index))
	node.SysProcAttr = &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWNET}
	input, inputError := node.StdinPipe()
	output, outputError := node.StdoutPipe()
	if err := errors.Join(inputError, outputError, node.Start()); err != nil {
		return nil, 0, err
	}
	go func() {
		for lines := bufio.NewScanner(output); lines.Scan(); {
			d.say(json.RawMessage(lines.Bytes()))
		}
		_ = node.Wait()
		switch status := node.ProcessState.ExitCode(); status {
		case statusFault, statusUnsupported, statusError:
			os.Exit(status) // it has said why
		}
		ended <- fmt.Errorf("node %d died (%s)", index+1, node.ProcessState)
	}()
	return input, node.Process.Pid, nil
}
