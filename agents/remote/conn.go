package remote

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// dialer returns a link whose bridge has greeted. ctx bounds only the dialling.
type dialer func(ctx context.Context, remote protocol.Remote, allowed allowance) (*conn, error)

// conn is one link to a bridge. It is safe for concurrent use.
type conn struct {
	build   string
	warning notices.Notice
	// reports has replies too. Its reader takes one only when it has dealt with the news before it, which no reply may overtake.
	reports chan link.Report
	ended   context.Context
	hangUp  func()
	// close hangs up, and waits for what carried the link.
	close func()
	// answered is true once the bridge has shown that it hears us.
	answered atomic.Bool

	unsent  chan link.Request
	mu      sync.Mutex
	serial  int
	pending map[int]chan link.Report
}

func newConn() *conn {
	c := &conn{reports: make(chan link.Report), unsent: make(chan link.Request), pending: map[int]chan link.Report{}}
	c.ended, c.hangUp = context.WithCancel(context.Background())
	c.close = c.hangUp
	return c
}

// carry moves messages until the link ends, which the caller must make end the streams too.
func (c *conn) carry(from *bufio.Reader, to io.Writer, allowed allowance) {
	go func() {
		defer c.hangUp()
		for allowed.messages.Wait(c.ended) == nil {
			line, err := link.NextMessage(from)
			if err != nil {
				return
			}
			var report link.Report
			if values(line) <= maxValues && json.Unmarshal(line, &report) == nil { // or else it is a background job's output
				c.receive(report)
			}
		}
	}()
	go func() {
		defer c.hangUp()
		for lines := json.NewEncoder(to); ; {
			select {
			case <-c.ended.Done():
				return
			case request := <-c.unsent:
				if lines.Encode(request) != nil {
					return
				}
			}
		}
	}()
}

func (c *conn) receive(report link.Report) {
	select {
	case c.reports <- report:
	case <-c.ended.Done():
	}
	if report.Session != nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	select {
	case c.pending[report.ReplyTo] <- report:
	default:
	}
}

// ask waits for a request's reply. Its error is notices.SendUnknown if the request may have arrived.
func (c *conn) ask(ctx context.Context, request link.Request) (link.Report, error) {
	replies := make(chan link.Report, 1)
	c.mu.Lock()
	c.serial++
	request.ID, c.pending[c.serial] = c.serial, replies
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.pending, request.ID)
	}()
	select {
	case c.unsent <- request:
	case <-c.ended.Done():
		return link.Report{}, notices.RemoteOffline.Err()
	case <-ctx.Done():
		return link.Report{}, notices.SendFailed.Wrap(ctx.Err())
	}
	select {
	case reply := <-replies:
		return reply, nil
	case <-c.ended.Done():
	case <-ctx.Done():
	}
	if len(replies) > 0 {
		return <-replies, nil
	}
	return link.Report{}, notices.SendUnknown.Err()
}

// clock asks the bridge for its time, and hangs up unless that comes within limit.
func (c *conn) clock(limit time.Duration) (milliseconds int64, alive bool) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	told, err := c.ask(ctx, link.Request{Op: link.Clock})
	if err != nil {
		c.hangUp()
		return 0, false
	}
	c.answered.Store(true)
	return told.Clock, true
}

// handOverLimit is how long a request may take to reach the bridge. With the agents.HandOverLimit that the back end
// then has, it is still under the wait after which the user is told that the outcome is unknown.
const handOverLimit = 10 * time.Second

// perform first asks for the bridge's clock, so a link that is dead or stalled is never handed anything to deliver later.
func (c *conn) perform(ctx context.Context, request link.Request) (link.Report, error) {
	deadline := time.Now().Add(handOverLimit)
	clock, alive := c.clock(handOverLimit)
	switch {
	case !alive:
		return link.Report{}, notices.RemoteOffline.Err()
	case ctx.Err() != nil:
		return link.Report{}, notices.SendFailed.Wrap(ctx.Err())
	}
	request.Deadline = clock + time.Until(deadline).Milliseconds()
	return c.ask(ctx, request)
}

// leave tells the bridge not to wait for this tray. Nobody else may be reading the reports.
func (c *conn) leave(limit time.Duration) {
	defer time.AfterFunc(limit, c.hangUp).Stop()
	go c.discardReports()
	_, _ = c.perform(c.ended, link.Request{Op: link.Leave})
}

func (c *conn) discardReports() {
	for {
		select {
		case <-c.reports:
		case <-c.ended.Done():
			return
		}
	}
}
