package openai

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/providers/internal/transport"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openailab"
)

func TestMain(m *testing.M) { conntest.Main(m) }

// Nothing is dialled here. The rows include every binding in docs/voices.md.
func TestBindings(t *testing.T) {
	const openAIURL = "api.openai.com/v1/realtime?model=gpt-realtime-2.1"
	for _, c := range []struct{ endpoint, model, url, keyHeader string }{
		{"", "", "wss://" + openAIURL, "Authorization"},
		{" https://API.openai.com/v1/ ", "", "https://" + openAIURL, "Authorization"},
		{"api.openai.com", "", "wss://" + openAIURL, "Authorization"},
		{"wss://api.openai.com/v1/realtime/?model=m&transcription_model=whisper-1", "", "wss://api.openai.com/v1/realtime?model=m", "Authorization"},
		{"https://acme.openai.azure.com/", "voice", "https://acme.openai.azure.com/openai/v1/realtime?model=voice", "Api-Key"},
		{"https://acme.openai.azure.com/openai/realtime?api-version=2025-04-01-preview", "voice",
			"https://acme.openai.azure.com/openai/realtime?api-version=2025-04-01-preview&deployment=voice", "Api-Key"},
		{"https://api.x.ai", "", "https://api.x.ai/v1/realtime?model=grok-voice-latest", "Authorization"},
		{"https://dashscope-intl.aliyuncs.com", "qwen3-omni-flash-realtime", "https://dashscope-intl.aliyuncs.com/api-ws/v1/realtime?model=qwen3-omni-flash-realtime", "Authorization"},
		{"https://dashscope.aliyuncs.com/compatible-mode/v1", "q", "https://dashscope.aliyuncs.com/api-ws/v1/realtime?model=q", "Authorization"},
		{"localhost:8080", "gpt-realtime", "ws://localhost:8080/v1/realtime?model=gpt-realtime", "Authorization"},
		{"localhost:8765", "", "ws://localhost:8765/v1/realtime?model=gpt-realtime-2.1", "Authorization"},
	} {
		p, err := newProvider(providers.Account{Endpoint: c.endpoint, Model: c.model, Key: " key\n"})
		must.Code(t, err, "")
		must.Equal(t, p.endpoint.String(), c.url)
		must.Equal(t, p.header().Get(c.keyHeader), map[string]string{"Authorization": "Bearer key", "Api-Key": "key"}[c.keyHeader])
	}
}

func TestAnEntraTokenIsABearerToken(t *testing.T) {
	p, err := newProvider(providers.Account{Endpoint: "acme.openai.azure.com", Key: "head.claims.signature"})
	must.Code(t, err, "")
	must.Equal(t, p.header().Get("Authorization"), "Bearer head.claims.signature")
}

func TestAccountsAreCheckedBeforeDialling(t *testing.T) {
	for account, want := range map[providers.Account]notices.Code{
		{}:                                  notices.LiveAuthRequired,
		{Endpoint: "localhost:8080"}:        "",
		{Key: "k", Profile: " Compat-V1 "}:  "",
		{Key: "k", Profile: "beta"}:         notices.LiveProtocolUnsupported,
		{Key: "k", Endpoint: "ws://a.test"}: notices.LiveEndpointInvalid,
	} {
		_, err := New(account)
		must.Code(t, err, want)
	}
}

func TestAGreetingThatNamesNoModelChangesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &script{T: t, incoming: make(chan []byte, 2)}
		s.incoming <- []byte(`{"type":"session.created","session":{}}`)
		s.incoming <- []byte(`{"type":"session.updated","session":{}}`)
		p, err := newProvider(providers.Account{Endpoint: "localhost:8765"})
		must.Code(t, err, "")
		s.ok(p.configure(s, providers.Setup{}, transport.NewLog("script")))
		s.conn = newConn(s, p, providers.Setup{Mode: protocol.ModeHold}, transport.DeadlinesOf(t.Context()), transport.NewLog("script"))
		defer s.conn.Close()
		s.talk("first")
		s.ok(s.conn.EndHold())
		s.expectSent("session.update", "1s", commit)
	})
}

func TestOnlyADefaultModelIsNamedWhenItIsRefused(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"error":{"code":"DeploymentNotFound"}}`, http.StatusNotFound)
	}))
	defer server.Close()
	for model, detail := range map[string]string{"": defaultModel + ", which is Earshot's default", "pasted-key": "HTTP 404"} {
		provider, err := New(providers.Account{Endpoint: server.URL, Model: model})
		must.Code(t, err, "")
		_, err = provider.Dial(t.Context(), providers.Setup{})
		must.Code(t, err, notices.LiveModelRefused)
		must.Equal(t, notices.AsError(err).Detail, detail)
	}
}

func TestAMistakenBindingIsExplained(t *testing.T) {
	for name, mistake := range map[string]func(*providers.Account){
		"the beta profile": func(a *providers.Account) { a.Profile = profileCompat },
		"an unknown voice": func(a *providers.Account) { a.Voice = "Puck" },
		"another path":     func(a *providers.Account) { a.Endpoint += "/chat" },
	} {
		t.Run(name, func(t *testing.T) {
			account := voicelab.Start(t, openailab.GA()).Binding.Account
			mistake(&account)
			provider, err := New(account)
			must.Code(t, err, "")
			_, err = provider.Dial(t.Context(), providers.Setup{})
			must.Code(t, err, notices.LiveProtocolUnsupported)
		})
	}
}

func TestEachRecogniserGetsItsOwnFields(t *testing.T) {
	const traditional, listed = "以下是繁體中文的談話。", "Vocabulary: bbolt, List<T>"
	for _, c := range []struct {
		language string
		want     transcription
	}{
		{"auto", transcription{Model: defaultTranscriber, Languages: []string{}, Keywords: []string{"bbolt"}}},
		{"zh-Hant", transcription{Model: "eu-gpt-live-transcribe", Languages: []string{"zh"}, Keywords: []string{"bbolt"}, Prompt: traditional}},
		{"zh-Hant", transcription{Model: "gpt-realtime-whisper", Language: "zh"}},
		{"zh-Hant", transcription{Model: "whisper-1", Language: "zh", Prompt: traditional + listed}},
		{"de", transcription{Language: "de", Prompt: listed}},
	} {
		setup := providers.Setup{Language: c.language, Vocabulary: []string{"bbolt", "List<T>"}}
		must.Equal(t, settings{Setup: setup, transcriber: c.want.Model}.transcription(), c.want)
	}
}
