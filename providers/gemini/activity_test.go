package gemini

import (
	"testing"
	"testing/synctest"
	"time"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/test/testkit/must"
)

func TestTheEndOfVoiceActivityConfirmsOnlyWordsThatHaveCome(t *testing.T) {
	const said, ended = `{"serverContent":{"inputTranscription":{"text":"send it now"}}}`, `{"voiceActivity":{"type":"ACTIVITY_END"}}`
	sink := conntest.Sink(t)
	for order, want := range map[[2]string]time.Duration{{said, ended}: 150 * time.Millisecond, {ended, said}: 1500 * time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			c := newConn(t.Context(), dialer{}, modelNamed(defaultModel), protocol.ModeHandsFree)
			c.socket = sink
			defer c.Stream.Close()
			c.Post(func() { c.tracker.Sent(words) })
			time.Sleep(time.Second)
			for _, data := range order {
				message, err := parse([]byte(data))
				must.Code(t, err, "")
				must.Code(t, c.Step(func() error { return c.handle(message) }), "")
			}
			began := time.Now()
			for event := range c.Events() {
				if e, _ := event.(providers.Transcript); e.Final {
					must.Equal(t, e, providers.Transcript{Utterance: "speech-1", Text: "send it now", Final: true})
					break
				}
			}
			must.Equal(t, time.Since(began), want)
		})
	}
}
