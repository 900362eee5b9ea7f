// Package xwatch hears the X events that xgb cannot read: XKB's, and XInput's, which are longer than 32 bytes.
// Each watcher has a connection of its own.
package xwatch

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// The first byte of a packet from the server.
const (
	packetError   = 0
	packetReply   = 1
	packetGeneric = 35
)

const (
	opGetInputFocus  = 43
	opQueryKeymap    = 44
	opQueryExtension = 98

	firstTCPPort = 6000
	cookieName   = "MIT-MAGIC-COOKIE-1"
)

var order = binary.LittleEndian

type conn struct{ socket net.Conn }

// open connects to DISPLAY and runs setUp. It returns once the server has acted on every request of that.
func open(setUp func(conn) error) (conn, error) {
	network, address, host, number := locate(os.Getenv("DISPLAY"))
	socket, err := net.Dial(network, address)
	if err != nil {
		return conn{}, err
	}
	c := conn{socket}
	err = c.greet(cookie(host, number))
	if err == nil {
		err = setUp(c)
	}
	if err == nil {
		_, err = c.ask(opGetInputFocus, 0, nil)
	}
	if err != nil {
		c.Close()
	}
	return c, err
}

// locate reads a display's name, which is [protocol/][host]:number[.screen].
func locate(display string) (network, address, host, number string) {
	colon := max(strings.LastIndex(display, ":"), 0)
	host = display[strings.LastIndex(display[:colon], "/")+1 : colon]
	number, _, _ = strings.Cut(strings.TrimPrefix(display[colon:], ":"), ".")
	if host == "" || host == "unix" {
		return "unix", "/tmp/.X11-unix/X" + number, "", number
	}
	offset, _ := strconv.Atoi(number)
	return "tcp", host + ":" + strconv.Itoa(firstTCPPort+offset), host, number
}

// cookie finds the display's secret in the authority file. A server may well admit a client that has none.
func cookie(host, number string) []byte {
	const familyLocal, familyAny = 256, 65535
	if host == "" || host == "localhost" {
		host, _ = os.Hostname()
	}
	rest, _ := os.ReadFile(cmp.Or(os.Getenv("XAUTHORITY"), filepath.Join(os.Getenv("HOME"), ".Xauthority")))
	take := func(count int) (taken []byte) {
		count = min(count, len(rest))
		taken, rest = rest[:count], rest[count:]
		return taken
	}
	short := func() int { return int(binary.BigEndian.Uint16(append(bytes.Clone(take(2)), 0, 0))) }
	for len(rest) > 0 {
		family, address, display, name, secret := short(), string(take(short())), string(take(short())), string(take(short())), take(short())
		if (family == familyAny || family == familyLocal && address == host) && (display == "" || display == number) && name == cookieName {
			return secret
		}
	}
	return nil
}

func (c conn) greet(secret []byte) error {
	const littleEndian, version, accepted = 'l', 11, 1
	var name []byte
	if secret != nil {
		name = []byte(cookieName)
	}
	hello := shorts(littleEndian, version, 0, uint16(len(name)), uint16(len(secret)), 0)
	if _, err := c.socket.Write(padded(append(padded(append(hello, name...)), secret...))); err != nil {
		return err
	}
	var head [8]byte
	if _, err := io.ReadFull(c.socket, head[:]); err != nil {
		return err
	}
	if head[0] != accepted {
		return errors.New("the X server refused the connection")
	}
	_, err := io.CopyN(io.Discard, c.socket, 4*int64(order.Uint16(head[6:])))
	return err
}

func shorts(values ...uint16) (encoded []byte) {
	for _, value := range values {
		encoded = order.AppendUint16(encoded, value)
	}
	return encoded
}

func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

func encode(major, minor byte, body []byte) []byte {
	body = padded(body)
	return append(order.AppendUint16([]byte{major, minor}, uint16(1+len(body)/4)), body...)
}

func (c conn) send(major, minor byte, body []byte) error {
	_, err := c.socket.Write(encode(major, minor, body))
	return err
}

// ask skips the events that come before the reply.
func (c conn) ask(major, minor byte, body []byte) ([]byte, error) {
	if err := c.send(major, minor, body); err != nil {
		return nil, err
	}
	for {
		packet, err := c.read()
		if err != nil || packet[0] == packetReply {
			return packet, err
		}
	}
}

// read returns the first 40 bytes of the next packet, which hold all that is needed here.
func (c conn) read() ([]byte, error) {
	const size, kept = 32, 40
	packet := make([]byte, kept)
	if _, err := io.ReadFull(c.socket, packet[:size]); err != nil {
		return nil, err
	}
	switch packet[0] {
	case packetError:
		return nil, fmt.Errorf("the X server answered request %d with error %d", packet[10], packet[1])
	case packetReply, packetGeneric:
		var more bytes.Buffer
		_, err := io.CopyN(&more, c.socket, 4*int64(order.Uint32(packet[4:])))
		copy(packet[size:], more.Bytes())
		return packet, err
	}
	return packet, nil
}

// extension returns an extension's opcode and its first event.
func (c conn) extension(name string) (major, firstEvent byte, err error) {
	reply, err := c.ask(opQueryExtension, 0, append(shorts(uint16(len(name)), 0), name...))
	if err != nil {
		return 0, 0, err
	}
	if reply[8] == 0 {
		return 0, 0, fmt.Errorf("the X server lacks %s", name)
	}
	return reply[9], reply[10], nil
}

// Close makes Next fail.
func (c conn) Close() { _ = c.socket.Close() }
