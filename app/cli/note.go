package cli

import (
	"context"

	"earshot/app/cli/console"
	"earshot/internal/control"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

type noteCmd struct {
	Show    noteShowCmd `cmd:"" help:"Print the proposed note."`
	Accept  plainCmd    `cmd:"" op:"note.accept" help:"Write it to the notes folder."`
	Discard plainCmd    `cmd:"" op:"note.discard" help:"Forget it."`
}

type noteShowCmd struct{}

func (noteShowCmd) Run() error {
	reply, err := control.Do(context.Background(), protocol.Command{Op: protocol.OpStatus})
	if err != nil {
		return err
	}
	if reply.Snapshot.Note == nil {
		return notices.NoteNone.Err()
	}
	return console.Print(reply.Snapshot.Note.Text)
}
