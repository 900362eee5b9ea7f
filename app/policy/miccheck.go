package policy

import (
	"context"
	"time"

	"earshot/internal/audio"
	"earshot/internal/audio/vad"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	micTestLimit = 10 * time.Second
	// These count frames of 20 ms.
	enoughSpeech = 40
	perLevel     = 3
)

// TestMicrophone reports levels, off the loop, until it has heard speech. It holds the microphone as an enrolment does,
// so that it too shows in the tray and ends when the screen locks.
func (p *Policy) TestMicrophone(ctx context.Context, level func(float64), done func(error)) {
	if p.microphoneBusy() {
		done(notices.LiveMicBusy.Err())
		return
	}
	p.borrowMicrophone(ctx, func(ctx context.Context) error { return p.awaitSpeech(ctx, level) }, done)
}

func (p *Policy) awaitSpeech(ctx context.Context, level func(float64)) error {
	lease, err := p.Microphone.Acquire(ctx, protocol.MicEnrolment, p.Settings.Current().Input)
	if err != nil {
		return err
	}
	defer func() { _ = lease.Release() }() // a quarantine shows by itself
	voice, tooLate := vad.New(mic.Rate), time.After(micTestLimit)
	for frames, voiced := 0, 0; voiced < enoughSpeech; frames++ {
		select {
		case frame, open := <-lease.Frames():
			if !open {
				return lease.Err()
			}
			if voice.Push(frame.Samples[:]) {
				voiced++
			}
			if frames%perLevel == 0 {
				level(audio.Level(frame.Samples[:]))
			}
		case <-tooLate:
			return notices.MicNoSpeech.Err()
		case <-ctx.Done():
			return notices.MicNoSpeech.Err()
		}
	}
	return nil
}
