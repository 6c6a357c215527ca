package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	slotBytes = 2048
	// The kernel's note on a frame's unfinished checksum, which must travel with it.
	offloadHeaderBytes = 10
	// Where a frame has the last byte of its IPv4 destination.
	destinationAt = 14 + 19
)

// Holds each packet for the link's delay. Not every kernel has netem, and it would not tell when it is late.
//
// The line is the socket's own ring: the kernel stamps each packet as it arrives, and we pass it on when it is due.
type delayLine struct {
	socket     int
	ring       []byte
	interfaces []int
	delay      time.Duration
	// Packets that are due within it leave together, which saves most wake-ups.
	grain time.Duration

	packets, lateNs atomic.Int64
	dropped         int64
}

// How hard the machine works, in totals since the mesh was made. raw/networks.py documents the fields.
type strain struct {
	ElapsedNs   time.Duration `json:"elapsed_ns"`
	ProcessorNs int64         `json:"processor_ns"`
	Packets     int64         `json:"packets"`
	LateNs      int64         `json:"late_ns"`
	Dropped     int64         `json:"dropped"`
}

// In the network's byte order.
var ipv4 = binary.NativeEndian.Uint16(binary.BigEndian.AppendUint16(nil, unix.ETH_P_IP))

func openDelayLine(j job, interfaces []int) (*delayLine, error) {
	socket, err := unix.Socket(unix.AF_PACKET, unix.SOCK_RAW|unix.SOCK_CLOEXEC, int(ipv4))
	if err != nil {
		return nil, fmt.Errorf("packet socket: %w", err)
	}
	line := &delayLine{socket: socket, interfaces: interfaces, delay: j.slowed(j.Link.Delay)}
	line.grain = min(line.delay/20, j.slowed(time.Millisecond))

	// For full frames and their acknowledgements, over the delay and a stall of the machine.
	perSecond := 2 * float64(j.Nodes) * j.Link.BytesPerSecond / j.Slowdown / frameBytes
	const slotsInBlock = 32
	blocks := min(256+uint32(perSecond*(line.delay.Seconds()+0.5))/slotsInBlock, 1<<13)
	layout := unix.TpacketReq{
		Block_size: slotsInBlock * slotBytes, Block_nr: blocks, Frame_size: slotBytes, Frame_nr: slotsInBlock * blocks,
	}
	err = errors.Join(
		unix.SetsockoptInt(socket, unix.SOL_PACKET, unix.PACKET_VERSION, unix.TPACKET_V2),
		unix.SetsockoptInt(socket, unix.SOL_PACKET, unix.PACKET_VNET_HDR, 1),
		unix.SetsockoptTpacketReq(socket, unix.SOL_PACKET, unix.PACKET_RX_RING, &layout),
	)
	if err == nil {
		line.ring, err = unix.Mmap(socket, 0, int(layout.Frame_nr)*slotBytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	}
	if err != nil {
		return nil, fmt.Errorf("packet ring: %w", err)
	}
	return line, nil
}

func (l *delayLine) run() error {
	for at := 0; ; at = (at + slotBytes) % len(l.ring) {
		slot := l.ring[at : at+slotBytes]
		header := (*unix.Tpacket2Hdr)(unsafe.Pointer(&slot[0]))
		for atomic.LoadUint32(&header.Status)&unix.TP_STATUS_USER == 0 {
			_, _ = unix.Poll([]unix.PollFd{{Fd: int32(l.socket), Events: unix.POLLIN}}, -1)
		}
		due := time.Unix(int64(header.Sec), int64(header.Nsec)).Add(l.delay)
		for time.Until(due) > l.grain/2 {
			pause := unix.NsecToTimespec(min(time.Until(due), l.delay).Nanoseconds() + l.grain.Nanoseconds()/4)
			_ = unix.Nanosleep(&pause, nil)
		}
		l.packets.Add(1)
		l.lateNs.Add(max(time.Since(due).Nanoseconds(), 0))
		if header.Snaplen < header.Len {
			return errors.New("the kernel gave the delay line a packet that is larger than the link's")
		}
		if node := int(slot[header.Mac+destinationAt]) - 1; node >= 0 && node < len(l.interfaces) {
			frame := slot[header.Mac-offloadHeaderBytes : uint32(header.Mac)+header.Snaplen]
			to := &unix.SockaddrLinklayer{Protocol: ipv4, Ifindex: l.interfaces[node]}
			// It fails once a node has died, which is reported as such.
			_ = unix.Sendto(l.socket, frame, 0, to)
		}
		atomic.StoreUint32(&header.Status, unix.TP_STATUS_KERNEL)
	}
}

func (l *delayLine) strain(elapsed time.Duration, processes []int) strain {
	// Reading resets the kernel's count.
	if counts, err := unix.GetsockoptTpacketStats(l.socket, unix.SOL_PACKET, unix.PACKET_STATISTICS); err == nil {
		l.dropped += int64(counts.Drops)
	}
	processor := readClock(unix.CLOCK_PROCESS_CPUTIME_ID)
	for _, process := range processes {
		// As clock_getcpuclockid(3) makes it.
		processor += readClock(int32(^process<<3 | 2))
	}
	return strain{elapsed, processor, l.packets.Load(), l.lateNs.Load(), l.dropped}
}
