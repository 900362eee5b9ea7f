package wrapper

import (
	"context"
	"encoding/json"
	"io"
	"sync/atomic"
	"time"
)

const (
	firstRedial = 50 * time.Millisecond
	lastRedial  = time.Second
)

// uplink is the wrapper's end of the stream. Nothing that the user types or sees waits for it.
type uplink struct {
	leader   int
	display  *display
	keyboard io.Writer // the agent's
	focus    atomic.Int32
	moved    chan struct{}
}

func (u *uplink) setFocus(focus Focus) {
	u.focus.Store(int32(focus))
	select {
	case u.moved <- struct{}{}:
	default:
	}
}

// run keeps a stream to the tray for as long as the process lives.
func (u *uplink) run(dial Dial) {
	for pause := firstRedial; ; pause = min(2*pause, lastRedial) {
		if stream, err := dial(context.Background()); err == nil {
			u.serve(stream)
		}
		time.Sleep(pause)
	}
}

func (u *uplink) serve(stream io.ReadWriteCloser) {
	defer stream.Close()
	send := func(r report) { _ = json.NewEncoder(stream).Encode(r) } // one Write; if it fails, so does the next Read
	ended := make(chan struct{})
	defer close(ended)
	go func() {
		for {
			send(report{Leader: u.leader, Focus: Focus(u.focus.Load())})
			select {
			case <-u.moved:
			case <-ended:
				return
			}
		}
	}()
	for requests := json.NewDecoder(stream); ; {
		var req request
		if requests.Decode(&req) != nil {
			return
		}
		send(u.carryOut(req))
	}
}

func (u *uplink) carryOut(req request) report {
	reply, keys := report{ReplyTo: req.ID}, string(req.Key)
	if req.Paste != "" {
		keys = "\x1b[200~" + req.Paste + "\x1b[201~"
	}
	switch {
	case keys == "":
		reply.Screen = u.display.look()
	case time.Now().After(req.Until), req.Paste != "" && !u.display.has(pasteMode):
		reply.Failed = true
	default:
		_, err := io.WriteString(u.keyboard, keys)
		reply.Failed = err != nil
	}
	return reply
}
