package policy

import (
	"context"

	"earshot/assistant"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/wake/standby"
)

// enrolment is the guided recording of a wake word, if one is under way.
type enrolment struct {
	cancel context.CancelFunc
	shown  *protocol.Enrolment
}

func (p *Policy) cancelEnrolment() {
	if p.enrolment.cancel != nil {
		p.enrolment.cancel()
	}
}

// enrol replies when the enrolment is over.
func (p *Policy) enrol(ctx context.Context, phrase string, reply assistant.Reply) {
	conclude := func(err error) {
		p.assistant.Notify(notices.WakeEnrolled.Unless(err))
		if err != nil {
			reply(protocol.Reply{}, err)
		} else {
			reply(protocol.Reply{Text: notices.WakeEnrolled.Sentence()}, nil)
		}
	}
	switch {
	case p.microphoneBusy():
		conclude(notices.LiveMicBusy.Err())
		return
	case !p.visible():
		conclude(notices.CallInvisible.Err())
		return
	}
	p.borrowMicrophone(ctx, func(ctx context.Context) error {
		err := p.recordWakeWord(ctx, phrase)
		if err != nil && ctx.Err() != nil {
			return notices.WakeCancelled.Err()
		}
		return err
	}, func(err error) {
		if err == nil {
			p.standby.enrolments++
		}
		conclude(err)
	})
	p.assistant.ClearFailure()
}

func (p *Policy) microphoneBusy() bool {
	active := p.calls.Active()
	return p.enrolment.cancel != nil || (active != nil && !active.BetweenPresses())
}

// borrowMicrophone ends a call that is between presses, runs record off the loop, and gives its result to done on the loop.
func (p *Policy) borrowMicrophone(ctx context.Context, record func(context.Context) error, done func(error)) {
	ctx, p.enrolment.cancel = context.WithCancel(ctx)
	hungUp := p.calls.Shutdown(LastWordsLimit)
	go func() {
		<-hungUp
		err := record(ctx)
		p.loop.Post(func() {
			p.cancelEnrolment()
			p.enrolment = enrolment{}
			done(err)
		})
	}()
}

func (p *Policy) recordWakeWord(ctx context.Context, phrase string) error {
	return p.EnrolWakeWord(ctx, standby.Enrolment{
		Phrase: phrase,
		Acquire: func() (*mic.Lease, error) {
			return p.Microphone.Acquire(ctx, protocol.MicEnrolment, p.Settings.Current().Input)
		},
		Refuse: func(reason error) { p.loop.Post(func() { p.assistant.Notify(notices.Of(reason)) }) },
		Show: func(progress protocol.Enrolment) {
			p.loop.Post(func() {
				if before := p.enrolment.shown; before != nil && progress.Done > before.Done {
					p.assistant.ClearFailure()
				}
				p.enrolment.shown = &progress
			})
		},
	})
}
