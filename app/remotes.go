package app

import (
	"context"
	"slices"

	"earshot/agents/remote"
	"earshot/app/cli"
	"earshot/internal/protocol"
)

func addRemote(ctx context.Context, a cli.RemoteAddition) error {
	confirm := func(_ remote.Step, question string) bool { return a.Confirm(question) }
	return remote.Add(ctx, remote.Addition{Remote: a.Remote, Say: a.Say, Confirm: confirm, Save: a.Save})
}

func (c *core) newLinks() *remote.Links {
	return remote.NewLinks(remote.Tray{
		Attach: c.attach, Moved: c.focus.Changed, CatchUp: c.loop.CatchUp,
		Changed: func(now remote.Standing) { c.loop.Post(func() { c.linkChanged(now) }) },
	})
}

func (c *core) linkChanged(now remote.Standing) {
	was := c.standings[now.Name]
	c.standings[now.Name] = now
	switch {
	case now.Urgent && now.Trouble.Detail == "":
		c.assistant.Mention(now.Name, now.Trouble.Code.Noticef("%s", now.Name))
	case now.Urgent:
		c.assistant.Mention(now.Name, now.Trouble.Code.Noticef("%s: %v", now.Name, now.Trouble.Reason()))
	case now.State == protocol.RemoteConnected:
		c.assistant.Retract(was.Trouble.Code) // and not RemoteOffline: that nothing was sent stays true
	}
}

// remotesView is for the loop.
func (c *core) remotesView() []protocol.Remote {
	remotes := slices.Clone(c.settings.Current().Remotes)
	for i := range remotes {
		r := &remotes[i]
		r.State = protocol.RemoteConnecting
		if now, known := c.standings[r.Name]; known {
			r.State = now.State
			if now.Trouble.Exists() {
				r.Trouble = protocol.RemoteTrouble{Code: now.Trouble.Code, Text: now.Trouble.Text()}
			}
		}
	}
	return remotes
}

// doRemote runs the remote commands.
func (c *core) doRemote(ctx context.Context, cmd protocol.Command) (protocol.Reply, error) {
	switch cmd.Op {
	case protocol.OpRemoteList:
		return protocol.Reply{Remotes: c.snapshots.Current().Remotes}, nil
	case protocol.OpRemoteConnect:
		found, err := c.settings.Remote(cmd.ID)
		c.links.Retry(found.Name)
		return protocol.Reply{}, err
	}
	reply, err := c.settings.Do(ctx, cmd)
	if err == nil && cmd.Op == protocol.OpRemoteAdd { // it has just been checked, so whatever kept it offline is mended
		return c.doRemote(ctx, protocol.Command{Op: protocol.OpRemoteConnect, ID: cmd.Remote.Name})
	}
	return reply, err
}

// setAway has the links checked when the user is back, since sleep breaks them without a word.
func (c *core) setAway(away bool) {
	c.loop.Post(func() { c.policy.SetAway(away) })
	for _, each := range c.settings.Current().Remotes {
		if !away {
			c.links.Retry(each.Name)
		}
	}
}
