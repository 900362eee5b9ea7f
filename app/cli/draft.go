package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"earshot/app/cli/console"
	"earshot/internal/control"
	"earshot/internal/protocol"
)

type draftCmd struct {
	Show     draftShowCmd    `cmd:"" help:"Print the draft."`
	Set      draftSetCmd     `cmd:"" verbatim:"" help:"Replace the draft."`
	Undo     plainCmd        `cmd:"" op:"draft.undo" help:"Undo the last change."`
	Clear    plainCmd        `cmd:"" op:"draft.clear" help:"Empty the draft."`
	Send     draftSendCmd    `cmd:"" help:"Send the draft to the focused session. It steers a turn that runs."`
	Cancel   draftCancelCmd  `cmd:"" help:"Cancel every send that has not left yet, or one of the queue."`
	Copy     plainCmd        `cmd:"" op:"draft.copy" help:"Put the draft on the clipboard."`
	Type     plainCmd        `cmd:"" op:"draft.type" help:"Type the draft at the cursor, on one line and without Enter."`
	History  draftHistoryCmd `cmd:"" help:"List the last 50 requests that were sent, newest first."`
	Recall   draftRecallCmd  `cmd:"" help:"Add a request that was sent to the draft."`
	AsSaid   plainCmd        `cmd:"" op:"draft.as-said" help:"Put the names that were respelt last back as you said them."`
	Remember plainCmd        `cmd:"" op:"draft.remember" help:"Add the last spoken correction to your replacements."`
	Take     draftTakeCmd    `cmd:"" help:"Move another session's draft to the focused one."`
}

type draftShowCmd struct{}

func (draftShowCmd) Run() error {
	snapshot, err := currentSnapshot()
	if err != nil || snapshot.Draft.Text == "" {
		return err
	}
	if console.IsTerminal(os.Stdout) {
		return console.Print(snapshot.Draft.Text)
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

type draftSendCmd struct {
	Afterwards bool `help:"Queue it until the agent has finished its turn."`
}

func (c draftSendCmd) Run() error {
	return tell(protocol.Command{Op: protocol.OpDraftSend, Afterwards: c.Afterwards})
}

type draftCancelCmd struct {
	ID string `arg:"" optional:"" help:"The queued request, as 'earshot status' numbers it."`
}

func (c draftCancelCmd) Run() error {
	return tell(protocol.Command{Op: protocol.OpDraftCancel, ID: c.ID})
}

type draftHistoryCmd struct{ jsonFlag }

func (c draftHistoryCmd) Run() error {
	reply, err := control.Do(context.Background(), protocol.Command{Op: protocol.OpDraftHistory})
	if err != nil {
		return err
	}
	return printList(reply.History, c.jsonFlag, func(r protocol.SentRequest) []string {
		return []string{r.ID, r.At.Local().Format(time.TimeOnly), r.Session, r.Text}
	})
}

type draftRecallCmd struct {
	ID string `arg:"" optional:"" help:"The request, as 'earshot draft history' numbers it. The default is the last."`
}

func (c draftRecallCmd) Run() error {
	return tell(protocol.Command{Op: protocol.OpDraftRecall, ID: c.ID})
}

type draftTakeCmd struct{ sessionArg }

func (c draftTakeCmd) Run() error { return tell(protocol.Command{Op: protocol.OpDraftTake, ID: c.ID}) }
