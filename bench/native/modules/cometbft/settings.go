package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/cometbft/cometbft/config"
	"github.com/cometbft/cometbft/crypto"
	"github.com/cometbft/cometbft/crypto/ed25519"
	"github.com/cometbft/cometbft/crypto/mldsa65"
	"github.com/cometbft/cometbft/p2p"
	"github.com/cometbft/cometbft/types"
)

// CometBFT's defaults, but for what isolates the node, holds the load, and slows time.
func configuration(j job, address string, transactions int) *config.Config {
	c := config.DefaultConfig().SetRoot(j.Folder)
	c.Moniker, c.DBBackend, c.TxIndex.Indexer = "node", "memdb", "null"

	c.RPC.ListenAddress, c.P2P.ListenAddress = "", "tcp://"+address
	c.P2P.PexReactor, c.P2P.AddrBookStrict, c.P2P.AllowDuplicateIP = false, false, true
	nodes := make([]string, j.Nodes)
	for i := range nodes {
		nodes[i] = string(nodeKey(j, i).ID())
	}
	// Only those that are named get in.
	c.P2P.MaxNumInboundPeers, c.P2P.UnconditionalPeerIDs = 0, strings.Join(nodes, ",")

	c.Mempool.Size, c.Mempool.CacheSize = transactions, transactions+1

	timers := c.Consensus
	for _, each := range []*time.Duration{
		&timers.TimeoutPropose, &timers.TimeoutProposeDelta, &timers.TimeoutPrevote, &timers.TimeoutPrevoteDelta,
		&timers.TimeoutPrecommit, &timers.TimeoutPrecommitDelta, &timers.TimeoutCommit,
		&timers.PeerGossipSleepDuration, &timers.PeerQueryMaj23SleepDuration, &timers.BlockTimeTolerance,
		&c.P2P.FlushThrottleTimeout, &c.P2P.HandshakeTimeout, &c.P2P.DialTimeout, &c.Mempool.RecheckTimeout,
	} {
		*each = j.slowed(*each)
	}
	for _, rate := range []*int64{&c.P2P.SendRate, &c.P2P.RecvRate} {
		*rate = int64(float64(*rate) / j.Slowdown)
	}
	return c
}

func genesis(j job) (*types.GenesisDoc, error) {
	document := &types.GenesisDoc{
		ChainID:         "pqsigbench",
		GenesisTime:     time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC),
		ConsensusParams: types.DefaultConsensusParams(),
	}
	for i := range j.Nodes {
		key, err := voteKey(j, i)
		if err != nil {
			return nil, err
		}
		document.Validators = append(document.Validators, types.GenesisValidator{PubKey: key.PubKey(), Power: 1})
		document.ConsensusParams.Validator.PubKeyTypes = []string{key.Type()}
	}
	document.ConsensusParams.Block.MaxBytes, document.ConsensusParams.Evidence.MaxBytes = j.BlockBytes, 0
	return document, document.ValidateAndComplete()
}

func nodeKey(j job, index int) *p2p.NodeKey {
	return &p2p.NodeKey{PrivKey: ed25519.GenPrivKeyFromSecret(j.seed("node", index))}
}

func voteKey(j job, index int) (crypto.PrivKey, error) {
	switch j.VoteScheme {
	case "ed25519":
		return ed25519.GenPrivKeyFromSecret(j.seed("votes", index)), nil
	case "ml-dsa-65":
		return mldsa65.GenPrivKeyFromSeed(j.seed("votes", index))
	}
	return nil, fmt.Errorf("CometBFT takes no votes of %s", j.VoteScheme)
}
