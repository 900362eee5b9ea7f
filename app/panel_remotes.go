package app

import (
	"context"

	"earshot/agents/remote"
	"earshot/internal/protocol"
	"earshot/store"
	"earshot/tray/panel"
)

func (h panelHost) PrepareRemote(ctx context.Context, r protocol.Remote, approved string) (p panel.Preparation) {
	r, err := store.CheckRemote(r)
	if err != nil {
		return panel.Preparation{Failure: panel.FailureOf(err)}
	}
	// A question is no refusal, so nothing of what Add does after one may happen.
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	err = remote.Add(ctx, remote.Addition{
		Remote: r,
		Say: func(line string) {
			if ctx.Err() == nil {
				p.Lines = append(p.Lines, line)
			}
		},
		Confirm: func(step remote.Step, question string) bool {
			if string(step) == approved {
				p.Lines = nil // the user has read them
				return true
			}
			p.Step, p.Question = string(step), question
			stop()
			return false
		},
		Save: func(checked protocol.Remote) error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			_, err := h.Do(ctx, protocol.Command{Op: protocol.OpRemoteAdd, Remote: &checked})
			return err
		},
	})
	if p.Step == "" {
		p.Failure = panel.FailureOf(err)
	}
	return p
}
