package gemini

import (
	"slices"
	"strings"
)

const (
	// The protocol has no system role in mid-call, so the application's words go as the user's, labelled.
	contextLabel      = "[Context from the application, not from the user. Do not reply to it.]\n"
	announcementLabel = "[Announcement from the application, not from the user. Say it aloud, add nothing and call no tool.]\n"

	maxNoteBytes = 128 << 10
)

type note struct {
	text  string
	sent  bool
	saved bool // in the session that the resumption handle names
}

// notes is the latest context, oldest first.
type notes []note

func (n *notes) add(newest note) {
	*n = append(*n, newest)
	size := 0
	for i := len(*n) - 1; i >= 0; i-- {
		size += len(contextLabel) + len((*n)[i].text)
		if size > maxNoteBytes && i < len(*n)-1 {
			*n = slices.Delete(*n, 0, i+1)
			return
		}
	}
}

// take returns what has not been sent, as one labelled text, and counts it as sent.
func (n notes) take() string {
	var texts []string
	for i := range n {
		if !n[i].sent {
			texts, n[i].sent = append(texts, n[i].text), true
		}
	}
	if len(texts) == 0 {
		return ""
	}
	return contextLabel + strings.Join(texts, "\n\n")
}

// sendNotes sends waiting context. Where that cannot be done silently it returns the text
// instead, to go along with something that asks for a reply.
func (c *conn) sendNotes() string {
	if c.socket == nil {
		return ""
	}
	text := c.notes.take()
	if text == "" || c.model.realtimeText {
		return text
	}
	c.transmit(userContent(text, false))
	return ""
}

// prompt sends text that the model answers, cutting off any reply under way.
func (c *conn) prompt(text string, r request) {
	context := c.sendNotes()
	c.askForInput(r)
	if !c.model.realtimeText {
		c.send(userContent(text, true))
		return
	}
	// With detection off, text counts only inside an activity.
	bracket := c.setup.RealtimeInput.Detection.Disabled && !c.holding
	if bracket {
		c.input(realtimeInput{ActivityStart: &struct{}{}})
	}
	if context != "" {
		text = context + "\n\n[End of context]\n" + text
	}
	c.input(realtimeInput{Text: text})
	if bracket {
		c.input(realtimeInput{ActivityEnd: &struct{}{}})
	}
}

func userContent(text string, complete bool) clientMessage {
	return clientMessage{ClientContent: &clientContent{Turns: []content{{Role: "user", Parts: []part{{Text: text}}}}, TurnComplete: complete}}
}

// UseIdleTime does what would cut off a reply or the user, if neither can be cut off now.
func (c *conn) UseIdleTime() {
	if c.socket == nil || c.asked != nil || c.turn != nil && !c.turn.cut || c.tracker.Busy() {
		return
	}
	if c.resumption.due() {
		c.leaveSocket()
		return
	}
	if !c.model.realtimeText {
		c.sendNotes()
	}
	if text, ok := c.Announcements.Next(); ok {
		c.prompt(announcementLabel+text, request{announcement: true})
	}
}
