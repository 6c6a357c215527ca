package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"testing"

	abci "github.com/cometbft/cometbft/abci/types"
)

// A signature is the digest of key and body, and then any one byte, so that there are several for one body.
var toy = scheme{keyBytes: 4, verifies: func(transaction []byte) bool {
	if len(transaction) != 4+bodyBytes+sha256.Size+1 {
		return false
	}
	sum := sha256.Sum256(transaction[:4+bodyBytes])
	return bytes.HasPrefix(transaction[4+bodyBytes:], sum[:])
}}

func signed(number, variant byte) []byte {
	body := bytes.Repeat([]byte{number}, 4+bodyBytes)
	sum := sha256.Sum256(body)
	return append(append(body, sum[:]...), variant)
}

type underTest struct {
	*application
	stopped error
}

func newUnderTest(s scheme) *underTest {
	_, forgery := load{signed(9, 0)}.forge(s)
	u := &underTest{}
	u.application = newApplication(s, forgery, func(err error) { u.stopped = err })
	return u
}

func (u *underTest) votesFor(transactions ...[]byte) bool {
	answer, _ := u.ProcessProposal(context.Background(), &abci.RequestProcessProposal{Txs: transactions, Hash: []byte("seen")})
	return answer.IsAccepted()
}

func (u *underTest) commit(hash string, transactions ...[]byte) []byte {
	answer, _ := u.FinalizeBlock(context.Background(), &abci.RequestFinalizeBlock{Txs: transactions, Hash: []byte(hash)})
	return answer.GetAppHash()
}

func (u *underTest) takes(transaction []byte) bool {
	answer, _ := u.CheckTx(context.Background(), &abci.RequestCheckTx{Tx: transaction})
	return answer.IsOK()
}

func TestNoBadTransactionEntersTheMempoolOrWinsAVote(t *testing.T) {
	badSignature := signed(2, 0)
	badSignature[4+bodyBytes] ^= 1
	for name, bad := range map[string][]byte{
		"changed body":             newUnderTest(toy).forgery,
		"changed signature":        badSignature,
		"cut short":                signed(2, 0)[:50],
		"empty":                    nil,
		"spent":                    signed(7, 0),
		"spent, and signed afresh": signed(7, 1),
	} {
		u := newUnderTest(toy)
		u.commit("earlier", signed(7, 0))
		if u.takes(bad) || u.votesFor(signed(1, 0), bad, signed(3, 0)) {
			t.Errorf("%s: it was accepted", name)
		}
		if !u.takes(signed(1, 0)) || !u.votesFor(signed(1, 0), signed(3, 0)) {
			t.Errorf("%s: its neighbours were refused", name)
		}
		if u.commit("never proposed", signed(1, 0), bad); statusOf(u.stopped) != statusFault {
			t.Errorf("%s: it was committed", name)
		}
	}
}

func TestABlockSpendsATransactionOnce(t *testing.T) {
	if newUnderTest(toy).votesFor(signed(1, 0), signed(1, 1)) {
		t.Error("one body was accepted twice")
	}
}

func TestOnlyTheFirstProposerForges(t *testing.T) {
	u := newUnderTest(toy)
	propose := func() [][]byte {
		answer, _ := u.PrepareProposal(context.Background(), &abci.RequestPrepareProposal{Height: 1, Txs: [][]byte{signed(1, 0)}})
		return answer.Txs
	}
	if u.votesFor(propose()...) || u.forgeriesRefused.Load() != 1 {
		t.Error("the first proposal held no forgery, or it was not refused")
	}
	if !u.votesFor(propose()...) {
		t.Error("the second proposal was not honest")
	}
}

func TestAVerifierThatAcceptsAnythingStopsTheNode(t *testing.T) {
	u := newUnderTest(scheme{toy.keyBytes, func([]byte) bool { return true }})
	if !u.votesFor(u.forgery) {
		t.Fatal("something other than its signature gives the forgery away")
	}
	if u.commit("seen", u.forgery); statusOf(u.stopped) != statusFault {
		t.Error("the forgery was committed")
	}
}

func TestTheHashFollowsEveryTransactionAndTheirOrder(t *testing.T) {
	after := func(earlier []byte, last ...[]byte) string {
		u := newUnderTest(toy)
		u.commit("first", earlier)
		return string(u.commit("second", last...))
	}
	a, b, c, d := signed(1, 0), signed(2, 0), signed(3, 0), signed(4, 0)
	hashes := map[string]bool{}
	for _, each := range []string{after(a, b, c), after(a, b, c), after(a, c, b), after(a, b), after(d, b, c)} {
		hashes[each] = true
	}
	if len(hashes) != 4 {
		t.Errorf("4 histories gave %d hashes", len(hashes))
	}
}
