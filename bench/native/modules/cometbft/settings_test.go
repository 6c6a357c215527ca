package main

import (
	"testing"
	"time"

	"github.com/cometbft/cometbft/config"
)

func TestANodeOffersNothingButConsensusOnItsOwnAddress(t *testing.T) {
	c := configuration(job{Nodes: 4, Slowdown: 1}, "10.0.0.2:26656", 1)
	serves := c.RPC.ListenAddress + c.RPC.GRPCListenAddress + c.RPC.PprofListenAddress + c.P2P.Seeds
	if serves != "" || c.Instrumentation.Prometheus || c.P2P.PexReactor || c.P2P.MaxNumInboundPeers > 0 {
		t.Errorf("%+v %+v", c.RPC, c.P2P)
	}
	if c.P2P.ListenAddress != "tcp://10.0.0.2:26656" || c.ValidateBasic() != nil {
		t.Error(c.P2P.ListenAddress, c.ValidateBasic())
	}
}

// capacity/predictions.py, capacity/rounds.py and raw/networks.py count on these.
func TestTheDefaultsAreThoseOfTheModel(t *testing.T) {
	c := configuration(job{Slowdown: 2}, "", 1)
	for slowed, usual := range map[*time.Duration]time.Duration{
		&c.Consensus.TimeoutCommit:         time.Second,
		&c.Consensus.TimeoutPropose:        3 * time.Second,
		&c.Consensus.TimeoutProposeDelta:   time.Second / 2,
		&c.Consensus.TimeoutPrecommit:      time.Second,
		&c.Consensus.TimeoutPrecommitDelta: time.Second / 2,
	} {
		if *slowed != 2*usual {
			t.Errorf("%v is not twice %v", *slowed, usual)
		}
	}
	if usual := config.DefaultP2PConfig().SendRate; usual != 5_120_000 || c.P2P.SendRate != usual/2 {
		t.Error(usual, c.P2P.SendRate)
	}
	if reservedBytes(16) != 731+16*3_358 {
		t.Error(reservedBytes(16))
	}
}
