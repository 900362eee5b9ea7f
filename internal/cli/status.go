package cli

import (
	"context"
	"fmt"
	"strings"

	"earshot/internal/control"
	"earshot/internal/view"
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
	err := control.Watch(ctx, func(snapshot view.Snapshot) error {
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
	// Being stopped is how a watch ends.
	if ctx.Err() != nil {
		err = nil
	}
	return err
}

func currentSnapshot() (view.Snapshot, error) {
	reply, err := control.Do(context.Background(), view.Command{Op: view.OpStatus})
	if err != nil {
		return view.Snapshot{}, err
	}
	if reply.Snapshot == nil {
		return view.Snapshot{}, view.ControlLost.Errorf("a response without a snapshot")
	}
	return *reply.Snapshot, nil
}

var callWords = map[view.CallState]string{
	view.CallPreparing:    view.Mark("preparing"),
	view.CallAcquiringMic: view.Mark("acquiring-mic"),
	view.CallNegotiating:  view.Mark("negotiating"),
	view.CallConnecting:   view.Mark("connecting"),
	view.CallConnected:    view.Mark("connected"),
	view.CallClosing:      view.Mark("closing"),
}

var modeWords = map[view.CallMode]string{view.ModeHold: view.Mark("hold"), view.ModeHandsFree: view.Mark("hands-free")}

var micWords = map[view.MicState]string{
	view.MicFree:        view.Mark("closed"),
	view.MicStandby:     view.Mark("listening for the wake word"),
	view.MicCall:        view.Mark("open for the call"),
	view.MicEnrolment:   view.Mark("open for enrolment"),
	view.MicQuarantined: view.Mark("stuck: it did not confirm that it closed"),
}

var sendWords = map[view.SendState]string{
	view.SendAsking:     view.Mark("waiting for your yes"),
	view.SendAwaiting:   view.Mark("waiting for your last words"),
	view.SendCountdown:  view.Mark("counting down"),
	view.SendQueued:     view.Mark("waiting for the agent to finish"),
	view.SendDelivering: view.Mark("waiting for the agent to confirm"),
}

// describe puts a snapshot into plain words. Further lines of a text are indented, so that none can pass for a field.
func describe(s view.Snapshot) string {
	const labelWidth = 12
	var out strings.Builder
	field := func(label, text string) {
		if text != "" {
			indent := "\n" + strings.Repeat(" ", labelWidth)
			fmt.Fprintf(&out, "%s%s\n", padded(view.Tf("%s:", label), labelWidth), strings.ReplaceAll(harmless(text), "\n", indent))
		}
	}
	field(view.T("Call"), describeCall(s.Call))
	field(view.T("Binding"), s.Call.Binding+when(!s.Live, view.T(" (cloud calls are off)")))
	field(view.T("Microphone"), view.T(micWords[s.Mic]))
	if s.Session == nil {
		field(view.T("Session"), view.T("none; a send copies to the clipboard"))
	} else {
		field(view.T("Session"), view.Tf("%s (%v)", s.Session.Name, describeSession(*s.Session)))
	}
	if s.Plan != nil {
		field(view.T("Plan"), commaList(view.Tf("%d of %d done", s.Plan.Done, s.Plan.Total), s.Plan.Step))
	}
	if s.Question != nil {
		for _, part := range s.Question.Parts {
			field(view.T("Question"), part.Text+" ["+strings.Join(part.Options, " | ")+"]")
		}
	}
	field(view.T("You"), s.Transcript.User)
	field(view.T("Assistant"), s.Transcript.Assistant)
	field(view.T("Draft"), s.Draft.Text+when(s.Draft.Text == "", view.T("(empty)")))
	field(view.T("Undrafted"), s.Draft.Waiting)
	field(view.T("Command"), s.Transcript.Command)
	field(view.T("Send"), commaList(view.T(sendWords[s.Send.State]), when(s.Send.Unconfirmed, view.T("it may have arrived already"))))
	if s.Note != nil {
		field(view.T("Note"), s.Note.Text)
	}
	if s.Notice != nil {
		field(view.T("Notice"), string(s.Notice.Code)+": "+s.Notice.Text)
	}
	keys := s.Hotkeys
	field(view.T("Hotkeys"), commaList(when(keys.Talk != "", view.Tf("talk %s", keys.Talk)),
		when(keys.Call != "", view.Tf("call %s", keys.Call)), when(keys.Send != "", view.Tf("send %s", keys.Send))))
	return out.String()
}

func describeCall(call view.Call) string {
	if call.State == view.CallIdle {
		return view.T("none")
	}
	return commaList(view.T(callWords[call.State]), view.T(modeWords[call.Mode]),
		when(call.VoiceOnly, view.T("voice only")), when(call.HalfDuplex, view.T("half duplex")),
		when(call.Muted, view.T("muted")), when(call.Listening, view.T("listening")),
		when(call.Transcribing, view.T("transcribing")), when(call.Speaking, view.T("speaking")))
}
