package panel

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
)

// ownersOnly drops other users' connections. They can read a ticket in the browser's arguments, and might use it first.
func ownersOnly(listener net.Listener) net.Listener { return ownerListener{listener, os.Getuid()} }

type ownerListener struct {
	net.Listener
	user int
}

func (l ownerListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil || l.dialledByUser(conn) {
			return conn, err
		}
		_ = conn.Close()
	}
}

// dialledByUser looks up the other end of a connection in the kernel's table, which proc_net(5) describes.
func (l ownerListener) dialledByUser(conn net.Conn) bool {
	const localColumn, remoteColumn, stateColumn, userColumn, established = 1, 2, 3, 7, "01"
	table, err := os.Open("/proc/net/tcp")
	if err != nil {
		return false
	}
	defer table.Close()
	theirs, ours := tableForm(conn.RemoteAddr()), tableForm(conn.LocalAddr())
	for rows := bufio.NewScanner(table); rows.Scan(); {
		row := strings.Fields(rows.Text())
		if len(row) > userColumn && row[localColumn] == theirs && row[remoteColumn] == ours && row[stateColumn] == established {
			return row[userColumn] == strconv.Itoa(l.user)
		}
	}
	return false
}

func tableForm(address net.Addr) string {
	tcp := address.(*net.TCPAddr)
	return fmt.Sprintf("%08X:%04X", binary.NativeEndian.Uint32(tcp.IP.To4()), tcp.Port)
}
