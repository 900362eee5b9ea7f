package openai

import (
	"cmp"
	"slices"
	"strings"

	"earshot/internal/protocol"
	"earshot/providers"
)

func (c *conn) onTranscript(event *serverEvent) error {
	c.bill(event.Usage)
	stage := strings.TrimPrefix(event.Type, transcriptEvent)
	if stage == "failed" {
		c.log.Words("provider could not transcribe a turn", event.Error.String())
		if err := event.Error.fatal(); err != nil {
			return err
		}
	}
	u, p := c.partFor(event.ItemID)
	if p == nil || p.final {
		return nil
	}
	p.item, p.named = event.ItemID, true
	switch {
	case stage == "failed":
		p.final, p.unsure = true, true
	case stage == "delta" && event.Delta != "":
		u.extend(p, event.Delta)
	case stage == "delta":
		u.replace(p, cmp.Or(event.Text+event.Stash, p.text.String()))
	default:
		u.replace(p, event.Transcript)
		p.final = stage == "completed" && event.Status != "in_progress"
	}
	// Given only noise, a recogniser may read its prompt back.
	if p.final && strings.Trim(p.text.String(), " .") == recogniserPrompt(c.setup) {
		u.replace(p, "")
	}
	if !p.final || c.detectsAnyway {
		c.Emit(providers.Transcript{Utterance: u.id, Text: u.text()})
	}
	if p.final && c.Mode != protocol.ModeHold {
		u.sounding = false
	}
	c.review(u)
	return nil
}

// partFor matches a transcript to its utterance by item id, never by order, unless the server's ids are useless.
func (c *conn) partFor(item string) (*utterance, *part) {
	u, p := c.findItem(item)
	if p != nil || c.settled.Has(item) {
		return u, p
	}
	if c.vendor.pipeline {
		u, p = c.find(func(p *part) bool { return !p.named })
	}
	if p == nil && item != "" && c.Mode != protocol.ModeHold {
		return c.openUtterance(item, true)
	}
	return u, p
}

// review finishes an utterance that is complete, or else sets the deadline for its transcript.
func (c *conn) review(u *utterance) {
	complete := len(u.parts) > 0 && !slices.ContainsFunc(u.parts, func(p *part) bool { return !p.final })
	switch {
	case u.sounding && !c.Muted:
		u.deadline.Stop()
	case complete && c.detectsAnyway:
		u.deadline.Set(c, lastPartWait, func() { c.finish(u) })
	case len(u.parts) == 0 && c.detectsAnyway:
		u.deadline.Set(c, firstPartWait+u.allowance, func() { c.finish(u) })
	case complete:
		c.finish(u)
	default:
		u.deadline.Set(c, c.Deadlines.Transcript+u.allowance, func() { c.giveUp(u) })
	}
}

// giveUp reports the words so far as final and unsure.
func (c *conn) giveUp(u *utterance) {
	if u.committing {
		c.overdueCommits++
	}
	u.parts = append(u.parts, &part{unsure: true})
	c.finish(u)
}

// finish reports an utterance's one final transcript.
func (c *conn) finish(u *utterance) {
	i := slices.Index(c.utterances, u)
	if i < 0 {
		return
	}
	c.utterances = slices.Delete(c.utterances, i, i+1)
	u.deadline.Stop()
	final := providers.Transcript{Utterance: u.id, Text: u.text(), Final: true}
	for _, p := range u.parts {
		c.settled.Add(p.item)
		final.Unsure = final.Unsure || p.unsure
	}
	c.Emit(final)
}
