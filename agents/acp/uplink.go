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
	lastWords   = 200 * time.Millisecond
)

// uplink is the proxy's end of the stream to the tray.
type uplink struct {
	mu      sync.Mutex
	backlog chan link.Report // nil without a tray
	hangUp  func()
}

// report never blocks.
func (u *uplink) report(r link.Report) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.backlog == nil {
		return
	}
	select {
	case u.backlog <- r:
	default:
		u.backlog = nil
		u.hangUp()
	}
}

func (u *uplink) use(backlog chan link.Report, hangUp func()) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.backlog, u.hangUp = backlog, hangUp
}

// run keeps a stream to the tray until ctx ends.
func (u *uplink) run(ctx context.Context, dial func(context.Context) (io.ReadWriteCloser, error), t *tracker.Tracker) {
	for pause := firstRedial; ; pause = min(2*pause, lastRedial) {
		dialCtx, cancel := context.WithTimeout(ctx, dialTimeout)
		stream, err := dial(dialCtx)
		cancel()
		if err == nil {
			u.serve(ctx, stream, t)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

func (u *uplink) serve(ctx context.Context, stream io.ReadWriteCloser, t *tracker.Tracker) {
	var reader sync.WaitGroup
	defer reader.Wait()
	live, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	context.AfterFunc(live, func() { _ = stream.Close() })
	// The reports of the agent's last moments get a little time to leave.
	defer context.AfterFunc(ctx, func() { time.AfterFunc(lastWords, hangUp) })()

	var current []link.Report
	backlog := make(chan link.Report, maxBacklog)
	t.Snapshot(func(reports []link.Report) {
		current = reports
		u.use(backlog, hangUp)
	})
	defer u.use(nil, nil)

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
