package link

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"slices"
	"sync"
	"time"

	"earshot/internal/notices"
)

const (
	firstRedial = 50 * time.Millisecond
	lastRedial  = time.Second
	dialTimeout = 2 * time.Second
	maxBacklog  = 256 // reports; a tray further behind is dropped, and gets the current state when it is back
	flushWait   = 200 * time.Millisecond
)

// Dial opens a stream to Tray.Serve, whose Close must end a blocked Read or Write. Its context bounds only the dialling.
type Dial func(context.Context) (io.ReadWriteCloser, error)

// Perform carries out a request that has come in time. It calls reply once, then or later.
type Perform func(request Request, reply func(Report))

// Client is a program's end of the link. Nothing that the user types or sees waits for it.
type Client struct {
	mu      sync.Mutex
	current []Report     // what a new tray must be told, newest first, since the first session to appear takes focus
	send    func(Report) // nil until there has been a tray
}

// Publish reports a session or the terminal's focus, now or when there is a tray.
func (c *Client) Publish(report Report) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.current = slices.DeleteFunc(c.current, func(old Report) bool { return old.subject() == report.subject() })
	if !report.Gone {
		c.current = slices.Insert(c.current, 0, report)
	}
	if c.send != nil {
		c.send(report)
	}
}

func (r Report) subject() string {
	if r.Session == nil {
		return ""
	}
	return r.Session.Info.ID
}

// Run keeps a stream to the tray until ctx ends. program and process are those of the Greeting.
func (c *Client) Run(ctx context.Context, dial Dial, program string, process int, perform Perform) {
	for pause := firstRedial; ; pause = min(2*pause, lastRedial) {
		dialCtx, cancel := context.WithTimeout(ctx, dialTimeout)
		stream, err := dial(dialCtx)
		cancel()
		if err == nil {
			c.Serve(ctx, stream, Greeting{Version: Version, Program: program, Process: process}, perform)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

// Serve talks to one tray until the stream or ctx ends, and closes the stream.
func (c *Client) Serve(ctx context.Context, stream io.ReadWriteCloser, greeting Greeting, perform Perform) {
	var reader sync.WaitGroup
	defer reader.Wait()
	live, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	context.AfterFunc(live, func() { _ = stream.Close() })
	// After the agent exits, the reports still queued get a little time to leave.
	defer context.AfterFunc(ctx, func() { time.AfterFunc(flushWait, hangUp) })()

	// A late reply goes to this backlog too, and so never to another tray.
	backlog := make(chan Report, maxBacklog)
	send := func(report Report) {
		select {
		case backlog <- report:
		default:
			hangUp()
		}
	}
	c.mu.Lock()
	c.send = send
	for _, report := range c.current {
		send(report)
	}
	c.mu.Unlock()

	reader.Go(func() {
		defer hangUp()
		readRequests(stream, perform, send)
	})
	lines := json.NewEncoder(stream)
	err := lines.Encode(greeting)
	for err == nil && live.Err() == nil && (ctx.Err() == nil || len(backlog) > 0) {
		select {
		case report := <-backlog:
			err = lines.Encode(report)
		case <-live.Done():
		case <-ctx.Done():
		}
	}
}

func readRequests(stream io.Reader, perform Perform, send func(Report)) {
	for lines := bufio.NewReader(stream); ; {
		var request Request
		line, err := NextMessage(lines)
		if err != nil || json.Unmarshal(line, &request) != nil {
			return
		}
		reply := func(report Report) {
			report.ReplyTo = request.ID
			send(report)
		}
		// The wall clock, because it also runs while the machine sleeps.
		switch now := time.Now().UnixMilli(); {
		case request.Op == Clock:
			reply(Report{Clock: now})
		case request.Op != Look && now > request.Deadline:
			reply(Outcome(notices.SendFailed.Err()))
		default:
			perform(request, reply)
		}
	}
}

// Outcome is the reply to a request that ended with err, which is nil for success.
func Outcome(err error) Report { return Report{Error: notices.AsError(err)} }
