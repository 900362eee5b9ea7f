package device

import (
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

const (
	promptPeriod  = 20 * time.Millisecond
	batchedPeriod = 100 * time.Millisecond
	// The server discards what exceeds its buffer, so a long one rides out a stall. It adds no delay.
	inputBuffer = 2 * time.Second
)

// microphone is an open input. A running stream cannot change its period, so a second one takes over from it.
type microphone struct {
	deviceName string
	rate       int
	lost       func(error)
	splicer    *splicer
	batched    atomic.Bool
	review     chan struct{}
	quit       chan struct{}
	running    sync.WaitGroup

	// These belong to run.
	stream io.Closer
	period time.Duration
}

// OpenInput is a mic.Opener.
func OpenInput(deviceName string, rate int, captured func(pcm []int16), lost func(error)) (io.Closer, error) {
	var once sync.Once // two streams may lose the device together
	m := &microphone{
		deviceName: deviceName, rate: rate, lost: func(cause error) { once.Do(func() { lost(cause) }) },
		splicer: newSplicer(rate, captured), review: make(chan struct{}, 1), quit: make(chan struct{}), period: promptPeriod,
	}
	var err error
	m.stream, err = m.open(m.period, m.splicer.first())
	if err != nil {
		return nil, err
	}
	m.running.Go(m.run)
	return m, nil
}

func (m *microphone) open(period time.Duration, transfer func([]int16)) (io.Closer, error) {
	d := input
	d.period, d.periods = period, int(inputBuffer/period)
	return d.open(m.deviceName, m.rate, transfer, m.lost)
}

// SetBatched makes a microphone an audio.Batcher.
func (m *microphone) SetBatched(batched bool) {
	m.batched.Store(batched)
	select {
	case m.review <- struct{}{}:
	default:
	}
}

func (m *microphone) run() {
	for {
		select {
		case <-m.quit:
			return
		case <-m.review:
		}
		period := promptPeriod
		if m.batched.Load() {
			period = batchedPeriod
		}
		if period != m.period {
			m.replaceStream(period)
		}
	}
}

// replaceStream closes the old stream only once the new one has taken over.
func (m *microphone) replaceStream(period time.Duration) {
	transfer, tookOver := m.splicer.next()
	stream, err := m.open(period, transfer)
	if err != nil {
		slog.Warn("the microphone keeps its stream, because a second one did not open", "error", err)
		return
	}
	select {
	case <-tookOver:
	case <-m.quit:
	}
	_ = m.stream.Close() // it cannot fail
	m.stream, m.period = stream, period
}

func (m *microphone) Close() error {
	close(m.quit)
	m.running.Wait()
	return m.stream.Close()
}
