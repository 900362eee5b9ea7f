package device

import (
	"sync/atomic"
	"time"
)

const (
	checkInterval = 200 * time.Millisecond
	stallLimit    = 800 * time.Millisecond
	// A Bluetooth or suspended device takes its first buffers and then needs a while to wake.
	// It has that long only while the server lists it.
	startLimit     = 3 * time.Second
	startTransfers = 2
)

// watchdog notices a device that has stopped: when one is unplugged or its server dies, the callbacks merely cease.
type watchdog struct {
	transfers     atomic.Uint64
	quit, stopped chan struct{}
}

func newWatchdog() *watchdog {
	return &watchdog{quit: make(chan struct{}), stopped: make(chan struct{})}
}

func (w *watchdog) feed() { w.transfers.Add(1) }

func (w *watchdog) watch(present func() bool, stalled func()) {
	defer close(w.stopped)
	ticker := time.NewTicker(checkInterval)
	defer ticker.Stop()
	var seen uint64
	// Counted in checks, not read from the clock, so that a pause of our own process is not taken for a stall.
	var quiet time.Duration
	for quiet < startLimit && (quiet < stallLimit || seen <= startTransfers && present()) {
		select {
		case <-w.quit:
			return
		case <-ticker.C:
		}
		quiet += checkInterval
		if now := w.transfers.Load(); now != seen {
			seen, quiet = now, 0
		}
	}
	stalled()
}

func (w *watchdog) stop() {
	close(w.quit)
	<-w.stopped
}
