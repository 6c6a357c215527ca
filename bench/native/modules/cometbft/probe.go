package main

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// What one node found of the link from another, on the host's clock.
type measuredLink struct {
	RoundTripsNs []time.Duration `json:"round_trips_ns"`
	Bytes        int64           `json:"bytes"`
	Ns           time.Duration   `json:"ns"`
}

const (
	askEcho, askFlood = 'e', 'f'

	echoes = 3
	// One connection's window would not fill a long, fast link.
	floods = 4
	// TCP's slow start is over by then, and the count begins.
	roundTripsToFullRate = 8
	countingTime         = 700 * time.Millisecond
	leastCountedBytes    = 100_000
	probePatience        = 20 * time.Second
)

// Only for those who know the job's secret.
func serveProbes(listener net.Listener, j job) {
	for {
		connection, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer connection.Close()
			token := j.seed("probe", 0)
			request := make([]byte, len(token)+1)
			if _, err := io.ReadFull(connection, request); err != nil || !bytes.HasPrefix(request, token) {
				return
			}
			if request[len(token)] == askEcho {
				_, _ = io.Copy(connection, connection)
				return
			}
			for filler := make([]byte, 1<<16); err == nil; {
				_, err = connection.Write(filler)
			}
		}()
	}
}

func probe(address string, j job) (measured measuredLink, err error) {
	if measured.RoundTripsNs, err = roundTrips(address, j); err != nil {
		return measured, err
	}
	var received counter
	var readers errgroup.Group
	for range floods {
		connection, err := ask(address, j, askFlood)
		if err != nil {
			return measured, err
		}
		defer connection.Close()
		readers.Go(func() error {
			_, err := io.Copy(&received, connection)
			return errors.Join(err, io.ErrUnexpectedEOF)
		})
	}
	broken := make(chan error, 1)
	go func() { broken <- readers.Wait() }()
	time.Sleep(roundTripsToFullRate * measured.RoundTripsNs[0])
	before, start := received.Load(), time.Now()
	for measured.Bytes < leastCountedBytes {
		select {
		case err := <-broken:
			return measured, err
		case <-time.After(countingTime):
			measured.Bytes, measured.Ns = received.Load()-before, time.Since(start)
		}
	}
	return measured, nil
}

func roundTrips(address string, j job) (times []time.Duration, _ error) {
	connection, err := ask(address, j, askEcho)
	if err != nil {
		return nil, err
	}
	defer connection.Close()
	for one := make([]byte, 1); len(times) < echoes; {
		start := time.Now()
		if _, err := connection.Write(one); err != nil {
			return nil, err
		}
		if _, err := connection.Read(one); err != nil {
			return nil, err
		}
		times = append(times, time.Since(start))
	}
	return times, nil
}

func ask(address string, j job, request byte) (net.Conn, error) {
	connection, err := net.DialTimeout("tcp", address, j.slowed(probePatience))
	if err != nil {
		return nil, err
	}
	// Closing then discards what the other side has queued, which would hold up the first blocks.
	_ = connection.(*net.TCPConn).SetLinger(0)
	_ = connection.SetDeadline(time.Now().Add(3 * j.slowed(probePatience)))
	_, err = connection.Write(append(j.seed("probe", 0), request))
	return connection, err
}

type counter struct{ atomic.Int64 }

func (c *counter) Write(bytes []byte) (int, error) {
	c.Add(int64(len(bytes)))
	return len(bytes), nil
}

// Without the addresses, since the reason for a failure is stored in the run.
func cause(err error) error {
	var number syscall.Errno
	var ofNetwork net.Error
	switch {
	case errors.As(err, &number):
		return number
	case errors.As(err, &ofNetwork) && ofNetwork.Timeout():
		return os.ErrDeadlineExceeded
	}
	return errors.New("the connection was closed")
}
