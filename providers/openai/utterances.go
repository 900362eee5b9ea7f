package openai

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"earshot/internal/bounded"
	"earshot/internal/loop"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/session"
	"earshot/providers/internal/transport"
)

const (
	// maxOpen bounds the utterances that await a transcript, and the parts of each.
	maxOpen = 256
	// lastPartWait is how long a server that splits holds may take to notice one more part.
	lastPartWait = 700 * time.Millisecond
	// firstPartWait is how long it may take to notice any, after which the hold was only noise.
	firstPartWait = 3 * time.Second
)

// inputState is the user's side of a call. It does not use utterance.Tracker, which follows one utterance at a time and ends it
// after a silence. Here several are open at once, and each is final as soon as the server completes its item.
type inputState struct {
	hold       *hold
	unpadded   bool           // audio has been sent since the last closing silence
	utterances []*utterance   // those without a final transcript, oldest first
	heard      int            // hands-free utterances so far
	settled    session.Recent // items whose utterance has its final transcript
	// overdueCommits counts holds given up before their commit was answered, whose answers are not the next hold's.
	overdueCommits int
	// detects is set once a server shows that it ignores "turn_detection":null.
	detects bool
	// answered is set once a response has begun since the latest speech in a hold.
	answered bool
	// last is the latest hands-free item to be reported, which a server may yet extend.
	last struct{ item, text string }
}

// utterance is a hold, or one stretch of hands-free speech.
type utterance struct {
	id         string
	parts      []*part // one, unless a server splits a hold at its pauses
	sounding   bool
	committing bool          // our commit has not been answered
	ended      time.Time     // when the commit was sent
	allowance  time.Duration // added to the transcript's deadline
	deadline   loop.Timer

	joined bounded.Text // the text of all parts
	tail   *part        // the last part with words, whose fragments go straight onto joined
}

// part is one of the server's user items.
type part struct {
	item          string
	text          bounded.Text
	reported      string // its words that an earlier utterance has had
	named         bool   // a transcript event has used item
	final, unsure bool
}

func (u *utterance) text() string { return strings.TrimSpace(u.joined.String()) }

func (u *utterance) extend(p *part, fragment string) {
	p.text.Append(fragment, transport.MaxText)
	if p == u.tail {
		u.joined.Append(fragment, transport.MaxText)
	} else {
		u.join()
	}
}

func (u *utterance) replace(p *part, text string) {
	p.text = bounded.NewText(bounded.Prefix(text, transport.MaxText))
	u.join()
}

// join keeps the space at the end of the last part, because its next fragment may rely on it.
func (u *utterance) join() {
	var texts []string
	u.tail = nil
	for _, p := range u.parts {
		if text := strings.TrimSpace(p.text.String()); text != "" {
			texts, u.tail = append(texts, text), p
		}
	}
	if u.tail != nil {
		texts[len(texts)-1] = strings.TrimLeftFunc(u.tail.text.String(), unicode.IsSpace)
	}
	u.joined = bounded.NewText(bounded.Prefix(strings.Join(texts, " "), transport.MaxText))
}

// find returns the oldest part that matches.
func (c *conn) find(matches func(*part) bool) (*utterance, *part) {
	for _, u := range c.utterances {
		if i := slices.IndexFunc(u.parts, matches); i >= 0 {
			return u, u.parts[i]
		}
	}
	return nil, nil
}

func (c *conn) findItem(item string) (*utterance, *part) {
	return c.find(func(p *part) bool { return item != "" && p.item == item })
}

// openUtterance begins a hands-free utterance.
func (c *conn) openUtterance(item string, late bool) (*utterance, *part) {
	if len(c.utterances) >= maxOpen {
		c.giveUp(c.utterances[0])
	}
	c.heard++
	u := &utterance{id: fmt.Sprintf("speech-%d", c.heard), parts: []*part{{item: item}}, sounding: !late}
	if c.vendor.revises && item == c.last.item {
		u.parts[0].reported = c.last.text
	}
	c.utterances = append(c.utterances, u)
	c.Emit(providers.SpeechStarted{Utterance: u.id, Late: late})
	return u, u.parts[0]
}

func (c *conn) onSpeechStarted(event *serverEvent) error {
	u, p := c.findItem(event.ItemID)
	if p != nil && c.vendor.revises {
		p.final = false
	}
	if c.Mode == protocol.ModeHold {
		return c.splitHold(u, event.ItemID)
	}
	if u == nil {
		for _, earlier := range slices.Clone(c.utterances) {
			c.stopSounding(earlier)
		}
		u, _ = c.openUtterance(event.ItemID, false)
		c.bargeIns, c.bargedAt = c.bargeIns+1, time.Now()
	}
	u.sounding = true
	c.review(u)
	c.bargeIn()
	return nil
}

// splitHold takes speech that the server has noticed in a hold. It may end that by itself, or leave it to our commit.
func (c *conn) splitHold(u *utterance, item string) error {
	if !c.vendor.answersCommit {
		c.detects = true
		c.bePatient()
	}
	c.overdueCommits, c.answered = 0, false
	if u == nil && len(c.utterances) > 0 {
		u = c.beingHeard()
		if len(u.parts) >= maxOpen {
			return transport.Oversized()
		}
		u.parts = append(u.parts, &part{item: item})
	}
	if u != nil {
		c.review(u)
	}
	c.bargeIn()
	if c.detects && c.hold == nil {
		return c.padWithSilence()
	}
	return nil
}

// beingHeard is the hold whose audio the server has reached. One that answers each commit
// is still on a hold that it has not answered, as after a backlog of several.
func (c *conn) beingHeard() *utterance {
	for _, u := range c.utterances {
		if c.vendor.answersCommit && u.committing && time.Since(u.ended) < firstPartWait+u.allowance {
			return u
		}
	}
	return c.utterances[len(c.utterances)-1]
}

func (c *conn) onSpeechStopped(event *serverEvent) error {
	if c.Mode != protocol.ModeHold {
		if u := c.handsFreeUtterance(event.ItemID); u != nil {
			c.stopSounding(u)
		}
	}
	c.expectReply()
	return nil
}

// handsFreeUtterance is the one that a stop or a commit is about. LocalAI names no item when speech starts.
func (c *conn) handsFreeUtterance(item string) *utterance {
	if u, _ := c.findItem(item); u != nil || c.settled.Has(item) {
		return u
	}
	if n := len(c.utterances); n > 0 {
		if u := c.utterances[n-1]; u.sounding || u.parts[0].item == "" {
			u.parts[0].item = cmp.Or(item, u.parts[0].item)
			return u
		}
	}
	return nil
}

func (c *conn) stopSounding(u *utterance) {
	if u.sounding {
		u.sounding = false
		c.Emit(providers.SpeechStopped{Utterance: u.id})
		c.review(u)
	}
}

func (c *conn) onCommitted(event *serverEvent) error {
	if c.Mode != protocol.ModeHold {
		if u := c.handsFreeUtterance(event.ItemID); u != nil {
			c.stopSounding(u)
		}
		return nil
	}
	u, p := c.findItem(event.ItemID)
	if p == nil && c.detects && !c.settled.Has(event.ItemID) {
		u, p = c.find(func(p *part) bool { return p.item == "" }) // its speech events named no item
	}
	switch oldest := c.oldestCommit(); {
	case p != nil && c.vendor.answersCommit:
		u.committing, p.final = false, false // only the text after the commit is whole
	case p != nil:
		p.item = event.ItemID // the server's detector ended it, so our commit may yet be answered
	case c.settled.Has(event.ItemID):
		return nil
	case c.overdueCommits > 0:
		c.overdueCommits--
		c.settled.Add(event.ItemID)
	case oldest != nil:
		u, oldest.committing = oldest, false
		u.parts = append(u.parts, &part{item: event.ItemID})
	case c.hold != nil && len(c.hold.parts) < maxOpen: // it ended a turn with no word of its start
		u, c.detects = c.hold.utterance, true
		u.parts = append(u.parts, &part{item: event.ItemID})
	default:
		return nil
	}
	if u != nil {
		c.review(u)
	}
	switch {
	case c.detects:
	case c.vendor.answersCommit, c.vendor.ownRecogniser:
		c.expectReply()
	default:
		c.answerDue = true
	}
	return nil
}

func (c *conn) oldestCommit() *utterance {
	if i := slices.IndexFunc(c.utterances, func(u *utterance) bool { return u.committing }); i >= 0 {
		return c.utterances[i]
	}
	return nil
}

// commitRefused takes the news that the server's buffer was empty, because it had ended the turn already or lost the audio.
func (c *conn) commitRefused() {
	switch u := c.oldestCommit(); {
	case c.overdueCommits > 0:
		c.overdueCommits--
	case u == nil:
	case len(u.parts) == 0:
		u.committing = false
		c.giveUp(u)
	default:
		u.committing = false
		c.review(u)
	}
}
