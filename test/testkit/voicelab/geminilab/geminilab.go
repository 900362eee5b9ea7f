// Package geminilab is the voicelab server for Gemini Live. It plays whichever model the setup names.
//
// As the real service does, it sends JSON in binary frames, refuses with close frames, never marks a
// transcript finished, and holds turnComplete back until the reply would have played. It gives out
// resumption handles only when a test asks: see Session.
//
// test/sdkcheck proves the shapes of its messages. Timing, close reasons and each model's refusals follow Google's guides
// and other clients' reports.
package geminilab

import (
	"net/http"
	"strings"
	"sync"

	"github.com/gorilla/websocket"

	"earshot/providers"
	"earshot/test/testkit/voicelab"
)

const (
	path       = "/ws/google.ai.generativelanguage.v1beta.GenerativeService.BidiGenerateContent"
	inputRate  = 16000
	outputRate = 24000

	invalidArgument = websocket.CloseInvalidFramePayloadData
	unsupported     = websocket.ClosePolicyViolation
	internalError   = websocket.CloseInternalServerErr
)

// Dialect is the service as documented.
func Dialect() voicelab.Dialect { return dialect(true) }

// WithoutHints is a service that does not know the transcription hints.
func WithoutHints() voicelab.Dialect { return dialect(false) }

func dialect(hints bool) voicelab.Dialect {
	return voicelab.Dialect{
		Name: "gemini", InputRate: inputRate, OutputRate: outputRate, Exact: true,
		Can: voicelab.Capabilities{Tools: true, TypedTurns: true, Context: true, Hints: hints, Tokens: true, CancelledCalls: true},
		Faults: []voicelab.Fault{
			voicelab.BadKey, voicelab.BadKeyAfterUpgrade, voicelab.TooManyRequests,
			voicelab.Malformed, voicelab.Oversized, voicelab.Stall, voicelab.Drop, voicelab.OutOfQuota, voicelab.Expired,
		},
		Mount: func(server *voicelab.Server) (http.Handler, voicelab.Binding) {
			account := providers.Account{Endpoint: "ws" + strings.TrimPrefix(server.URL, "http")}
			return &service{server: server, hints: hints}, voicelab.KeyBinding("gemini", account)
		},
	}
}

type service struct {
	server  *voicelab.Server
	hints   bool
	handles sync.Map // to *Session
}

func (s *service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	fault := s.server.Admit(r)
	if r.URL.Query().Has("key") {
		s.server.Violation("the key is in the URL")
	}
	switch {
	case r.URL.Path != path:
		http.NotFound(w, r)
		return
	case fault == voicelab.TooManyRequests:
		http.Error(w, voicelab.ErrorText, http.StatusTooManyRequests)
		return
	case fault == voicelab.BadKey:
		http.Error(w, "API key not valid. "+voicelab.ErrorText, http.StatusBadRequest)
		return
	}
	socket := s.server.Upgrade(w, r)
	socket.Binary = true
	authorised := fault == "" && r.Header.Get("X-Goog-Api-Key") == voicelab.Key

	var session *Session
	first := true
	socket.Serve(func(message []byte) {
		switch {
		case first && !authorised:
			socket.Close(invalidArgument, "API key not valid. Please pass a valid API key. "+voicelab.ErrorText)
		case first:
			session = s.open(socket, message)
		case session != nil:
			session.line.Do(func() { session.receive(socket, message) })
		}
		first = false
	})
	if session != nil {
		session.line.Do(func() { session.disconnected(socket) })
	}
}

// open takes a connection's first message, and returns its session unless it is refused.
func (s *service) open(socket *voicelab.Socket, data []byte) *Session {
	var message clientMessage
	err := voicelab.DecodeStrictly(data, &message)
	if err == nil {
		err = message.checkSetup()
	}
	if err != nil {
		s.server.Violation("%v", err)
		socket.Close(invalidArgument, "Request contains an invalid argument.")
		return nil
	}
	config := message.Setup
	if _, known := models[config.Model]; !known {
		socket.Close(unsupported, "The model is not found for API version v1beta, or is not supported for bidiGenerateContent.")
		return nil
	}
	if !s.hints && config.hints() != "" {
		socket.Close(invalidArgument, "Invalid JSON payload received. Unknown name at 'setup.input_audio_transcription'.")
		return nil
	}
	session := &Session{service: s}
	session.line = s.server.Open(session)
	if config.Resumption != nil && config.Resumption.Handle != "" {
		earlier, valid := s.handles.Load(config.Resumption.Handle)
		if !valid {
			socket.Close(invalidArgument, "Request contains an invalid argument.")
			return nil
		}
		session = earlier.(*Session)
	}
	session.line.Do(func() { session.connect(socket, config) })
	return session
}
