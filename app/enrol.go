package app

import (
	"context"

	"earshot/assistant"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/wake/standby"
)

// enrolment is the guided recording of a wake word, if one is under way. It belongs to the loop.
type enrolment struct {
	cancel context.CancelFunc
	shown  *protocol.Enrolment
}

func (c *core) cancelEnrolment() {
	if c.enrolment.cancel != nil {
		c.enrolment.cancel()
	}
}

// enrol runs on the loop, and replies when the enrolment is over.
func (c *core) enrol(ctx context.Context, phrase string, reply assistant.Reply) {
	conclude := func(err error) {
		c.assistant.Notify(notices.WakeEnrolled.Unless(err))
		if err != nil {
			reply(protocol.Reply{}, err)
		} else {
			reply(protocol.Reply{Text: notices.WakeEnrolled.Sentence()}, nil)
		}
	}
	switch {
	case c.microphoneBusy():
		conclude(notices.LiveMicBusy.Err())
		return
	case !c.visible():
		conclude(notices.CallInvisible.Err())
		return
	}
	c.borrowMicrophone(ctx, func(ctx context.Context) error {
		err := c.recordWakeWord(ctx, phrase)
		if err != nil && ctx.Err() != nil {
			return notices.WakeCancelled.Err()
		}
		return err
	}, func(err error) {
		if err == nil {
			c.wake.enrolments++
		}
		conclude(err)
	})
	c.assistant.ClearFailure()
}

func (c *core) microphoneBusy() bool {
	active := c.calls.Active()
	return c.enrolment.cancel != nil || (active != nil && !active.BetweenPresses())
}

// borrowMicrophone ends a call that is between presses, runs record off the loop, and gives its result to done on the loop.
func (c *core) borrowMicrophone(ctx context.Context, record func(context.Context) error, done func(error)) {
	ctx, c.enrolment.cancel = context.WithCancel(ctx)
	hungUp := c.calls.Shutdown(lastWordsLimit)
	go func() {
		<-hungUp
		err := record(ctx)
		c.loop.Post(func() {
			c.cancelEnrolment()
			c.enrolment = enrolment{}
			done(err)
		})
	}()
}

func (c *core) recordWakeWord(ctx context.Context, phrase string) error {
	backbone, err := loadWakeBackbone()
	if err != nil {
		return err
	}
	guided := standby.Enrolment{
		Phrase: phrase, Learn: backbone.Enroll,
		Acquire: func() (*mic.Lease, error) {
			return c.microphone.Acquire(ctx, protocol.MicEnrolment, c.config.Load().Input)
		},
		Refuse: func(reason error) { c.loop.Post(func() { c.assistant.Notify(notices.Of(reason)) }) },
		Show: func(progress protocol.Enrolment) {
			c.loop.Post(func() {
				if before := c.enrolment.shown; before != nil && progress.Done > before.Done {
					c.assistant.ClearFailure()
				}
				c.enrolment.shown = &progress
			})
		},
	}
	model, err := guided.Run(ctx)
	if err != nil {
		return err
	}
	return model.Save(wakeModelPath())
}
