package mixer

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/jfreymuth/pulse/proto"
)

const (
	replyLimit = time.Second
	// A packet's header begins with the length of what follows it.
	headerBytes = 20
	cookieBytes = 256
)

// connect does without proto.Connect, whose client panics if the server hangs up during the handshake.
func connect() (system, error) {
	address := cmp.Or(os.Getenv("PULSE_SERVER"), filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), "pulse", "native"))
	dialer := net.Dialer{Timeout: replyLimit, Control: passCredentials}
	conn, err := dialer.Dial("unix", strings.TrimPrefix(address, "unix:"))
	if err != nil {
		return nil, err
	}
	p := &pulse{conn: conn, client: &proto.Client{Callback: func(any) {}}}
	p.client.SetTimeout(replyLimit)
	p.client.Open(&wholePackets{Conn: conn})
	var accepted proto.AuthReply
	err = p.client.Request(&proto.Auth{Version: p.client.Version(), Cookie: make([]byte, cookieBytes)}, &accepted)
	if err == nil {
		p.client.SetVersion(accepted.Version)
		err = p.client.Request(&proto.SetClientName{Props: proto.PropList{nameProperty: proto.PropListString(ownName)}}, nil)
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// passCredentials has the kernel tell the server who we are. Its own user needs no cookie.
func passCredentials(_, _ string, socket syscall.RawConn) error {
	var refused error
	err := socket.Control(func(fd uintptr) {
		refused = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_PASSCRED, 1)
	})
	return errors.Join(err, refused)
}

// wholePackets withholds a packet until all of it has come. The client parses for ever on a list that is cut short.
type wholePackets struct {
	net.Conn
	packet bytes.Buffer
}

func (w *wholePackets) Read(into []byte) (int, error) {
	if w.packet.Len() == 0 {
		_, err := io.CopyN(&w.packet, w.Conn, headerBytes)
		if err == nil {
			_, err = io.CopyN(&w.packet, w.Conn, int64(binary.BigEndian.Uint32(w.packet.Bytes())))
		}
		if err != nil {
			return 0, err
		}
	}
	return w.packet.Read(into)
}
