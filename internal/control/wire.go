// Package control is the owner-only socket through which other processes reach the running tray,
// and the lock that keeps to one tray per user. A connection carries one request, as a line of JSON:
// a command gets one response, a watch gets one per change, and a stream turns raw after its response.
package control

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"net"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	maxRequest  = 1 << 20 // bytes; a full draft fits many times over, however it is escaped
	maxResponse = 8 << 20
	// maxStreamLine keeps a stream's reader from gathering one endless message.
	maxStreamLine = 64 << 20

	ioWait = 10 * time.Second // for a line that should be there at once
	// commandWait covers a model's reply, a countdown and an agent's acknowledgement.
	commandWait = 3 * time.Minute
)

var errLineTooLong = errors.New("line too long")

// request holds exactly one of a command, a watch and a stream's name.
type request struct {
	protocol.Command
	Watch  bool   `json:"watch,omitempty"`
	Stream string `json:"stream,omitempty"`
}

// response is a reply, or an error alone.
type response struct {
	protocol.Reply
	Error *notices.Error `json:"error,omitempty"`
}

// parseRequest refuses unknown fields: ignoring one, such as a misspelt revision, could send the wrong text.
func parseRequest(line []byte) (request, error) {
	var req request
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	if !json.Valid(line) || decoder.Decode(&req) != nil {
		return request{}, notices.RequestInvalid.Errorf("not one JSON object with known fields")
	}
	kinds := 0
	for _, present := range []bool{req.Op != "", req.Watch, req.Stream != ""} {
		if present {
			kinds++
		}
	}
	if kinds != 1 {
		return request{}, notices.RequestInvalid.Errorf("give exactly one of op, watch and stream")
	}
	return req, nil
}

// link is a connection that reads through its buffer, so that bytes sent right after a line are kept.
type link struct {
	net.Conn
	reader *bufio.Reader
	// unbroken counts the bytes that Read has returned since the last line break.
	unbroken int
}

func newLink(conn net.Conn) *link { return &link{Conn: conn, reader: bufio.NewReader(conn)} }

func (l *link) Read(p []byte) (int, error) {
	if l.unbroken > maxStreamLine {
		return 0, errLineTooLong
	}
	n, err := l.reader.Read(p)
	l.unbroken += n
	if bytes.IndexByte(p[:n], '\n') >= 0 {
		l.unbroken = n - 1 - bytes.LastIndexByte(p[:n], '\n')
	}
	return n, err
}

func (l *link) readLine(limit int) ([]byte, error) {
	var line []byte
	for {
		part, err := l.reader.ReadSlice('\n')
		line = append(line, part...)
		if len(line) > limit {
			return nil, errLineTooLong
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}
