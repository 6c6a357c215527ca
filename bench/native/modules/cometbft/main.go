// A CometBFT validator that checks transactions through one of our modules, and a mesh of them on one machine.
// It records events and computes no statistics. docs/networks.md has the method.
package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
)

// The exit statuses are the harness's. Any other ending says nothing about the scheme.
const (
	statusFault       = 1
	statusUnsupported = 3
	statusError       = 5
)

type failure struct {
	status int
	error
}

func fault(format string, values ...any) error {
	return failure{statusFault, fmt.Errorf(format, values...)}
}

func unsupported(format string, values ...any) error {
	return failure{statusUnsupported, fmt.Errorf(format, values...)}
}

func statusOf(err error) int {
	if known := (failure{}); errors.As(err, &known) {
		return known.status
	}
	return statusError
}

// A node keeps nothing that is worth an orderly end.
func die(err error) {
	// The mark tells it from what CometBFT and the module print.
	fmt.Fprintln(os.Stderr, "\npqsigbench-node:", err)
	os.Exit(statusOf(err))
}

func main() {
	if len(os.Args) == 2 && os.Args[1] == "mesh" {
		die(enterNamespaces())
	}
	if len(os.Args) == 2 && os.Args[1] == "hub" {
		die(runHub(openDialogue()))
	}
	if len(os.Args) == 3 && os.Args[1] == "node" {
		if index, err := strconv.Atoi(os.Args[2]); err == nil {
			die(runNode(openDialogue(), index))
		}
	}
	die(errors.New("usage: mesh | node INDEX, with orders on standard input. `pqsigbench run` starts it"))
}
