package overlay

import (
	"time"

	"earshot/internal/protocol"
	"earshot/tray/internal/front"
	"earshot/tray/overlay/internal/render"
)

const (
	welcomeLife  = 30 * time.Second
	replyLife    = 15 * time.Second
	questionLife = time.Minute
	// afterHold is how long a card stays once the pointer has left it or the voice has read it.
	afterHold = 2 * time.Second
)

// passing is the cards that go by themselves, though the snapshot stays the same. A zero time is a card that has gone.
type passing struct {
	welcomeUntil, replyUntil time.Time
	// replyOpen is true from a click on the reply until it is closed.
	replyOpen bool
	held      bool // at the last update
}

func (p *passing) any() bool {
	return !p.welcomeUntil.IsZero() || !p.replyUntil.IsZero() || p.replyOpen
}

func (p *passing) follow(before, now *protocol.Snapshot) {
	if now.Dismissed || now.Draft.Text != "" || len(now.Help) > 0 || !front.ActivityOf(now).Quiet() {
		p.welcomeUntil = time.Time{}
	}
	if now.Dismissed || now.LastReply == nil || before.LastReply == nil || *now.LastReply != *before.LastReply {
		p.replyUntil, p.replyOpen = time.Time{}, false
	}
	if render.TellsOfReply(now) && !now.Dismissed && (!render.TellsOfReply(before) || *before.Notice != *now.Notice) {
		p.replyUntil = now.Notice.At.Add(replyLife)
		if now.LastReply.Question != "" || now.LastReply.Failed {
			p.replyUntil = now.Notice.At.Add(questionLife)
		}
	}
}

// age lets cards expire, but not while the pointer or the voice holds them. It returns when the next one will.
func (p *passing) age(now time.Time, held bool) (next time.Time) {
	for _, until := range []*time.Time{&p.welcomeUntil, &p.replyUntil} {
		switch {
		case until.IsZero(), held:
			continue
		case p.held && until.Before(now.Add(afterHold)):
			*until = now.Add(afterHold)
		case !now.Before(*until):
			*until = time.Time{}
		}
		next = earliest(next, *until)
	}
	p.held = held
	return next
}

// click reports whether the command is also for the core.
func (p *passing) click(op protocol.Op) bool {
	switch op {
	case render.OpOpenReply:
		p.replyOpen = true
	case render.OpCloseReply:
		p.replyUntil, p.replyOpen = time.Time{}, false
	default:
		return true
	}
	return false
}

// replyView keeps a closing question in sight while the user answers it.
func (p *passing) replyView(s *protocol.Snapshot) render.ReplyView {
	answering := s.LastReply != nil && s.LastReply.Question != "" && (s.Draft.Text != "" || s.Call.Listening || s.Call.Transcribing)
	switch {
	case p.replyOpen:
		return render.ReplyWhole
	case !p.replyUntil.IsZero(), answering:
		return render.ReplySummary
	}
	return render.ReplyHidden
}
