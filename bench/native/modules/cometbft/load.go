package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"

	"github.com/cometbft/cometbft/types"
	"golang.org/x/sys/unix"
)

// After each commit the nodes make up what waits to this many blocks. The next block is then full, and the
// gossip of a longer queue does not take the links from consensus.
const waitingBlocks = 2

// Transactions that were signed beforehand.
type load []types.Tx

// Mapped, so that the nodes of a mesh share one copy.
func readLoad(path string) (load, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	about, err := file.Stat()
	if err != nil {
		return nil, err
	}
	contents, err := unix.Mmap(int(file.Fd()), 0, int(about.Size()), unix.PROT_READ, unix.MAP_SHARED|unix.MAP_POPULATE)
	if err != nil {
		return nil, err
	}
	return parseLoad(contents)
}

// Each follows its length, as eight bytes in little-endian order.
func parseLoad(contents []byte) (transactions load, _ error) {
	for len(contents) > 0 {
		if len(contents) < 8 || binary.LittleEndian.Uint64(contents) > uint64(len(contents)-8) {
			return nil, errors.New("the file of signed transactions is cut short")
		}
		end := 8 + binary.LittleEndian.Uint64(contents)
		transactions, contents = append(transactions, contents[8:end:end]), contents[end:]
	}
	return transactions, nil
}

// Takes the last one out, and changes a bit of its body. Nothing but its signature can tell it from the others.
func (l load) forge(s scheme) (rest load, forgery types.Tx) {
	forgery = bytes.Clone(l[len(l)-1])
	signed := s.signedPart(forgery)
	signed[len(signed)-1] ^= 1
	return l[:len(l)-1], forgery
}

// Hands one node's share of a load to its mempool. The nodes take turns, as if each had its own clients.
type feeder struct {
	load         load
	index, nodes int
	roomBytes    int64 // for transactions in a block
	offer        func(types.Tx) error

	next         int
	offeredBytes int64 // by all nodes
}

func (f *feeder) topUp(committedBytes int64) error {
	for ; f.offeredBytes < committedBytes+waitingBlocks*f.roomBytes; f.next++ {
		if f.next == len(f.load) {
			return errors.New("the signed transactions ran out")
		}
		f.offeredBytes += types.ComputeProtoSizeForTxs(f.load[f.next : f.next+1])
		if f.next%f.nodes == f.index {
			if err := f.offer(f.load[f.next]); err != nil {
				return err
			}
		}
	}
	return nil
}
