package panel

import (
	"context"
	"strings"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/internal/shellword"
)

// remote is a protocol.Remote as a page shows it.
type remote struct {
	Name string `json:"name"`
	// Line is the command as the user would type it.
	Line    string               `json:"line"`
	State   protocol.RemoteState `json:"state"`
	Trouble *Failure             `json:"trouble"`
}

func remotesOf(remotes []protocol.Remote) []remote {
	shown := make([]remote, len(remotes))
	for i, r := range remotes {
		shown[i] = remote{Name: r.Name, Line: shellword.Join(r.Command), State: r.State}
		if code := r.Trouble.Code; code != "" {
			shown[i].Trouble = &Failure{code, strings.Replace(r.Trouble.Text, code.Sentence(), pageSentence(code), 1)}
		}
	}
	return shown
}

func (p *page) prepareRemote(ctx context.Context, cmd protocol.Command) (*Preparation, error) {
	if cmd.Remote == nil {
		return nil, notices.RequestInvalid.Err()
	}
	command, err := shellword.Split(cmd.Text)
	if err != nil {
		return nil, notices.RemoteInvalid.Errorf("%v", err)
	}
	done := p.host.PrepareRemote(ctx, protocol.Remote{Name: cmd.Remote.Name, Command: command}, cmd.ID)
	return &done, ctx.Err()
}
