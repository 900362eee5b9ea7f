// Package doubaolab is the voicelab server for Doubao Duplex.
//
// As the real service does, it drops the connection on an unknown event, on audio that is not paced and
// on a gap that no mute event declared. Where the real one would ignore a mistake, it fails the test.
//
// Volcengine's SDKs do not mention this endpoint, so the server follows two third-party clients: the schemas of
// volcengine-audio 0.3.0, which once accepted every kind of event here, and the documents of GizClaw/doubao-speech-go.
// Its tolerances and the wording of its errors are guesses.
package doubaolab

import (
	"net/http"
	"strings"

	"earshot/providers"
	"earshot/test/testkit/voicelab"
)

const (
	path       = "/api/v3/duplex/realtime/dialogue"
	inputRate  = 16000
	outputRate = 24000
)

// Dialect is the service as other clients describe it.
func Dialect() voicelab.Dialect { return dialect(true) }

// WithoutHotwords is a service that refuses a session with hotwords.
func WithoutHotwords() voicelab.Dialect { return dialect(false) }

func dialect(hotwords bool) voicelab.Dialect {
	return voicelab.Dialect{
		Name: "doubao", InputRate: inputRate, OutputRate: outputRate,
		// The vocabulary reaches Setup.Hints, but the protocol has no place for the language.
		Can: voicelab.Capabilities{Tools: true, Context: true, Cancel: true, Tokens: true},
		Faults: []voicelab.Fault{
			voicelab.BadKey, voicelab.BadKeyAfterUpgrade, voicelab.TooManyRequests,
			voicelab.Malformed, voicelab.Oversized, voicelab.Stall, voicelab.Drop, voicelab.OutOfQuota,
		},
		Mount: func(server *voicelab.Server) (http.Handler, voicelab.Binding) {
			account := providers.Account{Endpoint: "ws" + strings.TrimPrefix(server.URL, "http")}
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { serve(server, hotwords, w, r) }), voicelab.KeyBinding("doubao", account)
		},
	}
}

func serve(server *voicelab.Server, hotwords bool, w http.ResponseWriter, r *http.Request) {
	fault := server.Admit(r)
	w.Header().Set("X-Tt-Logid", "lab-log")
	switch {
	case r.URL.Path != path:
		http.NotFound(w, r)
	case fault == voicelab.BadKey || r.Header.Get("X-Api-Key") != voicelab.Key:
		http.Error(w, voicelab.ErrorText, http.StatusUnauthorized)
	case fault == voicelab.TooManyRequests:
		http.Error(w, voicelab.ErrorText, http.StatusTooManyRequests)
	default:
		s := &Session{server: server, socket: server.Upgrade(w, r), hotwords: hotwords, calls: map[string]bool{}, cut: map[string]bool{}, started: map[string]bool{}}
		s.line = server.Open(s)
		s.badKey = fault == voicelab.BadKeyAfterUpgrade
		s.socket.Serve(func(message []byte) { s.line.Do(func() { s.receive(message) }) })
		s.line.End()
	}
}
