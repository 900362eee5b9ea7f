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

// trayLink is the wrapper's end of the stream. Nothing that the user types or sees waits for it.
type trayLink struct {
	leader   int
	display  *display
	keyboard io.Writer // the agent's
	focus    atomic.Int32
	moved    chan struct{}
}

func (l *trayLink) setFocus(focus Focus) {
	l.focus.Store(int32(focus))
	select {
	case l.moved <- struct{}{}:
	default:
	}
}

// run keeps a stream to the tray for as long as the process lives.
func (l *trayLink) run(dial Dial) {
	for pause := firstRedial; ; pause = min(2*pause, lastRedial) {
		if stream, err := dial(context.Background()); err == nil {
			l.serve(stream)
		}
		time.Sleep(pause)
	}
}

func (l *trayLink) serve(stream io.ReadWriteCloser) {
	defer stream.Close()
	send := func(r report) { _ = json.NewEncoder(stream).Encode(r) } // one Write; if it fails, so does the next Read
	ended := make(chan struct{})
	defer close(ended)
	go func() {
		for {
			send(report{Leader: l.leader, Focus: Focus(l.focus.Load())})
			select {
			case <-l.moved:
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
		send(l.carryOut(req))
	}
}

func (l *trayLink) carryOut(req request) report {
	reply, keys := report{ReplyTo: req.ID}, string(req.Key)
	if req.Paste != "" {
		keys = "\x1b[200~" + req.Paste + "\x1b[201~"
	}
	switch {
	case keys == "":
		reply.Screen = l.display.look()
	case time.Now().After(req.Until), req.Paste != "" && !l.display.has(pasteMode):
		reply.Failed = true
	default:
		_, err := io.WriteString(l.keyboard, keys)
		reply.Failed = err != nil
	}
	return reply
}
