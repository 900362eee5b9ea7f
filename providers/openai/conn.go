package openai

import (
	"cmp"
	"time"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/session"
	"earshot/providers/internal/transport"
)

// selfHostedPatience stretches the deadlines of a self-hosted server.
const selfHostedPatience = 4

// conn is one call. The user's side is in utterances.go, the model's in replies.go, and asking for replies in requests.go.
type conn struct {
	*session.Session
	link link
	*provider
	setup   providers.Setup
	log     *transport.Log
	patient bool // the deadlines have been stretched

	inputState
	replyState
	requestState
}

// newConn takes a link whose session is configured. The caller starts receive.
func newConn(link link, p *provider, setup providers.Setup, deadlines transport.Deadlines, log *transport.Log) *conn {
	c := &conn{link: link, provider: p, setup: setup, log: log}
	c.Session = session.New(c, setup.Mode, deadlines)
	c.Speech = speech{c}
	c.detects = p.vendor.detects && setup.Mode == protocol.ModeHold
	if p.vendor.detects || p.vendor.ownRecogniser {
		c.bePatient()
	}
	return c
}

// bePatient is for a server that runs its own models, maybe on a laptop's processor.
func (c *conn) bePatient() {
	if !c.patient {
		c.patient = true
		c.Deadlines.Transcript *= selfHostedPatience
		c.Deadlines.Reply *= selfHostedPatience
	}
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

func (c *conn) receive() { session.Receive(c.Session, c.read, c.handle) }

func (c *conn) read() (*serverEvent, error) { return read(c.link) }

func read(link link) (*serverEvent, error) {
	message, err := link.read()
	if err != nil {
		return nil, explainClose(err)
	}
	return parseEvent(message)
}

func (c *conn) handle(event *serverEvent) error {
	if handle := handlers[event.Type]; handle != nil {
		return c.nameDefault(handle(c, event))
	}
	return nil
}

func (c *conn) send(event clientEvent) { c.Check(c.link.send(event)) }

func (c *conn) bill(used usage) {
	c.Bill(protocol.Usage{InputTokens: int(used.InputTokens), OutputTokens: int(used.OutputTokens), AudioSeconds: used.Seconds + used.Billable})
}

func (c *conn) samplesIn(length time.Duration) int {
	return int(length) * cmp.Or(c.vendor.inputRate, pcmRate) / int(time.Second)
}

func (c *conn) HangUp() { c.link.close() }
