package call

import (
	"context"
	"time"

	"earshot/internal/audio/playback"
	"earshot/internal/notices"
	"earshot/speech"
)

// narrationLead is how far rendering may run ahead of the speaker. What is rendered beyond an interruption is wasted.
const narrationLead = 8 * time.Second

// Narration is something that the local voice says while there is no voice model.
//
// In a hands-free call, or one with a text model, it plays on the call's own speaker, so that the microphone is rid of its
// echo and speech that overlaps it is marked. Otherwise no microphone is listening for words, and the speaker is open only while it sounds.
type Narration struct {
	// Output names the speaker outside a hands-free call.
	Output string
	// Render gives play the sound, at speech.VoiceRate. While runs the playing, from the first sound to the last.
	// Both are called off the loop.
	Render func(ctx context.Context, play func(pcm []int16) error) error
	While  func(play func())
	// Began comes with the first sound, if there is any. Ended comes once; being cut short is no error.
	Began func()
	Ended func(cut bool, err error)
}

// narration is the one under way.
type narration struct {
	Narration
	cancel context.CancelFunc
	// call is the call whose speaker it plays on, or nil.
	call     *Call
	sounding bool
}

// Narrate cuts short any other narration. It fails in a call with a voice model, and in a hands-free call without a speaker.
func (m *Manager) Narrate(request Narration) error {
	n := &narration{Narration: request}
	if active := m.Active(); active != nil {
		switch {
		case active.traits.HasModel && !active.traits.OwnVoice:
			return notices.VoiceInCall.Err()
		case active.handsFree() && active.output.player == nil:
			return notices.LiveSpeakerNotFound.Err()
		case active.handsFree(), active.traits.OwnVoice && active.output.player != nil:
			n.call = active
		}
	}
	m.Hush()
	ctx, cancel := context.WithCancel(context.Background())
	m.narration, n.cancel = n, cancel
	var out outlet
	if n.call != nil {
		out = outlet{n.call.output.player, n.call.output.player.Epoch()}
	}
	go func() {
		err := m.render(ctx, n, out)
		m.loop.Post(func() { m.endNarration(n, false, err) })
	}()
	return nil
}

// Narrating reports whether the local voice is sounding.
func (m *Manager) Narrating() bool { return m.narration != nil && m.narration.sounding }

// Hush cuts the narration short, if there is one.
func (m *Manager) Hush() {
	if m.narration != nil {
		m.endNarration(m.narration, true, nil)
	}
}

func (m *Manager) narrationBegan(n *narration) {
	if m.narration != n {
		return
	}
	n.sounding = true
	if n.call != nil {
		n.call.output.speaking = true
	}
	n.Began()
}

func (m *Manager) endNarration(n *narration, cut bool, err error) {
	if m.narration != n {
		return
	}
	m.narration = nil
	n.cancel()
	if n.call != nil {
		n.call.output.stop()
		n.call.noteActivity()
	} else if n.sounding {
		m.audibleTill = time.Now().Add(echoTail)
	}
	n.Ended(cut, err)
}

// outlet is where a narration's sound goes. The zero value stands for a speaker that has yet to be opened.
type outlet struct {
	player *playback.Player
	epoch  uint64
}

// render runs off the loop, until the last sound has been played or ctx ends.
func (m *Manager) render(ctx context.Context, n *narration, out outlet) (err error) {
	sounds, rendered := make(chan []int16), make(chan error, 1)
	go func() {
		defer close(sounds)
		rendered <- n.Render(ctx, func(pcm []int16) error {
			select {
			case sounds <- pcm:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	}()
	if first, some := <-sounds; some {
		n.While(func() { err = m.play(ctx, n, out, first, sounds) })
	}
	if err != nil {
		return err
	}
	return <-rendered
}

func (m *Manager) play(ctx context.Context, n *narration, out outlet, first []int16, rest <-chan []int16) error {
	if out.player == nil {
		player, err := playback.Open(m.speaker, n.Output, speech.VoiceRate, nil)
		if err != nil {
			return err
		}
		defer player.Close()
		out = outlet{player, player.Epoch()}
	}
	m.loop.Post(func() { m.narrationBegan(n) })
	for pcm, more := first, true; more && ctx.Err() == nil; pcm, more = <-rest {
		if err := out.player.Enqueue(out.epoch, "", pcm); err != nil {
			return err
		}
		if err := out.player.AwaitRoom(ctx, narrationLead); err != nil {
			return err
		}
	}
	return out.player.Drain(ctx)
}

// keepSpeaker is watchSpeaker for dictation, which goes on if the speaker is lost.
func (c *Call) keepSpeaker(ctx context.Context, s *speaker) {
	select {
	case <-s.player.Done():
		c.capture.speaker.Store(nil)
	case <-ctx.Done():
	}
	c.closeSpeaker(s)
}
