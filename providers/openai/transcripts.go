package openai

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	words "earshot/providers/internal/utterance"
)

func (c *conn) onTranscript(event *serverEvent) error {
	c.bill(event.Usage)
	stage := strings.TrimPrefix(event.Type, transcriptEvent)
	if stage == "failed" {
		c.log.Words("provider could not transcribe a turn", event.Error.String())
		switch err := event.Error.fatal(); {
		case notices.CodeOf(err) == notices.LiveModelRefused:
			return notices.LiveRecogniserRefused.Err()
		case err != nil && !event.Error.passing():
			return err
		}
	}
	u, p := c.partFor(event)
	if p == nil || p.final && !c.vendor.revises {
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
		u.replace(p, beyond(p.reported, event.Transcript))
		p.final = stage == "completed" && event.Status != "in_progress"
	}
	// Given only noise, a recogniser may read its prompt back.
	if p.final && strings.Trim(p.text.String(), " .") == c.settings(c.setup).transcription().Prompt {
		u.replace(p, "")
	}
	if p.final && c.Mode != protocol.ModeHold && !c.vendor.revises {
		u.sounding = false
	}
	c.review(u)
	if slices.Contains(c.utterances, u) {
		c.Emit(providers.Transcript{Utterance: u.id, Text: u.text()})
	}
	return nil
}

// beyond returns what text adds to earlier, or all of it if it does not begin with the same words.
func beyond(earlier, text string) string {
	said := words.Letters(earlier)
	if said == "" || !strings.HasPrefix(words.Letters(text), said) {
		return text
	}
	return strings.TrimLeft(words.AfterLetters(text, utf8.RuneCountInString(said)), " ,.?!，。？！")
}

// partFor matches a transcript to its utterance by item id. Only an id that was never announced, as on LocalAI, goes by order.
func (c *conn) partFor(event *serverEvent) (*utterance, *part) {
	item, handsFree := event.ItemID, c.Mode != protocol.ModeHold
	u, p := c.findItem(item)
	switch {
	case p != nil:
	case c.vendor.revises && handsFree && item == c.last.item && beyond(c.last.text, event.Transcript) != "":
		u, p = c.openUtterance(item, true)
		p.unsure = true
	case !c.settled.Has(item):
		u, p = c.find(func(p *part) bool { return !p.named && (c.vendor.ownRecogniser || p.item == "") })
		if p == nil && item != "" && handsFree {
			return c.openUtterance(item, true)
		}
	}
	return u, p
}

// review finishes an utterance that is complete, or else sets the deadline for its transcript.
func (c *conn) review(u *utterance) {
	complete := len(u.parts) > 0 && !slices.ContainsFunc(u.parts, func(p *part) bool { return !p.final })
	switch {
	case u.sounding && !c.Muted:
		u.deadline.Stop()
	case complete && (u.committing || c.vendor.revises && c.Mode != protocol.ModeHold):
		u.deadline.Set(c, lastPartWait, func() { c.finish(u) })
	case len(u.parts) == 0 && c.detects:
		u.deadline.Set(c, firstPartWait+u.allowance, func() { c.giveUp(u) })
	case complete:
		c.finish(u)
	default:
		u.deadline.Set(c, c.Deadlines.Transcript+u.allowance, func() { c.giveUp(u) })
	}
}

// giveUp reports the words so far as final and unsure.
func (c *conn) giveUp(u *utterance) {
	if u.committing && len(u.parts) == 0 && !c.detects {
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
	if c.Mode != protocol.ModeHold {
		c.last.item, c.last.text = u.parts[0].item, u.parts[0].reported+" "+final.Text
	} else if final.Text != "" && (c.detects || c.vendor.ownRecogniser) {
		c.askUnlessAnswered()
	}
}
