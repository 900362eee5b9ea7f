package chatlab

import (
	"context"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech"
	"earshot/test/testkit/voicelab"
)

// ears is a recogniser whose transcripts the test gives. The methods that dictation ignores are left out.
type ears struct {
	*lab
	providers.Conn
}

func (ears) Traits() providers.Traits { return providers.Traits{InputRate: speech.Rate} }

func (e ears) Dial(_ context.Context, setup providers.Setup) (providers.Conn, error) {
	e.line.Do(func() { e.line.Ready(voicelab.Setup{DetectTurns: setup.Mode == protocol.ModeHandsFree}) })
	return e, nil
}

func (e ears) do(step func()) error {
	e.line.Do(func() {
		if !e.line.Record.Ended {
			step()
		}
	})
	return nil
}

func (e ears) Events() <-chan providers.Event { return e.events }
func (e ears) BeginHold(id string) error      { return e.do(func() { e.hold = id }) }
func (e ears) SendAudio(pcm []int16) error    { return e.do(func() { e.line.Hear(pcm) }) }

func (e ears) EndHold() error {
	return e.do(func() {
		if voicelab.RMS(e.line.Uncommitted()) > 0 {
			e.utterances.Store(e.line.Commit(), e.hold)
			return
		}
		e.line.Discard()
		e.events <- providers.Transcript{Utterance: e.hold, Final: true}
	})
}

func (e ears) SetMuted(muted bool) error {
	return e.do(func() {
		if muted && e.line.Speaking() != "" {
			e.SpeechStopped(e.line.Commit())
		}
	})
}

func (e ears) Close() error {
	return e.do(func() {
		e.line.Record.Ended = true
		e.events <- providers.Closed{}
		close(e.events)
	})
}

func (l *lab) SpeechStarted(turn string) { l.events <- providers.SpeechStarted{Utterance: turn} }
func (l *lab) SpeechStopped(turn string) { l.events <- providers.SpeechStopped{Utterance: turn} }

func (l *lab) Transcribe(turn, text string, stage voicelab.Stage) {
	utterance, _ := l.utterances.LoadOrStore(turn, turn)
	l.events <- providers.Transcript{Utterance: utterance.(string), Text: text, Final: stage != voicelab.Interim, Unsure: stage == voicelab.Failed}
}
