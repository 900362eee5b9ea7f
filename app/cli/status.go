package cli

import (
	"context"
	"fmt"
	"strings"

	"earshot/app/cli/console"
	"earshot/internal/control"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

type statusCmd struct{ jsonFlag }

func (c statusCmd) Run() error {
	snapshot, err := currentSnapshot()
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(snapshot)
	}
	_, err = fmt.Print(describe(snapshot))
	return err
}

type watchCmd struct{ jsonFlag }

func (c watchCmd) Run() error {
	ctx, stop := untilSignal()
	defer stop()
	var last string
	err := control.Watch(ctx, func(snapshot protocol.Snapshot) error {
		if c.JSON {
			return printJSON(snapshot)
		}
		text := describe(snapshot)
		if text == last {
			return nil
		}
		last = text
		_, err := fmt.Println(text)
		return err
	})
	// A signal is the normal end of a watch, not a failure.
	if ctx.Err() != nil {
		err = nil
	}
	return err
}

func currentSnapshot() (protocol.Snapshot, error) {
	reply, err := control.Do(context.Background(), protocol.Command{Op: protocol.OpStatus})
	if err != nil {
		return protocol.Snapshot{}, err
	}
	if reply.Snapshot == nil {
		return protocol.Snapshot{}, notices.ControlLost.Errorf("a response without a snapshot")
	}
	return *reply.Snapshot, nil
}

var callWords = map[protocol.CallState]string{
	protocol.CallPreparing:    i18n.Mark("preparing"),
	protocol.CallAcquiringMic: i18n.Mark("acquiring-mic"),
	protocol.CallNegotiating:  i18n.Mark("negotiating"),
	protocol.CallConnecting:   i18n.Mark("connecting"),
	protocol.CallConnected:    i18n.Mark("connected"),
	protocol.CallClosing:      i18n.Mark("closing"),
}

var modeWords = map[protocol.CallMode]string{protocol.ModeHold: i18n.Mark("hold"), protocol.ModeHandsFree: i18n.Mark("hands-free")}

var micWords = map[protocol.MicState]string{
	protocol.MicFree:        i18n.Mark("closed"),
	protocol.MicStandby:     i18n.Mark("listening for the wake word"),
	protocol.MicCall:        i18n.Mark("open for the call"),
	protocol.MicKey:         i18n.Mark("open while the talk key is down"),
	protocol.MicEnrolment:   i18n.Mark("open for enrolment"),
	protocol.MicQuarantined: i18n.Mark("stuck: it did not confirm that it closed"),
}

var sendWords = map[protocol.SendState]string{
	protocol.SendAsking:     i18n.Mark("waiting for your yes"),
	protocol.SendAwaiting:   i18n.Mark("waiting for your last words"),
	protocol.SendCountdown:  i18n.Mark("counting down"),
	protocol.SendQueued:     i18n.Mark("waiting for the agent to finish"),
	protocol.SendDelivering: i18n.Mark("waiting for the agent to confirm"),
}

// describe puts a snapshot into plain words. Further lines of a text are indented, so that none can pass for a field.
func describe(s protocol.Snapshot) string {
	const labelWidth = 12
	var out strings.Builder
	field := func(label, text string) {
		if text != "" {
			indent := "\n" + strings.Repeat(" ", labelWidth)
			fmt.Fprintf(&out, "%s%s\n", padded(i18n.Tf("%s:", label), labelWidth), strings.ReplaceAll(console.Harmless(text), "\n", indent))
		}
	}
	field(i18n.T("Call"), describeCall(s.Call))
	field(i18n.T("Binding"), s.Call.Binding+when(!s.Live, i18n.T(" (cloud calls are off)")))
	field(i18n.T("Talk key"), when(s.Call.Latched, i18n.T("latched; tap it to stop")))
	field(i18n.T("Microphone"), i18n.T(micWords[s.Mic]))
	if s.Session == nil {
		field(i18n.T("Session"), i18n.T("none; a send copies to the clipboard"))
	} else {
		field(i18n.T("Session"), i18n.Tf("%s (%v)", s.Session.Name, describeSession(*s.Session)))
	}
	for _, remote := range s.Remotes {
		field(i18n.T("Remote"), i18n.Tf("%s: %s", remote.Name, remote.Standing()))
	}
	if s.Plan != nil {
		field(i18n.T("Plan"), commaList(i18n.Tf("%d of %d done", s.Plan.Done, s.Plan.Total), s.Plan.Step))
	}
	if s.Question != nil {
		for _, part := range s.Question.Parts {
			field(i18n.T("Question"), describePart(part))
		}
	}
	field(i18n.T("You"), s.Transcript.User)
	field(i18n.T("Assistant"), s.Transcript.Assistant)
	field(i18n.T("Draft"), s.Draft.Text+when(s.Draft.Text == "", i18n.T("(empty)")))
	field(i18n.T("Undrafted"), s.Draft.Waiting)
	field(i18n.T("Command"), s.Transcript.Command)
	field(i18n.T("Send"), commaList(i18n.T(sendWords[s.Send.State]), when(s.Send.Unconfirmed, i18n.T("it may have arrived already"))))
	if s.Send.State != protocol.SendQueued && s.Send.Text != s.Draft.Text {
		field(i18n.T("To send"), s.Send.Text)
	}
	for _, queued := range s.Queue {
		field(i18n.Tf("Queued %s", queued.ID), queued.Text)
	}
	if s.Note != nil {
		field(i18n.T("Note"), s.Note.Text)
	}
	if s.Notice != nil {
		field(i18n.T("Notice"), string(s.Notice.Code)+": "+s.Notice.Text)
	}
	keys := s.Hotkeys
	field(i18n.T("Hotkeys"), commaList(when(keys.Talk != "", i18n.Tf("talk %s", keys.Talk)),
		when(keys.Call != "", i18n.Tf("call %s", keys.Call)), when(keys.Send != "", i18n.Tf("send %s", keys.Send))))
	return out.String()
}

func describePart(part protocol.QuestionPart) string {
	text := part.Text + when(len(part.Options) > 0, " ["+strings.Join(part.Options, " | ")+"]")
	for i, description := range part.Descriptions[:min(len(part.Descriptions), len(part.Options))] {
		text += when(description != "", "\n"+part.Options[i]+": "+description)
	}
	return text
}

func describeCall(call protocol.Call) string {
	if call.State == protocol.CallIdle {
		return i18n.T("none")
	}
	return commaList(i18n.T(callWords[call.State]), i18n.T(modeWords[call.Mode]),
		when(call.VoiceOnly, i18n.T("voice only")), when(call.HalfDuplex, i18n.T("half duplex")),
		when(call.Muted, i18n.T("muted")), when(call.Listening, i18n.T("listening")),
		when(call.Transcribing, i18n.T("transcribing")), when(call.Speaking, i18n.T("speaking")))
}
