package gemini

import (
	"testing"
	"time"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/geminilab"
)

func TestMain(m *testing.M) { conntest.Main(m) }

type (
	labSession = geminilab.Session
	object     = map[string]any
)

var (
	words = voicelab.Tone(inputRate, 400*time.Millisecond)
	pause = voicelab.Silence(inputRate, 800*time.Millisecond)
	blip  = voicelab.Tone(outputRate, 20*time.Millisecond)
	tools = []providers.Tool{{Name: "submit"}}
)

type rig struct{ *conntest.Rig }

func dial(t *testing.T, mode protocol.CallMode) rig { return dialModel(t, mode, "") }

func dialModel(t *testing.T, mode protocol.CallMode, model string) rig {
	t.Parallel()
	server := voicelab.Start(t, geminilab.Dialect())
	return rig{conntest.Dial(t, server, providerFor(t, server, model), providers.Setup{Mode: mode, Instructions: "Be brief.", Tools: tools})}
}

func providerFor(t *testing.T, server *voicelab.Server, model string) providers.Provider {
	account := server.Binding.Account
	account.Model = model
	provider, err := New(account)
	must.Code(t, err, "")
	return provider
}

func (r rig) play(move func(*labSession)) {
	r.Call.Peer(func(p voicelab.Peer) { move(p.(*labSession)) })
}

func (r rig) content(body object) {
	r.play(func(s *labSession) { s.Send(object{"serverContent": body}) })
}

// catchUp returns once the adapter has handled all that the server has sent.
func (r rig) catchUp() {
	r.Helper()
	r.play(func(s *labSession) { s.Send(object{"usageMetadata": object{"promptTokenCount": 1}}) })
	conntest.Next[providers.Usage](r.Rig)
}

func (r rig) offerHandle() (handle string) {
	r.Helper()
	r.play(func(s *labSession) { handle = s.OfferHandle() })
	r.catchUp()
	return handle
}

func (r rig) awaitConnections(count int) {
	r.Helper()
	r.Eventually("a new connection", func() (made bool) {
		r.play(func(s *labSession) { made = s.Connections >= count })
		return made
	})
}

// recognise gives words for the speech under way, and waits until they have been reported.
func (r rig) recognise(text string) {
	r.Helper()
	r.content(object{"inputTranscription": object{"text": text}})
	r.catchUp()
}

// callTool has a hold answered by a call, and returns its id.
func (r rig) callTool() string {
	r.Helper()
	r.Hold("first", words)
	r.Call.NextTurn().Transcribe("send it")
	id := r.Call.CallTool("submit", "{}")
	conntest.Next[providers.ToolCalls](r.Rig)
	return id
}

// sure and unsure are endings of the hold "first".
func sure(text string) providers.Transcript {
	return providers.Transcript{Utterance: "first", Text: text, Final: true}
}

func unsure(text string) providers.Transcript {
	return providers.Transcript{Utterance: "first", Text: text, Final: true, Unsure: true}
}
