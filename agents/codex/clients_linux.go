package codex

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"earshot/agents/internal/proc"
)

// findClients leaves out a Codex that runs without the daemon, as one does that was given -c or --no-daemon.
func findClients(socket string) (terminals []terminal, otherClients bool) {
	peers, err := peersOf(socket)
	connected := 1 // we are
	for _, p := range proc.Ours() {
		if !strings.HasPrefix(p.Name, "codex") || !p.DrawsOnTerminal() {
			continue
		}
		// A kernel without socket diagnostics leaves us with every Codex, and never sure of one.
		if n := countHeld(p, peers); n > 0 || err != nil {
			connected += n
			terminals = append(terminals, terminal{p, p.Folder(), startTime(p)})
		}
	}
	return terminals, err != nil || len(peers) > connected
}

func countHeld(p proc.Process, files []string) (n int) {
	descriptors, _ := os.ReadDir(p.Path("fd"))
	for _, descriptor := range descriptors {
		if file, _ := os.Readlink(p.Path("fd/" + descriptor.Name())); slices.Contains(files, file) {
			n++
		}
	}
	return n
}

func startTime(p proc.Process) time.Time {
	const tick = 10 * time.Millisecond // USER_HZ
	var sinceBoot unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_BOOTTIME, &sinceBoot)
	return time.Now().Add(time.Duration(p.Start)*tick - time.Duration(sinceBoot.Nano()))
}

// From linux/unix_diag.h.
const (
	showName, showPeer = 1, 4
	attributeName      = 0
	attributePeer      = 2
	diagMessageSize    = 16
	established        = 1
)

type diagRequest struct {
	unix.NlMsghdr
	Family, Protocol    uint8
	_                   uint16
	States, Inode, Show uint32
	Cookie              [2]uint32
}

// peersOf asks the kernel for the client ends of the connections to a socket, and names them as /proc/PID/fd does.
func peersOf(socket string) (peers []string, err error) {
	fd, err := unix.Socket(unix.AF_NETLINK, unix.SOCK_RAW|unix.SOCK_CLOEXEC, unix.NETLINK_SOCK_DIAG)
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	request := diagRequest{Family: unix.AF_UNIX, States: 1 << established, Show: showName | showPeer}
	request.NlMsghdr = unix.NlMsghdr{Len: uint32(binary.Size(request)), Type: unix.SOCK_DIAG_BY_FAMILY, Flags: unix.NLM_F_REQUEST | unix.NLM_F_DUMP}
	packed, _ := binary.Append(nil, binary.NativeEndian, request)
	if _, err := unix.Write(fd, packed); err != nil {
		return nil, err
	}
	for buffer := make([]byte, 64<<10); ; {
		n, err := unix.Read(fd, buffer)
		if err != nil {
			return nil, err
		}
		messages, err := syscall.ParseNetlinkMessage(buffer[:n])
		if err != nil {
			return nil, err
		}
		for _, m := range messages {
			if m.Header.Type != unix.SOCK_DIAG_BY_FAMILY { // the end, or an error
				if len(peers) == 0 {
					return nil, fmt.Errorf("the kernel does not list even our own connection to %s", socket)
				}
				return peers, nil
			}
			name, peer := attribute(m.Data, attributeName), attribute(m.Data, attributePeer)
			if string(bytes.TrimRight(name, "\x00")) == socket && len(peer) == 4 && binary.NativeEndian.Uint32(peer) != 0 {
				peers = append(peers, fmt.Sprintf("socket:[%d]", binary.NativeEndian.Uint32(peer)))
			}
		}
	}
}

func attribute(message []byte, kind uint16) []byte {
	for at := diagMessageSize; at+unix.SizeofNlAttr <= len(message); {
		size := int(binary.NativeEndian.Uint16(message[at:]))
		if size < unix.SizeofNlAttr || at+size > len(message) {
			break
		}
		if binary.NativeEndian.Uint16(message[at+2:]) == kind {
			return message[at+unix.SizeofNlAttr : at+size]
		}
		at += (size + unix.NLA_ALIGNTO - 1) &^ (unix.NLA_ALIGNTO - 1)
	}
	return nil
}
