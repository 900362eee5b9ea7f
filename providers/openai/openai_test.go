package openai

import (
	"testing"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/internal/conntest"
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

func TestTheGreetingRevealsTheServer(t *testing.T) {
	for session, want := range map[string]vendor{
		`{"model":"m","audio":{"input":{"transcription":null}}}`:                unlisted,
		`{"model":"m","audio":{"input":{"transcription":{"model":"whisper"}}}}`: localAI,
		`{"model":null,"audio":{"input":{"transcription":null}}}`:               speechToSpeech,
	} {
		greeting, err := parseEvent([]byte(`{"type":"session.created","session":` + session + `}`))
		must.Code(t, err, "")
		must.Equal(t, unlisted.refine(greeting), want)
		must.Equal(t, openAI.refine(greeting), openAI)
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

func TestHints(t *testing.T) {
	for language, want := range map[string]transcription{
		"auto":    {Prompt: "Vocabulary: bbolt, pion"},
		"de":      {Language: "de", Prompt: "Vocabulary: bbolt, pion"},
		"zh-Hant": {Language: "zh", Prompt: "以下是繁體中文的談話。Vocabulary: bbolt, pion"},
	} {
		must.Equal(t, settings{Setup: providers.Setup{Language: language, Vocabulary: []string{"bbolt", "pion"}}}.transcription(), want)
	}
}
