package call

import (
	"context"
	"log/slog"
	"slices"
	"strings"

	"earshot/internal/audio/vad"
)

// Recogniser turns one hold's audio into text on this computer. It is called off the loop.
type Recogniser func(ctx context.Context, pcm []int16, rate int) (string, error)

// keepHold stores a hold's audio until its turn is delivered, in case the provider gives no transcript.
func (c *Call) keepHold(id string, pcm []int16) {
	if turn, _ := c.turns.find(id); turn != nil {
		turn.audio = pcm
	}
}

// recognising reports whether a turn that the provider is done with must wait for Line.Fallback, and starts that once.
func (c *Call) recognising(p *pendingTurn) bool {
	if p.recognising || p.audio == nil || strings.TrimSpace(p.utterances[0].text) != "" {
		return p.recognising
	}
	pcm, rate := p.audio, c.traits.InputRate
	p.audio, p.recognising = nil, true
	ctx, cancel := context.WithTimeout(c.fallbackContext, dictationWait)
	go func() {
		defer cancel()
		var text string
		if vad.New(rate).Push(pcm) { // a tap or a cough is no reason to load a model
			var err error
			text, err = c.request.Line.Fallback(ctx, pcm, rate)
			if err != nil {
				slog.Warn("a hold got no transcript, and could not be recognised on this computer", "error", err)
			}
		}
		c.loop.Post(func() { c.recognised(p, text) })
	}()
	return true
}

func (c *Call) recognised(p *pendingTurn, text string) {
	p.recognising = false
	if u := p.utterances[0]; text != "" && strings.TrimSpace(u.text) == "" {
		// Unsure, because two recognisers disagree on whether anything was said.
		u.text, u.final, u.unsure, p.HeardLocally = text, true, true, true
	}
	if c.mediaOver {
		c.close()
	} else {
		c.deliverTurns()
	}
}

// awaitsFallback reports whether a call whose connection is gone has words yet to recognise.
// After a plain hang-up it starts nothing new.
func (c *Call) awaitsFallback() bool {
	return slices.ContainsFunc(c.turns.pending, func(p *pendingTurn) bool {
		return p.recognising || c.cause.Exists() && c.fallbackContext.Err() == nil && c.recognising(p)
	})
}
