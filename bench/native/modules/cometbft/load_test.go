package main

import (
	"bytes"
	"testing"

	"github.com/cometbft/cometbft/types"
)

func TestTheNodesOfferEachTransactionOnceAndKeepTwoBlocksWaiting(t *testing.T) {
	var all load
	for number := range byte(100) {
		all = append(all, bytes.Repeat([]byte{number}, 98)) // 100 in a block
	}
	offers := map[byte]int{}
	for index := range 3 {
		f := feeder{load: all, index: index, nodes: 3, roomBytes: 1_000, offer: func(each types.Tx) error {
			offers[each[0]]++
			return nil
		}}
		if f.topUp(0) != nil || f.next != 20 || f.topUp(700) != nil || f.next != 27 {
			t.Fatalf("node %d reached transaction %d", index, f.next)
		}
		if f.topUp(8_001) == nil {
			t.Error("a load that ran out went unnoticed")
		}
	}
	for number := range byte(100) {
		if offers[number] != 1 {
			t.Errorf("transaction %d was offered %d times", number, offers[number])
		}
	}
}

func TestALoadThatIsCutShortIsRefused(t *testing.T) {
	whole := []byte{2, 0, 0, 0, 0, 0, 0, 0, 'a', 'b'}
	if read, err := parseLoad(whole); err != nil || string(read[0]) != "ab" {
		t.Fatal(read, err)
	}
	for length := 1; length < len(whole); length++ {
		if _, err := parseLoad(whole[:length]); err == nil {
			t.Errorf("%d bytes passed", length)
		}
	}
}
