package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"runtime"
	"sync/atomic"
	"time"

	abci "github.com/cometbft/cometbft/abci/types"
	"golang.org/x/sys/unix"
)

type digest = [sha256.Size]byte

// Admits each validly signed body once. It verifies a transaction twice: for the mempool, and in the block.
//
// Every run proves that: its first proposer puts a forgery into the block, which the nodes must refuse.
// CometBFT's local client makes one call at a time.
type application struct {
	abci.BaseApplication
	scheme  scheme
	forgery []byte
	// CometBFT would only log an error of ours, and then stall.
	stop func(error)

	hash             []byte
	spent            map[digest]bool
	accepted         []byte // the hash of the last proposal that passed
	sawProposal      bool
	forgeriesRefused atomic.Int64
	// Of checking blocks, in total. They differ by the time that it waited for a core.
	verifyingNs, verifyingProcessorNs atomic.Int64
}

func newApplication(s scheme, forgery []byte, stop func(error)) *application {
	return &application{scheme: s, forgery: forgery, stop: stop, spent: map[digest]bool{}}
}

// Without the signature, since some schemes let anyone make a second one.
func (a *application) identity(transaction []byte) digest {
	return sha256.Sum256(a.scheme.signedPart(transaction))
}

func (a *application) CheckTx(_ context.Context, request *abci.RequestCheckTx) (*abci.ResponseCheckTx, error) {
	isSigned := request.Type == abci.CheckTxType_Recheck || a.scheme.verifies(request.Tx)
	if !isSigned || a.spent[a.identity(request.Tx)] {
		return &abci.ResponseCheckTx{Code: 1}, nil
	}
	return &abci.ResponseCheckTx{}, nil
}

func (a *application) PrepareProposal(_ context.Context, request *abci.RequestPrepareProposal) (*abci.ResponsePrepareProposal, error) {
	if request.Height == 1 && !a.sawProposal {
		return &abci.ResponsePrepareProposal{Txs: [][]byte{a.forgery}}, nil
	}
	return &abci.ResponsePrepareProposal{Txs: request.Txs}, nil
}

func (a *application) ProcessProposal(_ context.Context, request *abci.RequestProcessProposal) (*abci.ResponseProcessProposal, error) {
	a.sawProposal = true
	if a.admits(request.Txs) {
		a.accepted = request.Hash
		return &abci.ResponseProcessProposal{Status: abci.ResponseProcessProposal_ACCEPT}, nil
	}
	if a.holdsForgery(request.Txs) {
		a.forgeriesRefused.Add(1)
	}
	return &abci.ResponseProcessProposal{Status: abci.ResponseProcessProposal_REJECT}, nil
}

func (a *application) FinalizeBlock(_ context.Context, request *abci.RequestFinalizeBlock) (*abci.ResponseFinalizeBlock, error) {
	// A node that was late for the vote has not checked the block yet.
	isValid := bytes.Equal(request.Hash, a.accepted) || a.admits(request.Txs)
	if !isValid || a.holdsForgery(request.Txs) {
		err := fault("a transaction with a bad signature, or a spent one, was committed")
		a.stop(err)
		return nil, err
	}
	state, results := sha256.New(), make([]*abci.ExecTxResult, len(request.Txs))
	state.Write(a.hash)
	for i, transaction := range request.Txs {
		identity := a.identity(transaction)
		a.spent[identity], results[i] = true, &abci.ExecTxResult{}
		state.Write(identity[:])
	}
	a.hash = state.Sum(nil)
	return &abci.ResponseFinalizeBlock{TxResults: results, AppHash: a.hash}, nil
}

func (a *application) admits(transactions [][]byte) bool {
	defer a.timeVerifying()()
	inBlock := make(map[digest]bool, len(transactions))
	for _, transaction := range transactions {
		if !a.scheme.verifies(transaction) {
			return false
		}
		identity := a.identity(transaction)
		if a.spent[identity] || inBlock[identity] {
			return false
		}
		inBlock[identity] = true
	}
	return true
}

func (a *application) timeVerifying() (end func()) {
	runtime.LockOSThread()
	start, worked := time.Now(), readClock(unix.CLOCK_THREAD_CPUTIME_ID)
	return func() {
		a.verifyingProcessorNs.Add(readClock(unix.CLOCK_THREAD_CPUTIME_ID) - worked)
		a.verifyingNs.Add(time.Since(start).Nanoseconds())
		runtime.UnlockOSThread()
	}
}

func (a *application) holdsForgery(transactions [][]byte) bool {
	for _, transaction := range transactions {
		if bytes.Equal(transaction, a.forgery) {
			return true
		}
	}
	return false
}
