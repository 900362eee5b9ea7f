// Package openailab is the voicelab server for the OpenAI Realtime protocol, in both profiles,
// and for the vendors that imitate it.
package openailab

import (
	"fmt"
	"net/http"
	"strings"

	"earshot/providers"
	"earshot/test/testkit/voicelab"
)

const outputRate = 24000

// flavour is one server's reading of the protocol.
type flavour struct {
	name           string
	path, query    string
	model, profile string // what a binding must say
	modelParameter string
	keyHeader      string // "" for a bearer token
	inputRate      int
	// configure checks the session object of an update, and applies it.
	configure func(*session, []byte) error
	voices    []string // nil for any

	betaNames  bool
	undeployed bool // the recogniser has no deployment, which shows only in a turn
	xai        bool // reports speech within a hold, replies unasked after the transcript, and has shapes of its own
	qwen       bool // takes no text items, truncation or options beyond instructions
	localAI    bool // names its own recogniser, answers a commit unasked, and never repeats an item id
}

var openAIVoices = strings.Fields("marin cedar alloy ash ballad coral echo sage shimmer verse")

var ga = flavour{name: "openai", path: "/v1/realtime", configure: configureGA, voices: openAIVoices}

// GA is OpenAI's own service.
func GA() voicelab.Dialect { return ga.dialect() }

// Compat is the retired beta profile, which other vendors still serve.
func Compat() voicelab.Dialect {
	return flavour{name: "openai-compat", path: "/v1/realtime", profile: "compat-v1", configure: configureCompat, betaNames: true}.dialect()
}

var azure = flavour{name: "azure", path: "/openai/v1/realtime", model: "my-deployment", keyHeader: "api-key", configure: configureGA, voices: openAIVoices}

// Azure is Azure's current route.
func Azure() voicelab.Dialect { return azure.dialect() }

// AzureWithoutRecogniser is a resource in which only the voice model is deployed.
func AzureWithoutRecogniser() voicelab.Dialect {
	f := azure
	f.undeployed = true
	return f.dialect()
}

// XAI is xAI's service.
func XAI() voicelab.Dialect {
	return flavour{name: "xai", path: "/v1/realtime", model: "grok-voice-latest", configure: configureXAI, voices: []string{"eve", "ara", "rex"}, xai: true}.dialect()
}

// Vendors are the imitators, as their documents and other clients describe them.
func Vendors() []voicelab.Dialect {
	return []voicelab.Dialect{
		Azure(), XAI(),
		flavour{name: "azure-preview", path: "/openai/realtime", query: "?api-version=2025-04-01-preview", model: "my-deployment",
			modelParameter: "deployment", keyHeader: "api-key", configure: configureCompat, betaNames: true}.dialect(),
		flavour{name: "qwen", path: "/api-ws/v1/realtime", inputRate: 16000, configure: configureQwen, betaNames: true, qwen: true}.dialect(),
		flavour{name: "localai", path: "/v1/realtime", model: "gpt-realtime", configure: configureGA, voices: []string{}, localAI: true}.dialect(),
	}
}

func (f flavour) dialect() voicelab.Dialect {
	if f.inputRate == 0 {
		f.inputRate = outputRate
	}
	if f.modelParameter == "" {
		f.modelParameter = "model"
	}
	return voicelab.Dialect{
		Name: f.name, InputRate: f.inputRate, OutputRate: outputRate, Exact: true,
		Can: voicelab.Capabilities{
			Tools: true, Context: true, Cancel: true, Tokens: true, CancelledCalls: true,
			TypedTurns: !f.qwen, Truncate: !f.qwen, Hints: !f.qwen,
		},
		Faults: []voicelab.Fault{
			voicelab.BadKey, voicelab.BadKeyAfterUpgrade, voicelab.TooManyRequests,
			voicelab.Malformed, voicelab.Oversized, voicelab.Stall, voicelab.Drop, voicelab.OutOfQuota, voicelab.Expired,
		},
		Mount: func(server *voicelab.Server) (http.Handler, voicelab.Binding) {
			account := providers.Account{Endpoint: "ws" + strings.TrimPrefix(server.URL, "http") + f.path + f.query, Model: f.model, Profile: f.profile}
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { f.serve(server, w, r) }), voicelab.KeyBinding("openai", account)
		},
	}
}

// admit answers a request that must be refused, and reports whether it may go on.
func (f flavour) admit(w http.ResponseWriter, r *http.Request, fault voicelab.Fault) bool {
	authorised := r.Header.Get("Authorization") == "Bearer "+voicelab.Key
	if f.keyHeader != "" {
		authorised = r.Header.Get(f.keyHeader) == voicelab.Key
	}
	status, code := http.StatusNotFound, "unknown_url"
	switch {
	case fault == voicelab.BadKey || !authorised:
		status, code = http.StatusUnauthorized, "invalid_api_key"
	case fault == voicelab.TooManyRequests:
		status, code = http.StatusTooManyRequests, "rate_limit_exceeded"
	case r.URL.Path == f.path:
		return true
	}
	http.Error(w, fmt.Sprintf(`{"error":{"code":%q,"message":%q}}`, code, voicelab.ErrorText), status)
	return false
}

func (f flavour) serve(server *voicelab.Server, w http.ResponseWriter, r *http.Request) {
	fault := server.Admit(r)
	if !f.admit(w, r, fault) {
		return
	}
	socket := server.Upgrade(w, r)
	s := newSession(server, f, socket)
	s.setup.Model = r.URL.Query().Get(f.modelParameter)
	beta := r.Header.Get("OpenAI-Beta") == "realtime=v1"
	s.line.Do(func() {
		switch {
		case fault == voicelab.BadKeyAfterUpgrade:
			s.hangUp("invalid_api_key", 3000)
		case beta && !f.betaNames:
			s.hangUp("beta_api_shape_disabled", 4000)
		case s.setup.Model == "":
			s.refuse("missing_model", "the URL names no %s", f.modelParameter)
		case !beta && f.profile != "":
			s.refuse("invalid_beta", "the OpenAI-Beta header is missing")
		default:
			s.greet()
		}
	})
	socket.Serve(func(message []byte) { s.line.Do(func() { s.receive(message) }) })
	s.line.End()
}
