package assistant

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"earshot/agents"
	"earshot/internal/bounded"
	"earshot/internal/loop"
	"earshot/internal/notices"
)

const (
	announceAfterQuiet = 700 * time.Millisecond
	announceSpacing    = 3 * time.Second
	announceLapse      = 15 * time.Second
	announcePoll       = 100 * time.Millisecond

	spokenParts   = 4
	spokenOptions = 8
	spokenLabel   = 120 // characters
	spokenPart    = 300
)

// topic groups announcements: a newer one replaces an unspoken one of its topic.
type topic int

const (
	topicSend topic = iota
	topicPlan
	topicInput
	topicTurn
	topicNote
	topicReading
)

type announcement struct {
	topic topic
	text  string
	at    time.Time
}

type announcer struct {
	pending []announcement
	spoke   time.Time
	timer   loop.Timer
}

// due returns what to say now, as one announcement, and forgets what has waited too long.
func (n *announcer) due(now time.Time, quiet time.Duration) string {
	n.pending = slices.DeleteFunc(n.pending, func(a announcement) bool { return now.Sub(a.at) > announceLapse })
	if len(n.pending) == 0 || quiet < announceAfterQuiet || now.Sub(n.spoke) < announceSpacing {
		return ""
	}
	var texts []string
	for _, a := range n.pending {
		texts = append(texts, strings.TrimSpace(a.text))
	}
	n.pending, n.spoke = nil, now
	return strings.Join(texts, " ")
}

func (a *Assistant) announce(s *session, about topic, text string) {
	if c := a.modelFor(s); c != nil {
		a.unannounce(s, about)
		c.announcer.pending = append(c.announcer.pending, announcement{about, text, time.Now()})
		c.announcer.timer.Set(a.Loop, announcePoll, c.speakWhenQuiet)
	}
}

func (a *Assistant) unannounce(s *session, about topic) {
	if c := a.modelFor(s); c != nil {
		c.announcer.pending = slices.DeleteFunc(c.announcer.pending, func(p announcement) bool { return p.topic == about })
	}
}

func (c *conversation) speakWhenQuiet() {
	if text := c.announcer.due(time.Now(), c.call.Quiet()); text != "" {
		c.call.Announce(text)
	}
	if len(c.announcer.pending) > 0 {
		c.announcer.timer.Set(c.assistant.Loop, announcePoll, c.speakWhenQuiet)
	}
}

func spokenOutcome(s *session, code notices.Code) string {
	if code == notices.Sent {
		return s.info.Agent + " has the request and is working on it."
	}
	return code.English()
}

func spokenQuestion(agent string, question *agents.Question) string {
	text := agent + " asks:"
	for _, part := range question.Parts[:min(len(question.Parts), spokenParts)] {
		text += " " + bounded.Opening(part.Text, spokenPart)
		for i, option := range part.Options[:min(len(part.Options), spokenOptions)] {
			text += fmt.Sprintf(" %d: %s.", i+1, bounded.Opening(option, spokenLabel))
		}
	}
	return text
}
