package bridge

import (
	"context"
	"errors"
	"runtime/debug"
	"time"

	"earshot/agents"
	"earshot/agents/focus"
	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/speech/words"
)

// lateAcknowledgement is as long as a tray listens for one.
const lateAcknowledgement = time.Hour

func (b *Bridge) perform(request link.Request, reply func(link.Report)) {
	b.mu.Lock()
	f := b.sessions[request.Session]
	b.left = b.left || request.Op == link.Leave
	b.mu.Unlock()
	switch {
	case request.Op == link.Leave:
		reply(link.Outcome(nil))
	case f == nil || f.conversation != request.Conversation:
		reply(link.Outcome(notices.AgentGone.Err()))
	default:
		go func() {
			ctx, cancel := context.WithTimeout(b.alive, lateAcknowledgement)
			defer cancel()
			if request.Op == link.Words {
				reply(projectWords(ctx, f.Info().Folder))
			} else {
				reply(outcome(b.carryOut(ctx, f.Session, request)))
			}
		}()
	}
}

func (b *Bridge) carryOut(ctx context.Context, session agents.Session, r link.Request) error {
	switch r.Op {
	case link.Submit:
		return session.Submit(ctx, r.Text)
	case link.Append:
		if appender, can := session.(agents.Appender); can {
			return appender.Append(ctx, r.Typed, r.Text)
		}
	case link.Answer:
		return session.Answer(ctx, r.Question, r.Labels)
	case link.Stop:
		return session.Stop(ctx)
	case link.Command:
		return session.Command(ctx, r.Text)
	case link.Uncover:
		defer b.look() // so the tray knows which terminal to raise
		return focus.SelectPanes(ctx, session)
	}
	return notices.AgentCannot.Err()
}

func outcome(err error) link.Report {
	if errors.Is(err, agents.ErrCopyOnly) {
		err = notices.AgentUnrecognised.Err()
	}
	report := link.Outcome(err)
	if typed, found := errors.AsType[agents.HalfTyped](err); found {
		report.Typed = string(typed)
	}
	return report
}

func projectWords(ctx context.Context, folder string) link.Report {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	index, err := words.Scan(ctx, folder)
	if err != nil {
		return link.Outcome(notices.AgentCannot.Err())
	}
	defer debug.FreeOSMemory() // nothing else would start a collection here
	return link.Report{Words: index.Export()}
}
