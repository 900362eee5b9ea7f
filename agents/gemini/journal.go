package gemini

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"earshot/agents"
	"earshot/agents/internal/proc"
	"earshot/agents/internal/screen"
	"earshot/agents/terminal"
	"earshot/internal/lazy"
)

// tailLength is how much of a transcript's end is read, in bytes.
const tailLength = 256 << 10

// refusal is the last choice of every permission dialog.
var refusal = lazy.Regexp(`^(● )?\d\. No, `)

// Journal is the chat's transcript.
func (Agent) Journal(_ proc.Process, transcript string) string { return transcript }

// Status believes the transcript about an Esc or an error, and the screen about the rest.
func (a Agent) Status(journal string, look func() screen.Screen) terminal.Status {
	status := lastRecord(tail(journal))
	if status.Activity == terminal.Idle {
		return status
	}
	s := look()
	switch box := dialog(s); {
	case a.Composer(journal, s).State == terminal.Working:
		status.Activity = terminal.Busy
	case isQuestion(box):
		status.Activity, status.Asking = terminal.Waiting, true
	case slices.ContainsFunc(box, refusal().MatchString):
		status.Activity = terminal.Waiting
	}
	return status
}

func tail(path string) []byte {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	content, _ := io.ReadAll(io.NewSectionReader(file, max(0, info.Size()-tailLength), tailLength))
	return content
}

// lastRecord tells how the conversation stands. AfterAgent fires for an Esc and an error as for a success,
// and its text is all that was said in the turn, not the last message.
func lastRecord(transcript []byte) terminal.Status {
	for _, line := range slices.Backward(bytes.Split(transcript, []byte("\n"))) {
		var record struct {
			Type      string
			Timestamp time.Time
			Content   json.RawMessage
			ToolCalls []struct{}
		}
		var text string
		if json.Unmarshal(line, &record) != nil {
			continue
		}
		_ = json.Unmarshal(record.Content, &text)
		switch {
		case record.Type == "error":
			return terminal.Status{Activity: terminal.Idle, Since: record.Timestamp, Ending: agents.Event{Kind: agents.TurnFailed, Text: text}}
		case record.Type == "info" && strings.HasPrefix(text, "Request cancelled"):
			return terminal.Status{Activity: terminal.Idle, Since: record.Timestamp, Ending: agents.Event{Kind: agents.TurnInterrupted}}
		case record.Type == "gemini" && len(record.ToolCalls) == 0:
			return terminal.Status{Ending: agents.Event{Text: text}} // tool calls may still be added
		case record.Type == "gemini", record.Type == "user": // which is no sign of work: the CLI adds its own context as the user
			return terminal.Status{}
		}
	}
	return terminal.Status{}
}
