package standby

import (
	"context"
	"errors"
	"slices"

	"earshot/internal/audio"
	"earshot/internal/audio/vad"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/wake"
)

const (
	takeCount = 5
	// mostRefusals ends an enrolment that is going nowhere.
	mostRefusals = 5

	// These count frames of 20 ms.
	leadIn       = 25
	closingPause = 20
	longestTake  = 300
	longestWait  = 750
	perReading   = 3
)

// Enrolment guides the user through saying a phrase.
type Enrolment struct {
	Phrase string
	// Acquire borrows the microphone, which is given back whenever the model is being made.
	Acquire func() (*mic.Lease, error)
	// Learn is a Backbone's Enroll.
	Learn func(context.Context, [][]int16, wake.EnrollOptions) (*wake.Model, error)
	Show  func(protocol.Enrolment)
	// Refuse says why a take must be said again.
	Refuse func(error)

	takes    [][]int16
	refusals int
}

// Run returns the model of the phrase. The takes are never stored.
func (e *Enrolment) Run(ctx context.Context) (*wake.Model, error) {
	for {
		if err := e.record(ctx); err != nil {
			return nil, err
		}
		e.show(0)
		model, err := e.Learn(ctx, e.takes, wake.EnrollOptions{Phrase: e.Phrase})
		odd, oneTake := errors.AsType[*wake.TakeError](err)
		if !oneTake || !e.tolerate(odd.Err) {
			return model, err
		}
		e.takes = slices.Delete(e.takes, odd.Index, odd.Index+1)
	}
}

func (e *Enrolment) tolerate(reason error) bool {
	e.refusals++
	if e.refusals >= mostRefusals {
		return false
	}
	e.Refuse(reason)
	return true
}

func (e *Enrolment) show(level float64) {
	e.Show(protocol.Enrolment{Phrase: e.Phrase, Done: len(e.takes), Takes: takeCount, Level: level})
}

func (e *Enrolment) record(ctx context.Context) error {
	lease, err := e.Acquire()
	if err != nil {
		return err
	}
	defer func() { _ = lease.Release() }() // a quarantine shows by itself
	resampler, voice := audio.NewResampler(mic.Rate, wake.Rate), vad.New(wake.Rate)
	for len(e.takes) < takeCount {
		take, err := e.nextTake(ctx, lease, resampler, voice)
		if err != nil {
			return err
		}
		if err := wake.CheckTake(take); err == nil {
			e.takes = append(e.takes, take)
		} else if !e.tolerate(err) {
			return err
		}
	}
	return nil
}

// nextTake waits for speech, and returns it with a little quiet on either side.
func (e *Enrolment) nextTake(ctx context.Context, lease *mic.Lease, resampler *audio.Resampler, voice *vad.Detector) ([]int16, error) {
	const frameSamples = mic.FrameSamples * wake.Rate / mic.Rate
	var pcm []int16
	firstVoiced, lastVoiced := -1, -1
	for n := 0; firstVoiced >= 0 || n < longestWait; n++ {
		select {
		case frame, open := <-lease.Frames():
			if !open {
				return nil, lease.Err()
			}
			before := len(pcm)
			pcm = resampler.Process(pcm, frame.Samples[:])
			if voice.Push(pcm[before:]) {
				lastVoiced = n
				if firstVoiced < 0 {
					firstVoiced = n
				}
			}
			if n%perReading == 0 {
				e.show(audio.Level(pcm[before:]))
			}
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if firstVoiced >= 0 && (n-lastVoiced >= closingPause || n-firstVoiced >= longestTake) {
			return pcm[max(0, firstVoiced-leadIn)*frameSamples:], nil
		}
	}
	return nil, notices.WakeTakeSilent.Err()
}
