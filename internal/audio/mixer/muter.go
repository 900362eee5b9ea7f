package mixer

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os/exec"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// scanInterval is how long something that starts playing may be heard.
	scanInterval = 100 * time.Millisecond
	// retryInterval is for a sound server or a speaker that was away when it should have been unmuted.
	retryInterval = 5 * time.Second
)

// Muter mutes what other programs play, and unmutes it again. It changes no volume and pauses nothing.
type Muter struct {
	recordPath string
	guard      []string
	wanted     atomic.Bool
	changed    chan struct{}
}

// NewMuter keeps its record in that file. guard is a command line that calls Guard with the same file.
func NewMuter(recordPath string, guard []string) *Muter {
	return &Muter{recordPath: recordPath, guard: guard, changed: make(chan struct{}, 1)}
}

// Set does not wait. Any goroutine may call it.
func (m *Muter) Set(muted bool) {
	m.wanted.Store(muted)
	select {
	case m.changed <- struct{}{}:
	default:
	}
}

// Run first unmutes what an earlier run left muted. When ctx ends, it unmutes and returns.
func (m *Muter) Run(ctx context.Context) {
	for {
		var retry <-chan time.Time
		if err := restore(m.recordPath); err != nil {
			slog.Debug("other sound is still muted", "error", err)
			retry = time.After(retryInterval)
		}
		select {
		case <-ctx.Done():
			return
		case <-retry:
		case <-m.changed:
		}
		if !m.wanted.Load() {
			continue
		}
		if err := m.keepMuted(ctx); err != nil {
			slog.Warn("muting other sound", "error", err)
		}
	}
}

// keepMuted mutes each channel once, so that the user can overrule it.
func (m *Muter) keepMuted(ctx context.Context) (err error) {
	s, err := connect()
	if err != nil {
		return err
	}
	defer s.close()
	r, seen := loadRecord(m.recordPath), map[string]bool{}
	stopGuard := func() {}
	startGuard := sync.OnceFunc(func() { stopGuard = m.startGuard() })
	defer func() {
		if len(r.Owners) > 0 {
			err = errors.Join(err, r.undo(s), r.save(m.recordPath))
		}
		stopGuard()
	}()
	for m.wanted.Load() && ctx.Err() == nil {
		channels, err := s.channels()
		if err != nil {
			return err
		}
		channels = slices.DeleteFunc(channels, func(c channel) bool { return seen[c.id] || !c.muted && !c.audible })
		for _, c := range channels {
			seen[c.id] = true
		}
		if audible := r.add(channels); len(audible) > 0 {
			if err := r.save(m.recordPath); err != nil {
				return err
			}
			startGuard()
			for _, c := range audible {
				_ = s.setMuted(c.id, true) // it may have ended just now
			}
		}
		select {
		case <-ctx.Done():
		case <-m.changed:
		case <-time.After(scanInterval):
		}
	}
	return nil
}

// startGuard starts the process that unmutes if this one dies. Without it, the next start of Earshot does that.
func (m *Muter) startGuard() (stop func()) {
	guard := exec.Command(m.guard[0], m.guard[1:]...)
	guard.SysProcAttr = detached()
	_, err := guard.StdinPipe()
	if err == nil {
		err = guard.Start()
	}
	if err != nil {
		slog.Warn("starting the guard of muted sound", "error", err)
		return func() {}
	}
	return func() {
		_ = guard.Process.Kill() // fails only if it has ended
		_ = guard.Wait()
	}
}

// Guard waits until the Muter's process has died, which closes the pipe, and unmutes what that left muted.
func Guard(recordPath string, pipe io.Reader) error {
	_, _ = io.Copy(io.Discard, pipe) // a broken pipe means the same
	return restore(recordPath)
}

func restore(recordPath string) error {
	r := loadRecord(recordPath)
	if len(r.Owners) == 0 {
		return nil
	}
	s, err := connect()
	if err != nil {
		return err
	}
	defer s.close()
	err = r.undo(s)
	return errors.Join(err, r.save(recordPath))
}
