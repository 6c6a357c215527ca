package main

import (
	"crypto/sha256"
	"fmt"
	"time"
)

// The first order. Rates and delays are those of the network, before time is slowed.
type job struct {
	Nodes      int
	Module     string
	Algorithm  string
	Load       string // the file of signed transactions
	Folder     string // for CometBFT's write-ahead log
	Secret     string // all keys follow from it, so that no stranger can pose as a node
	VoteScheme string `json:"vote_scheme"`
	BlockBytes int64  `json:"block_bytes"`
	Heights    int64  // how many blocks to commit, with the warm-up
	Slowdown   float64
	Address    string // where a node on a host of its own listens; port 0 is any free one
	Link       *link  // set in a mesh
}

type link struct {
	BytesPerSecond float64       `json:"bytes_per_second"`
	Delay          time.Duration `json:"delay_ns"`
}

func (j job) slowed(duration time.Duration) time.Duration {
	return time.Duration(float64(duration) * j.Slowdown)
}

func (j job) seed(purpose string, index int) []byte {
	digest := sha256.Sum256(fmt.Appendf(nil, "%s/%s/%d", j.Secret, purpose, index))
	return digest[:]
}
