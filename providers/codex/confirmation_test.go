package codex

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/providers/internal/rtc"
	"earshot/providers/internal/transport"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
)

// offline is a call with no connection, for a synctest bubble.
func offline(t *testing.T, mode protocol.CallMode) *conn {
	return newConn(mode, transport.DeadlinesOf(t.Context()))
}

// play runs a script. A step is an event of the server's, the talk key, or a length of speech or of waiting.
func play(t *testing.T, c *conn, script string) {
	for step := range strings.SplitSeq(script, "|") {
		verb, text, _ := strings.Cut(step, ":")
		length, _ := time.ParseDuration(text)
		var event serverEvent
		switch verb {
		case "down":
			must.Code(t, c.BeginHold(text), "")
		case "up":
			must.Code(t, c.EndHold(), "")
			c.Post(c.tracker.Ended)
		case "speak":
			for frame := range slices.Chunk(voicelab.Tone(rtc.Rate, length), rtc.Rate/50) {
				c.Post(func() { c.tracker.Sent(frame) })
				time.Sleep(20 * time.Millisecond)
			}
		case "wait":
			time.Sleep(length)
		case "words":
			event.Type, event.Item.Text = userWords, text
		case "done":
			event.Type, event.Turn.Role, event.Turn.Transcript = turnDone, "user", text
		case "task":
			event.Type, event.Item.ID, event.Item.Target, event.Item.Content = delegated, "item", "client", []textPart{{"input_text", text}}
		default:
			t.Fatalf("unknown step %q", step)
		}
		must.Code(t, c.Step(func() error { return c.handle(event) }), "")
	}
}

func TestWhenATranscriptIsSure(t *testing.T) {
	const command = "speak:400ms|words: send|words: it|"
	for name, c := range map[string]struct{ script, want string }{
		"closed by the service":        {command + "done: Send it.", "send it"},
		"repeated by a delegation":     {command + "task:Send it.|wait:100ms|words:.", "send it."},
		"delegated before its words":   {"speak:400ms|task:发送|words:发|wait:400ms|words:送", "发送"},
		"only in turn.done":            {"speak:400ms|done: send it", "send it"},
		"never closed":                 {command + "wait:1s", "send it?"},
		"delegated in other words":     {command + "task:Submit the draft.", "send it?"},
		"delegated with no text":       {command + "task:", "send it?"},
		"closed in other words":        {command + "done:sand eel", "send it?"},
		"closed with more words":       {command + "done: send it to the logger", "send it to the logger"},
		"more words after delegating":  {command + "task:send it|wait:500ms|words: to the logger", "send it to the logger?"},
		"more sound, and no words":     {command + "done:send it|speak:600ms", "send it?"},
		"closed late, after more":      {command + "words: to the logger|done:send it|wait:1s", "send it to the logger?"},
		"closed in two turns":          {command + "words: to the logger|done:send it|done:to the logger", "send it to the logger"},
		"closed after it was reported": {command + "task:send it|wait:6s|done:send it", "send it"},
	} {
		for _, mode := range []protocol.CallMode{protocol.ModeHold, protocol.ModeHandsFree} {
			t.Run(fmt.Sprint(name, "/", mode), func(t *testing.T) {
				script := c.script
				if mode == protocol.ModeHold {
					script = "down:hold|" + strings.Replace(script, "speak:400ms", "speak:400ms|up", 1)
				}
				must.Equal(t, finals(t, mode, script), []string{c.want})
			})
		}
	}
}

func TestALateTurnDoesNotCutOrConfirmTheNextHold(t *testing.T) {
	const first = "down:a|speak:400ms|up|words: send it|task:send it|wait:6s|down:b|speak:400ms|up|"
	must.Equal(t, finals(t, protocol.ModeHold, first+"words: send it|done:send it"), []string{"send it", "send it?"})
	must.Equal(t, finals(t, protocol.ModeHold, first+"done:send it"), []string{"send it", "?"})
	must.Equal(t, finals(t, protocol.ModeHold, first+"done:send it|words: fix it|done:fix it"), []string{"send it", "fix it"})
}

// finals returns the final transcripts that a script leads to. An unsure one ends in a question mark.
func finals(t *testing.T, mode protocol.CallMode, script string) (texts []string) {
	synctest.Test(t, func(t *testing.T) {
		c := offline(t, mode)
		play(t, c, script+"|wait:1m")
		c.Stream.Fail(transport.Malformed())
		for event := range c.Events() {
			if e, ok := event.(providers.Transcript); ok && e.Final {
				texts = append(texts, e.Text+map[bool]string{true: "?"}[e.Unsure])
			}
		}
	})
	return texts
}

// FuzzEvents reads its input as messages, one a line, with speech on the track at each empty line.
func FuzzEvents(f *testing.F) {
	f.Add(`{"type":"input_transcript.added","item":{"text":" send"}}
{"type":"delegation.created","item":{"id":"d","target":"client","content":[{"type":"input_text","text":"send"}]}}

{"type":"output_transcript.added","text":"好"}
{"type":"turn.created","turn":{"id":"b","role":"assistant"}}
{"type":"turn.done","turn":{"id":"a","role":"user","transcript":" send it"}}
{"type":"output_audio_buffer.cleared"}
{"type":"turn.done","turn":{"id":"b","role":"assistant"}}
{"type":"error","error":{"status":401}}`)
	f.Fuzz(func(t *testing.T, input string) {
		synctest.Test(t, func(t *testing.T) {
			c := offline(t, protocol.ModeHandsFree)
			for line := range strings.SplitSeq(input, "\n") {
				if line == "" {
					c.onSpeech(make([]int16, 1))
				} else if event, err := parse([]byte(line)); err != nil {
					must.Code(t, err, notices.LiveProtocolUnsupported)
				} else {
					_ = fatal(event.Error)
					must.Code(t, c.Step(func() error { return c.handle(event) }), "")
				}
				time.Sleep(150 * time.Millisecond)
			}
			c.Fail(transport.Malformed())
			conntest.Drain(t, c.Events())
		})
	})
}
