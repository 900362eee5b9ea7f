package openai

import (
	"errors"
	"slices"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	// shortestCommit is the least audio that the server takes as a turn.
	shortestCommit = 100 * time.Millisecond
	// audible is the peak, about -48 dBFS, below which a hold is not worth a reply. Recognisers invent words for silence.
	audible = 128
	// closingSilence is enough to make any server's detector end the turn.
	closingSilence = 2 * endOfTurn
)

// hold is the press of the talk key that is under way.
type hold struct {
	*utterance
	samples int
	audible bool
}

// speech is a conn as its session.Speech.
type speech struct{ *conn }

func (c speech) Close() {
	for len(c.utterances) > 0 {
		c.giveUp(c.utterances[0])
	}
}

func (c speech) BeginHold(id string) error {
	if c.Mode != protocol.ModeHold || c.hold != nil {
		return notices.Internal.Wrap(errors.New("a hold began out of turn"))
	}
	c.hold = &hold{utterance: &utterance{id: id, sounding: true}}
	c.utterances, c.answered = append(c.utterances, c.hold.utterance), false
	return nil
}

func (c speech) Audio(pcm []int16) error {
	if c.Mode == protocol.ModeHold && c.hold == nil {
		return nil
	}
	if h := c.hold; h != nil {
		h.samples += len(pcm)
		h.audible = h.audible || slices.ContainsFunc(pcm, func(sample int16) bool { return sample >= audible || sample <= -audible })
	}
	c.unpadded = true
	return c.link.sendAudio(pcm)
}

func (c speech) EndHold() error {
	h := c.hold
	if h == nil {
		return nil
	}
	c.hold, h.sounding = nil, false
	if h.samples < c.samplesIn(shortestCommit) || !h.audible {
		c.finish(h.utterance)
		return c.link.sendAfterAudio(clientEvent{Type: "input_audio_buffer.clear"})
	}
	// A long hold takes longer to upload and to recognise.
	h.allowance = time.Duration(h.samples/c.samplesIn(time.Second)) * time.Second / 2
	h.committing, h.ended = true, time.Now()
	c.review(h.utterance)
	c.Check(c.link.sendAfterAudio(clientEvent{Type: "input_audio_buffer.commit"}))
	if c.detects { // such a server may ignore the commit, and wait for a pause
		return c.padWithSilence()
	}
	return nil
}

func (c *conn) OnMute() error {
	// Not a commit: the server may not have noticed the speech yet, and some refuse one while they detect turns.
	for _, u := range c.utterances {
		if u.sounding {
			u.deadline.Set(c, c.Deadlines.Transcript, func() { c.giveUp(u) })
		}
	}
	return c.padWithSilence()
}

func (c *conn) padWithSilence() error {
	if !c.unpadded {
		return nil
	}
	c.unpadded = false
	return c.link.sendAudio(make([]int16, c.samplesIn(closingSilence)))
}
