package main

import (
	"fmt"
	"net"
)

type message struct {
	Node  int    `json:"node"`
	Reply any    `json:"reply,omitempty"`
	Block *block `json:"block,omitempty"`
}

// Answers four orders. Each comes once all nodes have answered the one before, so none dials a closed port.
func runNode(d *dialogue, index int) error {
	reply := func(value any) { d.say(message{Node: index, Reply: value}) }

	// The job: listen, and tell where.
	var j job
	if err := d.await(&j); err != nil {
		return err
	}
	if j.Link != nil {
		if err := joinMesh(&j, index); err != nil {
			return err
		}
	}
	scheme, err := openScheme(j.Module, j.Algorithm)
	if err != nil {
		return err
	}
	transactions, err := readLoad(j.Load)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", j.Address)
	if err != nil {
		return fmt.Errorf("it cannot listen on its address (%v). Correct pqsigbench_node_address", cause(err))
	}
	go serveProbes(listener, j)
	reply(listener.Addr().String())

	// Every node's address: measure the link from the next one.
	var addresses []string
	if err := d.await(&addresses); err != nil {
		return err
	}
	measured, err := probe(addresses[(index+1)%j.Nodes], j)
	if err != nil {
		return fmt.Errorf("it cannot reach the next node (%v). Check pqsigbench_node_address and any firewall", cause(err))
	}
	reply(measured)

	// Hand the port to CometBFT.
	<-d.orders
	if err := listener.Close(); err != nil {
		return err
	}
	v, err := startValidator(j, index, addresses, scheme, transactions)
	if err != nil {
		return err
	}
	reply(true)

	// Connect, and commit the blocks. It then serves the slower nodes until its input ends.
	<-d.orders
	if err := v.run(func(b block) { d.say(message{Node: index, Block: &b}) }); err != nil {
		return err
	}
	reply(map[string]int64{"forgeries_refused": v.application.forgeriesRefused.Load()})
	select {}
}
