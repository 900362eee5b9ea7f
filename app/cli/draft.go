package cli

import (
	"fmt"
	"os"
	"strings"

	"earshot/internal/protocol"
)

type draftCmd struct {
	Show     draftShowCmd `cmd:"" help:"Print the draft."`
	Set      draftSetCmd  `cmd:"" verbatim:"" help:"Replace the draft."`
	Undo     plainCmd     `cmd:"" op:"draft.undo" help:"Undo the last change."`
	Clear    plainCmd     `cmd:"" op:"draft.clear" help:"Empty the draft."`
	Send     plainCmd     `cmd:"" op:"draft.send" help:"Send the draft to the focused session."`
	Cancel   plainCmd     `cmd:"" op:"draft.cancel" help:"Cancel a send that has not left yet."`
	AsSaid   plainCmd     `cmd:"" op:"draft.as-said" help:"Put the names that were respelt last back as you said them."`
	Remember plainCmd     `cmd:"" op:"draft.remember" help:"Add the last spoken correction to your replacements."`
	Take     draftTakeCmd `cmd:"" help:"Move another session's draft to the focused one."`
}

type draftShowCmd struct{}

func (draftShowCmd) Run() error {
	snapshot, err := currentSnapshot()
	if err != nil || snapshot.Draft.Text == "" {
		return err
	}
	if isTerminal(os.Stdout) {
		return printText(snapshot.Draft.Text)
	}
	_, err = fmt.Print(snapshot.Draft.Text)
	return err
}

type draftSetCmd struct {
	Text []string `arg:"" help:"The new text, or - to read it from standard input."`
}

func (c draftSetCmd) Run() (err error) {
	text := strings.Join(c.Text, " ")
	if text == "-" {
		if text, err = readInput(); err != nil {
			return err
		}
	}
	return tell(protocol.Command{Op: protocol.OpDraftSet, Text: text})
}

type draftTakeCmd struct{ sessionArg }

func (c draftTakeCmd) Run() error { return tell(protocol.Command{Op: protocol.OpDraftTake, ID: c.ID}) }
