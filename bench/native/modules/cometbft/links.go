package main

import (
	"fmt"
	"net"
	"time"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"
)

const (
	nodeInterface = "link"
	frameBytes    = 1514
	port          = 26656
)

// All ends share it and ask for no other, so that the hub passes frames on unchanged.
var hardwareAddress = net.HardwareAddr{2, 0, 0, 0, 0, 1}

// The last byte counts the nodes from 1.
func meshAddress(index int) net.IP { return net.IPv4(10, 0, 0, byte(index+1)) }

// Returns the number of the hub's end.
func connectToHub(index, process int) (int, error) {
	pair := &netlink.Veth{
		LinkAttrs:        netlink.NewLinkAttrs(),
		PeerName:         nodeInterface,
		PeerHardwareAddr: hardwareAddress,
		PeerNamespace:    netlink.NsPid(process),
	}
	pair.Name = fmt.Sprint("node", index)
	if err := netlink.LinkAdd(pair); err != nil {
		return 0, fmt.Errorf("veth: %w", err)
	}
	return pair.Index, netlink.LinkSetUp(pair)
}

// In a node's own namespace. The rate is that of all that it sends, to whichever peer.
func joinMesh(j *job, index int) error {
	own, err := netlink.LinkByName(nodeInterface)
	if err != nil {
		return forbidden(err)
	}
	j.Address = fmt.Sprintf("%s:%d", meshAddress(index), port)
	address := &netlink.Addr{IPNet: &net.IPNet{IP: meshAddress(index), Mask: net.CIDRMask(24, 32)}}
	address.Flags = unix.IFA_F_NOPREFIXROUTE
	rate := uint64(j.Link.BytesPerSecond / j.Slowdown)
	// A late timer may make up for 2 ms.
	burst := max(2*frameBytes, uint32(rate/500))
	steps := []struct {
		name string
		err  error
	}{
		{"veth", netlink.LinkSetGSOMaxSegs(own, 1)},
		{"veth", netlink.LinkSetARPOff(own)},
		{"veth", netlink.AddrAdd(own, address)},
		{"veth", netlink.LinkSetUp(own)},
		{"tbf", netlink.QdiscAdd(&netlink.Tbf{
			QdiscAttrs: netlink.QdiscAttrs{LinkIndex: own.Attrs().Index, Parent: netlink.HANDLE_ROOT},
			Rate:       rate,
			Buffer:     netlink.Xmittime(rate, burst),
			// TCP keeps only a few packets of each connection in its own machine's queue, so none is dropped.
			Limit: 1 << 24,
		})},
		{"route", netlink.RouteAdd(&netlink.Route{
			LinkIndex: own.Attrs().Index,
			Scope:     netlink.SCOPE_LINK,
			Dst:       &net.IPNet{IP: address.IP.Mask(address.Mask), Mask: address.Mask},
			// Every kernel has it. It counts in round trips and not in seconds, so time can be slowed.
			Congctl:    "reno",
			RtoMin:     int(j.slowed(200 * time.Millisecond).Milliseconds()),
			RtoMinLock: true,
		})},
	}
	for _, step := range steps {
		if step.err != nil {
			return forbidden(fmt.Errorf("%s: %w", step.name, step.err))
		}
	}
	return nil
}
