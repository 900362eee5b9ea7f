package tracker

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"earshot/agents"
	"earshot/agents/acp/internal/wire"
	"earshot/agents/link"
	"earshot/test/testkit/must"
)

// commandLike is how agents recognise a command, written apart from the code that escapes one.
var commandLike = regexp.MustCompile(`^[\s\v\p{Z}\x{FEFF}]*[/$]`)

// A line is the editor's after >, the agent's after <, a draft after !, and an answer to the last question after ?.
func FuzzConversation(f *testing.F) {
	f.Add(`>{"id":1,"method":"session/prompt","params":{"sessionId":"s"}}
<{"method":"session/update","params":{"sessionId":"s","update":{"sessionUpdate":"agent_message_chunk","content":{"text":"a"}}}}
<{"method":"session/update","params":{"sessionId":"s","update":{"sessionUpdate":"plan","entries":[{"status":"pending"}]}}}
<{"id":7,"method":"elicitation/create","params":{"sessionId":"s","requestedSchema":{"properties":{"q":{"enum":["Yes"]}}}}}
?
<{"id":8,"method":"session/request_permission","params":{"sessionId":"s"}}
?
>{"id":8,"result":{}}
<{"id":1,"result":{"stopReason":"end_turn"}}`)
	f.Add(`!/clear
>{"id":2,"method":"session/prompt","params":{"sessionId":"s"}}
>{"method":"session/cancel","params":{"sessionId":"s"}}
>{"id":3,"method":"session/load","params":{"sessionId":"t"}}
<{"id":3,"error":{}}
>{"id":4,"method":"session/close","params":{"sessionId":"s"}}
<{"id":4}`)
	f.Fuzz(func(t *testing.T, script string) {
		b := newBench()
		var toEditor []string
		b.out.Editor = func(line []byte) { toEditor = append(toEditor, string(line)) }
		for line := range strings.Lines(script) {
			text, before := line[1:], len(b.toAgent)
			switch line[0] {
			case '>':
				b.FromEditor([]byte(text))
				if method := wire.Parse([]byte(text)).Method; method != "" && method != wire.Prompt {
					must.Equal(t, b.toAgent[before:], []string{text})
				}
			case '<':
				b.FromAgent([]byte(text))
				must.Equal(t, slices.Contains(toEditor, text), true)
			case '!':
				b.fromTray(link.Request{Op: link.Submit, Text: text})
				for _, sent := range b.toAgent[before:] {
					must.Equal(t, commandLike.MatchString(wire.Parse([]byte(sent)).Params.Prompt[0].Text), false)
				}
			case '?':
				if len(b.events) > 0 {
					last := b.events[len(b.events)-1]
					b.answer(last.Request)
					must.Equal(t, len(b.toAgent) == before || last.Question != nil, true) // never an approval
				}
			}
		}
		for _, events := range b.eventsOf {
			checkTurnsAlternate(t, events)
		}
		b.End()
		must.Equal(t, len(b.live), 0)
	})
}

func checkTurnsAlternate(t *testing.T, events []agents.Event) {
	working := false
	for _, event := range events {
		if event.Kind == agents.TurnStarted || event.Kind.EndsTurn() {
			working = !working
			must.Equal(t, working, event.Kind == agents.TurnStarted)
		}
	}
}
