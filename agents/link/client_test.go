package link

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

// trayEnd is the tray's end of one of a client's streams.
type trayEnd struct {
	net.Conn
	lines *json.Decoder
}

// runClient returns a function that takes the client's next stream, after its greeting.
func runClient(t *testing.T, c *Client, perform Perform) (accept func() trayEnd) {
	streams := make(chan net.Conn)
	dial := func(ctx context.Context) (io.ReadWriteCloser, error) {
		ours, theirs := net.Pipe()
		select {
		case streams <- ours:
			return theirs, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	ended := make(chan struct{})
	t.Cleanup(func() { <-ended })
	go func() {
		defer close(ended)
		c.Run(t.Context(), dial, "test", 7, perform)
	}()
	return func() trayEnd {
		conn := <-streams
		end := trayEnd{conn, json.NewDecoder(conn)}
		var got Greeting
		must.Equal(t, end.lines.Decode(&got), nil)
		must.Equal(t, got, Greeting{Version: Version, Program: "test", Process: 7})
		return end
	}
}

func (e trayEnd) next() (report Report) {
	_ = e.lines.Decode(&report)
	return report
}

func (e trayEnd) send(request Request) { _ = json.NewEncoder(e).Encode(request) }

func TestARequestPastItsDeadlineIsNotCarriedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tray := runClient(t, &Client{}, func(_ Request, reply func(Report)) { reply(Outcome(nil)) })()
		tray.send(Request{ID: 1, Op: Clock})
		deadline := tray.next().Clock + 1000
		for _, want := range []notices.Code{"", "", notices.SendFailed} {
			for _, op := range []Op{Submit, Answer, Paste, Press} {
				tray.send(Request{ID: 2, Op: op, Deadline: deadline})
				must.Code(t, tray.next().err(), want)
			}
			time.Sleep(time.Second)
		}
		tray.send(Request{ID: 3, Op: Submit})
		must.Code(t, tray.next().err(), notices.SendFailed)
	})
}

func TestANewTrayGetsTheCurrentStateAndNoReplyOfTheLasts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		session := func(id string) Report { return Report{Session: &agents.State{Info: agents.Info{ID: id}}} }
		c, replies := &Client{}, make(chan func(Report), 1)
		accept := runClient(t, c, func(_ Request, reply func(Report)) { replies <- reply })
		first := accept()
		first.send(Request{ID: 1, Op: Look})
		_ = first.Close()
		synctest.Wait()
		for _, id := range []string{"a", "b", "c", "a"} {
			c.Publish(session(id))
		}
		c.Publish(Report{Session: session("c").Session, Gone: true})

		second := accept()
		(<-replies)(Outcome(nil))
		c.Publish(session("d"))
		must.Equal(t, []Report{second.next(), second.next(), second.next()}, []Report{session("a"), session("b"), session("d")})
	})
}
