package openai

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"earshot/internal/bounded"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/transport"
)

// selfHostedPatience stretches the deadlines of a self-hosted server.
const selfHostedPatience = 4

// conn is one call. The caller's methods, the server's events and timers each take a step under mu.
// The user's side is in utterances.go, the model's in replies.go, and asking for replies in requests.go.
type conn struct {
	link      link
	vendor    vendor
	setup     providers.Setup
	deadlines transport.Deadlines
	log       *transport.Log
	stream    *transport.Stream

	mu sync.Mutex
	inputState
	replyState
	requestState
	total protocol.Usage
}

// newConn takes a link whose session is configured. The caller starts receive.
func newConn(link link, v vendor, setup providers.Setup, deadlines transport.Deadlines, log *transport.Log) *conn {
	c := &conn{link: link, vendor: v, setup: setup, deadlines: deadlines, log: log, stream: transport.NewStream()}
	if v.selfHosted {
		c.deadlines.Transcript *= selfHostedPatience
		c.deadlines.Reply *= selfHostedPatience
	}
	c.detectsAnyway = v.alwaysDetects && setup.Mode == protocol.ModeHold
	return c
}

const transcriptEvent = "conversation.item.input_audio_transcription."

// handlers lists the events that matter, by their GA names.
var handlers = map[string]func(*conn, *serverEvent) error{
	"error":                                  (*conn).onError,
	"input_audio_buffer.speech_started":      (*conn).onSpeechStarted,
	"input_audio_buffer.speech_stopped":      (*conn).onSpeechStopped,
	"input_audio_buffer.committed":           (*conn).onCommitted,
	transcriptEvent + "delta":                (*conn).onTranscript,
	transcriptEvent + "updated":              (*conn).onTranscript,
	transcriptEvent + "completed":            (*conn).onTranscript,
	transcriptEvent + "failed":               (*conn).onTranscript,
	"response.created":                       (*conn).onResponseCreated,
	"response.output_audio.delta":            (*conn).onAudio,
	"response.output_audio_transcript.delta": (*conn).onText,
	"response.output_audio_transcript.done":  (*conn).onText,
	"response.output_text.delta":             (*conn).onText,
	"response.output_text.done":              (*conn).onText,
	"response.function_call_arguments.done":  (*conn).onCall,
	"response.output_item.done":              (*conn).onCall,
	"response.done":                          (*conn).onResponseDone,
}

func (c *conn) receive() {
	defer c.link.close()
	for c.stream.Wait() {
		if message, err := c.link.read(); err != nil {
			_ = c.step(func() error { return explainClose(err) })
		} else {
			c.take(message)
		}
	}
}

func (c *conn) take(message []byte) {
	if event, err := parseEvent(message); err != nil {
		_ = c.step(func() error { return err })
	} else if handle := handlers[event.Type]; handle != nil {
		_ = c.step(func() error { return handle(c, event) })
	}
}

// step changes the state, then asks for a reply if one is due. An error ends the call.
func (c *conn) step(change func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.stream.Err(); err != nil {
		return err
	}
	if err := change(); err != nil {
		c.fail(err)
	} else {
		c.askIfDue()
	}
	return c.stream.Err()
}

// fail ends the call, after reporting the words heard so far.
func (c *conn) fail(err error) {
	for len(c.utterances) > 0 {
		c.giveUp(c.utterances[0])
	}
	c.stream.Fail(err)
}

// check ends the call if a write failed, so that a step need not test each of its writes.
func (c *conn) check(err error) {
	if err != nil {
		c.fail(err)
	}
}

func (c *conn) send(event clientEvent) { c.check(c.link.send(event)) }

// Post runs a timer's task as a step.
func (c *conn) Post(task func()) {
	_ = c.step(func() error {
		task()
		return nil
	})
}

// recent remembers the latest ids, so that a late or repeated event is known as one.
type recent []string

func (r *recent) add(id string) { *r = bounded.Append(*r, id, 512) }

func (r *recent) has(id string) bool { return id != "" && slices.Contains(*r, id) }

func (c *conn) bill(used usage) {
	if used != (usage{}) {
		c.total.InputTokens += int(used.InputTokens)
		c.total.OutputTokens += int(used.OutputTokens)
		c.total.AudioSeconds += used.Seconds
		c.stream.Emit(providers.Usage{Total: c.total})
	}
}

func (c *conn) samplesIn(length time.Duration) int {
	return int(length) * cmp.Or(c.vendor.inputRate, pcmRate) / int(time.Second)
}

func (c *conn) Events() <-chan providers.Event { return c.stream.Events() }

func (c *conn) Close() error {
	c.stream.Close()
	c.link.close()
	return nil
}
