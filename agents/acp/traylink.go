package acp

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"sync"
	"time"

	"earshot/agents/acp/internal/link"
	"earshot/agents/acp/internal/tracker"
)

const (
	firstRedial = 50 * time.Millisecond
	lastRedial  = time.Second
	dialTimeout = 2 * time.Second
	maxBacklog  = 256 // reports; a tray further behind is dropped, and gets the current state when it is back
	flushWait   = 200 * time.Millisecond
)

// trayLink is the proxy's end of the stream to the tray.
type trayLink struct {
	mu      sync.Mutex
	backlog chan link.Report // nil without a tray
	hangUp  func()
}

// report never blocks.
func (l *trayLink) report(r link.Report) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.backlog == nil {
		return
	}
	select {
	case l.backlog <- r:
	default:
		l.backlog = nil
		l.hangUp()
	}
}

func (l *trayLink) use(backlog chan link.Report, hangUp func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.backlog, l.hangUp = backlog, hangUp
}

// run keeps a stream to the tray until ctx ends.
func (l *trayLink) run(ctx context.Context, dial func(context.Context) (io.ReadWriteCloser, error), t *tracker.Tracker) {
	for pause := firstRedial; ; pause = min(2*pause, lastRedial) {
		dialCtx, cancel := context.WithTimeout(ctx, dialTimeout)
		stream, err := dial(dialCtx)
		cancel()
		if err == nil {
			l.serve(ctx, stream, t)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

func (l *trayLink) serve(ctx context.Context, stream io.ReadWriteCloser, t *tracker.Tracker) {
	var reader sync.WaitGroup
	defer reader.Wait()
	live, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	context.AfterFunc(live, func() { _ = stream.Close() })
	// After the agent exits, the reports still queued get a little time to leave.
	defer context.AfterFunc(ctx, func() { time.AfterFunc(flushWait, hangUp) })()

	var current []link.Report
	backlog := make(chan link.Report, maxBacklog)
	t.Snapshot(func(reports []link.Report) {
		current = reports
		l.use(backlog, hangUp)
	})
	defer l.use(nil, nil)

	reader.Go(func() {
		defer hangUp()
		for requests := json.NewDecoder(stream); ; {
			var request link.Request
			if requests.Decode(&request) != nil {
				return
			}
			t.FromTray(request)
		}
	})
	reports := json.NewEncoder(stream)
	send := func(report link.Report) {
		if report.Info != nil {
			report.Process = os.Getpid()
		}
		if reports.Encode(report) != nil {
			hangUp()
		}
	}
	for _, report := range current {
		send(report)
	}
	for live.Err() == nil && (ctx.Err() == nil || len(backlog) > 0) {
		select {
		case report := <-backlog:
			send(report)
		case <-live.Done():
		case <-ctx.Done():
		}
	}
}
