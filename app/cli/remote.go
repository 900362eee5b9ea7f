package cli

import (
	"context"

	"earshot/app/cli/console"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
	"earshot/internal/shellword"
	"earshot/store"
)

// RemoteAddition is one `earshot remote add`, with the means to talk to its user.
type RemoteAddition struct {
	Remote  protocol.Remote
	Say     func(line string)
	Confirm func(question string) bool
	Save    func(protocol.Remote) error
}

type remoteCmd struct {
	Add     remoteAddCmd     `cmd:"" help:"Check a remote, install the bridge there and keep a link to it: earshot remote add NAME -- COMMAND..."`
	List    remoteListCmd    `cmd:"" help:"List the remotes, and how each link stands."`
	Connect remoteConnectCmd `cmd:"" help:"Try a remote that is offline again now."`
	Remove  remoteRemoveCmd  `cmd:"" help:"End the link to a remote and forget it."`
}

type remoteAddCmd struct {
	Yes     bool     `short:"y" help:"Answer yes to every question."`
	Name    string   `arg:"" help:"What you will call it, such as devbox."`
	Command []string `arg:"" complete:":program" help:"What runs a program there, such as ssh devbox, docker exec -i app or wsl."`
}

func (c remoteAddCmd) Run(app App) error {
	remote, err := store.CheckRemote(protocol.Remote{Name: c.Name, Command: c.Command})
	if err != nil {
		return err
	}
	_ = console.Print(i18n.Tf("Trying %s…", remote.Name))
	return app.AddRemote(context.Background(), RemoteAddition{
		Remote: remote, Say: func(line string) { _ = console.Print(line) }, Confirm: console.Confirmer(c.Yes),
		Save: func(remote protocol.Remote) error {
			_, err := app.doSettings(protocol.Command{Op: protocol.OpRemoteAdd, Remote: &remote})
			return err
		},
	})
}

type remoteListCmd struct{ jsonFlag }

func (c remoteListCmd) Run(app App) error {
	reply, err := app.doSettings(protocol.Command{Op: protocol.OpRemoteList})
	if err != nil {
		return err
	}
	if reply.Remotes == nil && !c.JSON {
		return console.Print(i18n.T("No remotes. Add one with `earshot remote add devbox -- ssh devbox`."))
	}
	return printList(reply.Remotes, c.jsonFlag, func(r protocol.Remote) []string {
		return []string{r.Name, shellword.Join(r.Command), r.Standing()}
	})
}

type remoteArg struct {
	Name string `arg:"" complete:":remote" help:"The remote's name."`
}

type remoteConnectCmd struct{ remoteArg }

func (c remoteConnectCmd) Run() error {
	return tell(protocol.Command{Op: protocol.OpRemoteConnect, ID: c.Name})
}

type remoteRemoveCmd struct{ remoteArg }

func (c remoteRemoveCmd) Run(app App) error {
	return printReply(app.doSettings(protocol.Command{Op: protocol.OpRemoteRemove, ID: c.Name}))
}
