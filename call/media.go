package call

import (
	"context"
	"errors"
	"log/slog"
	"sync"

	"earshot/internal/audio/echo"
	"earshot/internal/audio/playback"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech"
)

// The functions in this file run off the loop. They touch only what never changes in a Call, and post the rest.

// runMedia owns the microphone, the speaker and the connection for the length of a call.
func (c *Call) runMedia(ctx context.Context, m *Manager, previous *Call) {
	acquired := make(chan struct{})
	go func() {
		defer close(c.micReleased)
		defer c.queue.close()
		if previous != nil {
			<-previous.micReleased
		}
		if err := c.listen(ctx, m, acquired); err != nil && ctx.Err() == nil {
			c.loop.Post(func() { c.End(notices.Of(err)) })
		}
	}()

	// Turns are judged in capture order, so the last call delivers all of its own first.
	if previous != nil {
		<-previous.closed
	}
	select {
	case <-acquired:
	case <-c.micReleased:
	}
	select {
	case <-acquired:
		c.connect(ctx, m)
	default:
	}
	<-c.micReleased
	c.loop.Post(c.mediaEnded)
}

func (c *Call) listen(ctx context.Context, m *Manager, acquired chan<- struct{}) error {
	c.postState(protocol.CallAcquiringMic)
	lease, err := m.mic.Acquire(ctx, protocol.MicCall, c.request.Line.Input)
	if err != nil {
		return err
	}
	if c.traits.Negotiates {
		c.postState(protocol.CallNegotiating)
	} else {
		c.postState(protocol.CallConnecting)
	}
	close(acquired)
	if err := c.capture.run(ctx, lease); err != nil {
		// Reported before the release, which may take its whole second on a dead device.
		c.loop.Post(func() { c.End(notices.Of(err)) })
	}
	if err := lease.Release(); err != nil {
		c.loop.Post(func() { c.request.Listener.Notice(notices.Of(err)) })
	}
	return nil
}

func (c *Call) postState(state protocol.CallState) {
	c.loop.Post(func() { c.state = advance(c.state, state) })
}

// reportFailure ends the call for a failure, unless the failure only came of hanging up.
func (c *Call) reportFailure(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		c.loop.Post(func() { c.fail(notices.Of(err)) })
	}
}

func (c *Call) connect(ctx context.Context, m *Manager) {
	var workers sync.WaitGroup
	defer workers.Wait()

	if c.traits.OutputRate > 0 {
		speaker, err := c.openSpeaker(m, c.traits.OutputRate)
		if err != nil {
			c.reportFailure(ctx, err)
			return
		}
		workers.Go(func() { c.watchSpeaker(ctx, speaker) })
	} else if c.request.Line.Narrated && c.handsFree() {
		// Dictation needs no speaker, so only a narration reports that there is none.
		if speaker, err := c.openSpeaker(m, speech.VoiceRate); err == nil {
			workers.Go(func() { c.keepSpeaker(ctx, speaker) })
		}
	}
	conn, err := c.dial(ctx)
	if err != nil {
		c.reportFailure(ctx, err)
		return
	}
	c.loop.Post(c.connected)
	workers.Go(func() { c.receive(ctx, conn) })
	workers.Go(func() {
		if err := c.queue.send(ctx, conn); err != nil {
			c.reportFailure(ctx, err)
			return
		}
		c.loop.Post(c.audioSent)
	})
	<-ctx.Done()
	if err := conn.Close(); err != nil {
		slog.Debug("closing the connection", "error", err)
	}
}

func (c *Call) dial(ctx context.Context) (providers.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialLimit)
	defer cancel()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	setup := providers.Setup{
		Mode: c.request.Mode, Instructions: c.request.Instructions,
		Language: c.request.Line.Language, Vocabulary: c.request.Line.Vocabulary,
	}
	if c.traits.Tools {
		for _, action := range c.request.Actions {
			setup.Tools = append(setup.Tools, action.Tool)
		}
	}
	conn, err := c.request.Line.Provider.Dial(ctx, setup)
	if err != nil {
		return nil, notices.LiveNetwork.Wrap(err)
	}
	return conn, nil
}

func (c *Call) receive(ctx context.Context, conn providers.Conn) {
	for {
		select {
		case event, open := <-conn.Events():
			if closed, last := event.(providers.Closed); last || !open {
				c.reportFailure(ctx, notices.LiveNetwork.Wrap(errors.Join(closed.Err, errClosedByProvider)))
				return
			}
			c.loop.Post(func() { c.handle(event) })
		case <-ctx.Done():
			return
		}
	}
}

var errClosedByProvider = errors.New("the provider closed the connection")

// speaker is a call's playback, with the canceller that takes it out of the microphone again, if any.
type speaker struct {
	player    *playback.Player
	canceller *echo.Canceller
}

func (c *Call) openSpeaker(m *Manager, rate int) (*speaker, error) {
	var s speaker
	var tap func([]int16)
	if c.request.Mode == protocol.ModeHandsFree && c.request.Line.CancelEcho {
		canceller, err := echo.New(c.traits.InputRate, rate)
		if err != nil {
			c.loop.Post(func() { c.warnOfHalfDuplex(notices.Of(err)) })
		} else {
			s.canceller, tap = canceller, canceller.Played
		}
	}
	var err error
	s.player, err = playback.Open(m.speaker, c.request.Line.Output, rate, tap)
	if err != nil {
		if s.canceller != nil {
			s.canceller.Close()
		}
		return nil, err
	}
	c.capture.speaker.Store(&s)
	c.loop.Post(func() { c.output.player = s.player })
	return &s, nil
}

func (c *Call) watchSpeaker(ctx context.Context, s *speaker) {
	select {
	case <-s.player.Done():
		c.reportFailure(ctx, s.player.Err())
	case <-ctx.Done():
	}
	c.closeSpeaker(s)
}

func (c *Call) closeSpeaker(s *speaker) {
	s.player.Close()
	if s.canceller != nil {
		<-c.micReleased
		s.canceller.Close()
	}
}
