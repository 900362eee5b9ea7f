package device

import (
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"earshot/internal/audio/mixer"
)

const (
	promptPeriod  = 20 * time.Millisecond
	batchedPeriod = 100 * time.Millisecond
	// The server discards what exceeds its buffer, so a long one rides out a stall. It adds no delay.
	inputBuffer = 2 * time.Second
)

// microphone is an open audio.Input. A running stream cannot change its period or its device, so a second one takes
// over from it.
type microphone struct {
	isDefault bool
	rate      int
	lost      func(error)
	splicer   *splicer
	batched   atomic.Bool
	review    chan struct{}
	quit      chan struct{}

	mu     sync.Mutex // is held for a whole replacement
	stream *stream    // nil once closed
	period time.Duration
}

// OpenInput is a mic.Opener.
func OpenInput(deviceName string, rate int, captured func(pcm []int16), lost func(error)) (io.Closer, error) {
	var once sync.Once // two streams may lose the device together
	m := &microphone{
		isDefault: deviceName == "", rate: rate, lost: func(cause error) { once.Do(func() { lost(cause) }) },
		splicer: newSplicer(rate, captured), review: make(chan struct{}, 1), quit: make(chan struct{}), period: promptPeriod,
	}
	var err error
	m.stream, err = m.open(deviceName, m.period, m.splicer.first())
	if err != nil {
		return nil, err
	}
	go m.adjustPeriod()
	return m, nil
}

func (m *microphone) open(deviceName string, period time.Duration, transfer func([]int16)) (*stream, error) {
	d := input
	d.period, d.periods = period, int(inputBuffer/period)
	return d.open(deviceName, m.rate, transfer, m.lost)
}

func (m *microphone) SetBatched(batched bool) {
	m.batched.Store(batched)
	select {
	case m.review <- struct{}{}:
	default:
	}
}

func (m *microphone) wantedPeriod() time.Duration {
	if m.batched.Load() {
		return batchedPeriod
	}
	return promptPeriod
}

func (m *microphone) adjustPeriod() {
	for {
		select {
		case <-m.quit:
			return
		case <-m.review:
		}
		m.mu.Lock()
		if m.stream != nil && m.period != m.wantedPeriod() {
			m.replaceLocked(m.stream.device.deviceID())
		}
		m.mu.Unlock()
	}
}

func (m *microphone) FollowDefault() (moved bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.stream == nil || !m.isDefault {
		return false
	}
	listed := m.stream.device.list()
	index, err := input.choose(listed, "")
	return err == nil && listed[index].Name != m.stream.device.deviceID() && m.replaceLocked(listed[index].Name)
}

// replaceLocked closes the old stream only once the new one has taken over.
func (m *microphone) replaceLocked(deviceID string) (replaced bool) {
	period := m.wantedPeriod()
	transfer, tookOver := m.splicer.next(deviceID == m.stream.device.deviceID())
	stream, err := m.open(deviceID, period, transfer)
	if err != nil {
		slog.Debug("the microphone keeps its stream, because a second one did not open", "error", err)
		return false
	}
	select {
	case <-tookOver:
	case <-m.quit:
	}
	_ = m.stream.Close() // it cannot fail
	m.stream, m.period = stream, period
	return true
}

func (m *microphone) Muted() bool {
	m.mu.Lock()
	stream := m.stream
	m.mu.Unlock()
	if stream == nil {
		return false
	}
	muted, err := mixer.InputMuted(stream.device.deviceID())
	if err != nil {
		slog.Debug("asking whether the microphone is muted", "error", err)
	}
	return muted
}

func (m *microphone) Close() error {
	close(m.quit)
	m.mu.Lock()
	defer m.mu.Unlock()
	stream := m.stream
	m.stream = nil
	return stream.Close()
}
