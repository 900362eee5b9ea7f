package call

import (
	"context"
	"time"

	"earshot/internal/audio"
	"earshot/internal/audio/vad"
	"earshot/internal/mic"
	"earshot/internal/protocol"
)

const (
	// quickChord outlasts most chords, and slowChord nearly all.
	quickChord = 300 * time.Millisecond
	slowChord  = 1500 * time.Millisecond
	// prerollLimit bounds the sound that is kept while no voice is found in it. A whisper is not found.
	prerollLimit = 20 * time.Second
)

// preroll keeps the sound since a modifier went down, while it may still be the start of a chord and not a hold.
// None of it leaves memory unless a hold takes it.
type preroll struct {
	since   time.Time
	cancel  context.CancelFunc
	stopped chan struct{}
	frames  []mic.Frame // record's, until stopped is closed

	// These belong to the loop.
	flowing, voiced bool
	level           float64
}

// BeginPreroll starts recording for a hold that may follow, without a call. The next Call.Press takes the recording.
func (m *Manager) BeginPreroll(input string) {
	m.DropPreroll()
	ctx, cancel := context.WithCancel(context.Background())
	p, previous := &preroll{since: time.Now(), cancel: cancel, stopped: make(chan struct{})}, m.prerollStopped
	m.preroll, m.prerollStopped = p, p.stopped
	go func() {
		defer close(p.stopped)
		if previous != nil {
			<-previous
		}
		// A failure is left for the call to report, if there is to be one.
		if lease, err := m.mic.Acquire(ctx, protocol.MicKey, input); err == nil {
			p.record(ctx, m, lease)
		}
	}()
}

func (p *preroll) record(ctx context.Context, m *Manager, lease *mic.Lease) {
	// The release closes Frames behind the last frame.
	defer context.AfterFunc(ctx, func() { _ = lease.Release() })() // a quarantine shows by itself
	voice := vad.New(mic.Rate)
	var heard reading
	for frame := range lease.Frames() {
		p.frames = append(p.frames, frame)
		heard.level = max(heard.level, audio.Level(frame.Samples[:]))
		heard.voiced = heard.voiced || voice.Push(frame.Samples[:])
		if len(p.frames)%framesPerReading == 0 {
			now := heard
			m.loop.Post(func() { p.flowing, p.voiced, p.level = true, now.voiced, now.level })
			heard.level = 0
		}
	}
}

// DropPreroll forgets a recording that no hold has taken.
func (m *Manager) DropPreroll() {
	m.preroll.stop()
	m.preroll = nil
}

// Prerolling reports whether a recording waits for a hold.
func (m *Manager) Prerolling() bool { return m.preroll != nil }

// PrerollIsSpeech reports whether the recording has gone on too long for a chord, so that its hold should begin.
func (m *Manager) PrerollIsSpeech() bool {
	p := m.preroll
	return p != nil && (p.voiced && time.Since(p.since) >= slowChord || time.Since(p.since) >= prerollLimit)
}

// shown keeps "Listening" from flashing up at every chord.
func (p *preroll) shown() bool {
	age := time.Since(p.since)
	return p.flowing && (p.voiced && age >= quickChord || age >= slowChord)
}

func (p *preroll) stop() {
	if p != nil {
		p.cancel()
	}
}

// take is called off the loop, by a capture that has its own lease by now.
func (p *preroll) take() []mic.Frame {
	p.cancel()
	<-p.stopped
	frames := p.frames
	p.frames = nil
	return frames
}
