package main

import (
	"context"
	"encoding/hex"
	"errors"
	"sync/atomic"
	"time"

	"github.com/cometbft/cometbft/blocksync"
	"github.com/cometbft/cometbft/consensus"
	"github.com/cometbft/cometbft/mempool"
	"github.com/cometbft/cometbft/p2p"
	"github.com/cometbft/cometbft/proxy"
	"github.com/cometbft/cometbft/state"
	"github.com/cometbft/cometbft/statesync"
	"github.com/cometbft/cometbft/types"
	"github.com/go-kit/kit/metrics"
	"golang.org/x/sys/unix"
)

// One block as one node saw it. raw/networks.py documents the fields.
type block struct {
	Height               int64            `json:"height"`
	Round                int32            `json:"round"`
	Transactions         int              `json:"transactions"`
	TransactionBytes     int              `json:"transaction_bytes"`
	StartedNs            *time.Duration   `json:"started_ns"`
	ReceivedNs           *time.Duration   `json:"received_ns"`
	CommittedNs          time.Duration    `json:"committed_ns"`
	ProcessorNs          int64            `json:"processor_ns"`
	VerifyingNs          int64            `json:"verifying_ns"`
	VerifyingProcessorNs int64            `json:"verifying_processor_ns"`
	SentBytes            map[string]int64 `json:"sent_bytes"`
	ApplicationHash      string           `json:"application_hash"`

	encodedBytes int64 // of its transactions, as they count against the block's limit
}

// By CometBFT's names for its messages.
var kinds = map[string]string{"consensus_BlockPart": "blocks", "mempool_Txs": "gossip", "consensus_Vote": "votes"}

const otherKind = "other"

type recorder struct {
	epoch           time.Time
	sent            map[string]*atomic.Int64
	afterFirstRound func()

	rounds, proposals, blocks types.Subscription
	started, received         map[int64]*time.Duration
}

func newRecorder() *recorder {
	r := &recorder{
		epoch:    time.Now(),
		sent:     map[string]*atomic.Int64{otherKind: {}},
		started:  map[int64]*time.Duration{},
		received: map[int64]*time.Duration{},
	}
	for _, kind := range kinds {
		r.sent[kind] = &atomic.Int64{}
	}
	return r
}

func (r *recorder) subscribe(bus *types.EventBus) error {
	const capacity = 10_000
	var failures [3]error
	r.rounds, failures[0] = bus.Subscribe(context.Background(), "recorder", types.EventQueryNewRound, capacity)
	r.proposals, failures[1] = bus.Subscribe(context.Background(), "recorder", types.EventQueryCompleteProposal, capacity)
	r.blocks, failures[2] = bus.Subscribe(context.Background(), "recorder", types.EventQueryNewBlock, capacity)
	return errors.Join(failures[:]...)
}

func (r *recorder) nextBlock(failed context.Context) (block, error) {
	for {
		select {
		case event := <-r.rounds.Out():
			round, now := event.Data().(types.EventDataNewRound), time.Since(r.epoch)
			if r.started[round.Height] == nil {
				r.started[round.Height] = &now
			}
			if (round.Height > 1 || round.Round > 0) && r.afterFirstRound != nil {
				r.afterFirstRound()
				r.afterFirstRound = nil
			}
		case event := <-r.proposals.Out():
			now := time.Since(r.epoch)
			r.received[event.Data().(types.EventDataCompleteProposal).Height] = &now
		case event := <-r.blocks.Out():
			return r.record(event.Data().(types.EventDataNewBlock)), nil
		case <-failed.Done():
			return block{}, failed.Err()
		}
	}
}

func (r *recorder) record(event types.EventDataNewBlock) block {
	b := block{
		Height:          event.Block.Height,
		Transactions:    len(event.Block.Txs),
		StartedNs:       r.started[event.Block.Height],
		ReceivedNs:      r.received[event.Block.Height],
		CommittedNs:     time.Since(r.epoch),
		ProcessorNs:     readClock(unix.CLOCK_PROCESS_CPUTIME_ID),
		SentBytes:       map[string]int64{},
		ApplicationHash: hex.EncodeToString(event.ResultFinalizeBlock.AppHash),
		encodedBytes:    types.ComputeProtoSizeForTxs(event.Block.Txs),
	}
	for _, transaction := range event.Block.Txs {
		b.TransactionBytes += len(transaction)
	}
	for kind, total := range r.sent {
		b.SentBytes[kind] = total.Load()
	}
	return b
}

// 0 for the clock of a process that has ended.
func readClock(clock int32) int64 {
	var reading unix.Timespec
	_ = unix.ClockGettime(clock, &reading)
	return reading.Nano()
}

func (r *recorder) metrics(string) (*consensus.Metrics, *p2p.Metrics, *mempool.Metrics, *state.Metrics, *proxy.Metrics, *blocksync.Metrics, *statesync.Metrics) {
	ofPeers := p2p.NopMetrics()
	ofPeers.MessageSendBytesTotal = sentCounter{r, otherKind}
	return consensus.NopMetrics(), ofPeers, mempool.NopMetrics(), state.NopMetrics(), proxy.NopMetrics(), blocksync.NopMetrics(), statesync.NopMetrics()
}

type sentCounter struct {
	recorder *recorder
	kind     string
}

func (c sentCounter) With(labelAndValue ...string) metrics.Counter {
	if kind, isKnown := kinds[labelAndValue[1]]; isKnown {
		c.kind = kind
	}
	return c
}

func (c sentCounter) Add(bytes float64) { c.recorder.sent[c.kind].Add(int64(bytes)) }
