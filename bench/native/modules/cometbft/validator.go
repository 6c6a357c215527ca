package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	abci "github.com/cometbft/cometbft/abci/types"
	"github.com/cometbft/cometbft/config"
	"github.com/cometbft/cometbft/libs/log"
	"github.com/cometbft/cometbft/mempool"
	"github.com/cometbft/cometbft/node"
	"github.com/cometbft/cometbft/p2p"
	"github.com/cometbft/cometbft/proxy"
	"github.com/cometbft/cometbft/types"
	"golang.org/x/sync/errgroup"
)

type validator struct {
	job         job
	index       int
	addresses   []string
	node        *node.Node
	application *application
	recorder    *recorder
	feeder      feeder
}

// It listens, and dials nobody yet.
func startValidator(j job, index int, addresses []string, s scheme, transactions load) (*validator, error) {
	transactions, forgery := transactions.forge(s)
	if j.BlockBytes < reservedBytes(j.Nodes)+types.ComputeProtoSizeForTxs(load{slices.MaxFunc(transactions, byLength)}) {
		return nil, unsupported("one transaction and the commit do not fit a block. Raise `block_bytes`")
	}
	j.Folder = filepath.Join(j.Folder, strconv.Itoa(index))
	v := &validator{job: j, index: index, addresses: addresses, recorder: newRecorder()}
	v.application = newApplication(s, forgery, die)
	v.feeder = feeder{
		load: transactions, index: index, nodes: j.Nodes, offer: v.offer,
		roomBytes: types.MaxDataBytesNoEvidence(j.BlockBytes, j.Nodes),
	}
	key, err := voteKey(j, index)
	if err != nil {
		return nil, err
	}
	v.node, err = node.NewNode(
		configuration(j, addresses[index], len(transactions)),
		types.NewMockPVWithParams(key, false, false), // a signer that keeps its key in memory
		nodeKey(j, index),
		proxy.NewLocalClientCreator(v.application),
		func() (*types.GenesisDoc, error) { return genesis(j) },
		config.DefaultDBProvider,
		v.recorder.metrics,
		log.NewFilter(log.NewTMLogger(log.NewSyncWriter(os.Stderr)), log.AllowError()),
	)
	if err != nil {
		return nil, err
	}
	if err := v.recorder.subscribe(v.node.EventBus()); err != nil {
		return nil, err
	}
	return v, v.node.Start()
}

func reservedBytes(nodes int) int64 {
	return types.MaxBlockSizeBytes - types.MaxDataBytesNoEvidence(types.MaxBlockSizeBytes, nodes)
}

func byLength(a, b types.Tx) int { return len(a) - len(b) }

// Returns after the last height.
func (v *validator) run(report func(block)) error {
	if accepted, err := v.check(v.application.forgery); err != nil {
		return err
	} else if accepted {
		return fault("the mempool took a transaction with a bad signature")
	}
	// Offering takes time, which must not delay the record of an event.
	committed := make(chan int64, v.job.Heights+1)
	work, failed := errgroup.WithContext(context.Background())
	work.Go(func() error {
		for bytes := range committed {
			if err := v.feeder.topUp(bytes); err != nil {
				return err
			}
		}
		return nil
	})
	for peer := v.index + 1; peer < v.job.Nodes; peer++ {
		work.Go(func() error { return v.dial(peer) })
	}
	work.Go(func() error {
		defer close(committed)
		return v.follow(failed, committed, report)
	})
	return work.Wait()
}

func (v *validator) follow(failed context.Context, committed chan<- int64, report func(block)) error {
	var bytes int64
	// The load starts once the forgery's round is over, so that its block travels on idle links.
	v.recorder.afterFirstRound = func() { committed <- 0 }
	for {
		b, err := v.recorder.nextBlock(failed)
		if err != nil {
			return err
		}
		if peers := v.node.Switch().Peers().Size(); peers < v.job.Nodes-1 {
			return fmt.Errorf("it has only %d of its %d peers at height %d", peers, v.job.Nodes-1, b.Height)
		}
		b.Round = v.node.BlockStore().LoadSeenCommit(b.Height).Round
		b.VerifyingNs, b.VerifyingProcessorNs = v.application.verifyingNs.Load(), v.application.verifyingProcessorNs.Load()
		report(b)
		if b.Height >= v.job.Heights {
			return nil
		}
		bytes += b.encodedBytes
		committed <- bytes
	}
}

func (v *validator) dial(peer int) error {
	address, err := p2p.NewNetAddressString(p2p.IDAddressString(nodeKey(v.job, peer).ID(), v.addresses[peer]))
	if err == nil {
		err = v.node.Switch().DialPeerWithAddress(address)
	}
	if err != nil {
		return fmt.Errorf("it cannot connect to node %d (%v). Check any firewall", peer+1, cause(err))
	}
	return nil
}

func (v *validator) offer(transaction types.Tx) error {
	accepted, err := v.check(transaction)
	if err == nil && !accepted {
		return fault("the module refuses a valid signature inside the node")
	}
	return err
}

// The local client answers before CheckTx returns.
func (v *validator) check(transaction types.Tx) (accepted bool, err error) {
	err = v.node.Mempool().CheckTx(transaction, func(verdict *abci.ResponseCheckTx) { accepted = verdict.IsOK() }, mempool.TxInfo{})
	return accepted, err
}
