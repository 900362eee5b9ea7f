package fakeagent

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"sync"
)

const (
	methodNotFound   = -32601
	internalError    = -32603
	requestCancelled = -32800
)

// message is written apart from the proxy's own types, so that a mistake in those shows.
type message struct {
	ID     json.RawMessage
	Method string
	Params struct {
		SessionID string
		RequestID json.RawMessage
		Prompt    []struct{ Text string }
		Options   []struct{ OptionID, Kind string }
		Update    struct {
			SessionUpdate string
			Content       struct{ Text string }
		}
	}
	Result struct {
		SessionID, StopReason string
		Outcome               struct{ OptionID string }
		Content               struct{ Choice string }
	}
	Error *struct{ Message string }
}

// peer is one end of a JSON-RPC connection. Bodies are given as format strings of JSON.
type peer struct {
	writing sync.Mutex
	w       io.Writer

	mu      sync.Mutex
	serial  int
	waiting map[string]chan message
}

func newPeer(w io.Writer) *peer { return &peer{w: w, waiting: map[string]chan message{}} }

// read shows each message to handle, then passes replies to those who wait for them.
func (p *peer) read(r io.Reader, handle func(line string, m message)) {
	for reader := bufio.NewReader(r); ; {
		line, err := reader.ReadString('\n')
		if err != nil {
			return
		}
		var m message
		_ = json.Unmarshal([]byte(line), &m) // fields of other shapes stay empty
		handle(line, m)
		p.mu.Lock()
		if reply, ok := p.waiting[string(m.ID)]; ok && m.Method == "" {
			delete(p.waiting, string(m.ID))
			reply <- m
		}
		p.mu.Unlock()
	}
}

func (p *peer) write(line string) {
	p.writing.Lock()
	defer p.writing.Unlock()
	_, _ = io.WriteString(p.w, line) // a test may well have killed the other end
}

func (p *peer) send(format string, args ...any) {
	p.write(`{"jsonrpc":"2.0",` + fmt.Sprintf(format, args...) + "}\n")
}

func (p *peer) request(method, params string, args ...any) <-chan message {
	reply := make(chan message, 1)
	p.mu.Lock()
	p.serial++
	id := strconv.Itoa(p.serial)
	p.waiting[id] = reply
	p.mu.Unlock()
	p.send(`"id":%s,"method":%q,"params":%s`, id, method, fmt.Sprintf(params, args...))
	return reply
}

func (p *peer) notify(method, params string, args ...any) {
	p.send(`"method":%q,"params":%s`, method, fmt.Sprintf(params, args...))
}

func (p *peer) reply(id json.RawMessage, result string, args ...any) {
	p.send(`"id":%s,"result":%s`, id, fmt.Sprintf(result, args...))
}

func (p *peer) refuse(id json.RawMessage, code int, reason string) {
	if id != nil {
		p.send(`"id":%s,"error":{"code":%d,"message":%s}`, id, code, quote(reason))
	}
}
