package main

import (
	"bufio"
	"encoding/json"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

// Lines of JSON: orders on standard input, replies and news on standard output.
// The process ends with its input, and so with whoever started it, however that ends.
type dialogue struct {
	orders  chan []byte
	writing sync.Mutex
	output  *os.File
}

func openDialogue() *dialogue {
	// A module may print, which must not pass for a reply.
	own, err := unix.FcntlInt(os.Stdout.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err == nil {
		err = unix.Dup3(unix.Stderr, unix.Stdout, 0)
	}
	if err != nil {
		die(err)
	}
	d := &dialogue{orders: make(chan []byte, 16), output: os.NewFile(uintptr(own), "replies")}
	go func() {
		input := bufio.NewReader(os.Stdin)
		for {
			line, err := input.ReadBytes('\n')
			if err != nil {
				os.Exit(0)
			}
			d.orders <- line
		}
	}()
	return d
}

func (d *dialogue) await(order any) error {
	return json.Unmarshal(<-d.orders, order)
}

func (d *dialogue) say(message any) {
	d.writing.Lock()
	defer d.writing.Unlock()
	if err := json.NewEncoder(d.output).Encode(message); err != nil {
		die(err)
	}
}
