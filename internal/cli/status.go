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

var micWords = map[view.MicState]string{
	view.MicFree:        "closed",
	view.MicStandby:     "listening for the wake word",
	view.MicCall:        "open for the call",
	view.MicEnrolment:   "open for enrolment",
	view.MicQuarantined: "stuck: it did not confirm that it closed",
}

var sendWords = map[view.SendState]string{
	view.SendAsking:     "waiting for your yes",
	view.SendCountdown:  "counting down",
	view.SendQueued:     "waiting for the agent to finish",
	view.SendDelivering: "waiting for the agent to confirm",
}

// describe puts a snapshot into plain words. Further lines of a text are indented, so that none can pass for a field.
func describe(s view.Snapshot) string {
	const labelWidth = 12
	var out strings.Builder
	field := func(label, text string) {
		if text != "" {
			indent := "\n" + strings.Repeat(" ", labelWidth)
			fmt.Fprintf(&out, "%-*s%s\n", labelWidth, label+":", strings.ReplaceAll(harmless(text), "\n", indent))
		}
	}
	field("Call", describeCall(s.Call))
	field("Binding", s.Call.Binding+when(!s.Live, " (cloud calls are off)"))
	field("Microphone", micWords[s.Mic])
	if s.Session == nil {
		field("Session", "none; a send copies to the clipboard")
	} else {
		field("Session", s.Session.Name+" ("+describeSession(*s.Session)+")")
	}
	if s.Plan != nil {
		field("Plan", commaList(fmt.Sprintf("%d of %d done", s.Plan.Done, s.Plan.Total), s.Plan.Step))
	}
	if s.Question != nil {
		for _, part := range s.Question.Parts {
			field("Question", part.Text+" ["+strings.Join(part.Options, " | ")+"]")
		}
	}
	field("You", s.Transcript.User)
	field("Assistant", s.Transcript.Assistant)
	field("Draft", s.Draft.Text+when(s.Draft.Text == "", "(empty)"))
	field("Send", sendWords[s.Send.State])
	if s.Note != nil {
		field("Note", s.Note.Text)
	}
	if s.Notice != nil {
		field("Notice", string(s.Notice.Code)+": "+s.Notice.Text)
	}
	keys := s.Hotkeys
	field("Hotkeys", commaList(when(keys.Talk != "", "talk "+keys.Talk), when(keys.Call != "", "call "+keys.Call), when(keys.Send != "", "send "+keys.Send)))
	return out.String()
}

func describeCall(call view.Call) string {
	if call.State == view.CallIdle {
		return "none"
	}
	return commaList(string(call.State), string(call.Mode), when(call.VoiceOnly, "voice only"), when(call.HalfDuplex, "half duplex"),
		when(call.Muted, "muted"), when(call.Listening, "listening"), when(call.Transcribing, "transcribing"), when(call.Speaking, "speaking"))
}
