// Package openairtclab is the voicelab server for OpenAI Realtime over WebRTC. Unlike the WebSocket
// service, it takes its settings with the offer, owns the playback buffer and keeps all the silence that it hears.
// The timing of its events is a guess.
package openairtclab

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"earshot/providers"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/rtclab"
)

const callsPath = "/v1/realtime/calls"

// Options are ways in which a server or its network may differ.
type Options struct {
	OnlyTCP    bool
	Azure      bool // an offer is plain SDP, and needs a token that carries the settings
	NoGreeting bool // the channel opens with no session.created
}

// Dialect is OpenAI's own service.
func Dialect() voicelab.Dialect { return Options{}.Dialect() }

// Dialect is the service with these differences.
func (o Options) Dialect() voicelab.Dialect {
	return voicelab.Dialect{
		Name: "openai-webrtc", InputRate: rtclab.Rate, OutputRate: rtclab.Rate,
		Can:    voicelab.Capabilities{Tools: true, TypedTurns: true, Context: true, Cancel: true, Hints: true, Tokens: true, CancelledCalls: true},
		Faults: rtclab.Faults(),
		Mount: func(server *voicelab.Server) (http.Handler, voicelab.Binding) {
			s := &service{Options: o, server: server, host: rtclab.NewHost(server)}
			s.host.OnlyTCP = o.OnlyTCP
			routes := http.NewServeMux()
			base := ""
			if o.Azure {
				base = "/openai"
				routes.HandleFunc("POST /openai/v1/realtime/client_secrets", s.issueToken)
			}
			routes.HandleFunc("POST "+base+callsPath, s.create)
			routes.HandleFunc("POST "+base+callsPath+"/{id}/hangup", s.hangUp)
			return routes, voicelab.KeyBinding("openai", providers.Account{Endpoint: server.URL + base + "/v1/realtime"}, "--transport", "webrtc")
		},
	}
}

type service struct {
	Options
	server *voicelab.Server
	host   *rtclab.Host

	mu       sync.Mutex
	calls    []*session
	settings []byte // those that the token was issued for
}

func refuse(w http.ResponseWriter, status int) {
	http.Error(w, fmt.Sprintf(`{"error":{"message":%q}}`, voicelab.ErrorText), status)
}

const token = "lab-token"

func (s *service) authorised(r *http.Request) bool {
	if s.Azure {
		return r.Header.Get("Authorization") == "Bearer "+token
	}
	return r.Header.Get("Authorization") == "Bearer "+voicelab.Key
}

func (s *service) issueToken(w http.ResponseWriter, r *http.Request) {
	var request struct{ Session json.RawMessage }
	if r.Header.Get("Api-Key") != voicelab.Key {
		refuse(w, http.StatusUnauthorized)
		return
	}
	if err := voicelab.DecodeStrictly(voicelab.Body(r), &request); err != nil {
		s.server.Violation("%v", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.settings = request.Session
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"value":%q,"expires_at":1,"session":%s}`, token, request.Session)
}

func (s *service) readOffer(contentType string, body []byte) (map[string][]byte, error) {
	if !s.Azure {
		return readForm(contentType, body)
	}
	if contentType != "application/sdp" {
		return nil, fmt.Errorf("the body is %q", contentType)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return map[string][]byte{"sdp": body, "session": s.settings}, nil
}

func (s *service) create(w http.ResponseWriter, r *http.Request) {
	body := voicelab.Body(r)
	fault := s.server.Admit(r)
	switch {
	case fault == voicelab.BadKey || !s.authorised(r):
		refuse(w, http.StatusUnauthorized)
		return
	case fault == voicelab.TooManyRequests:
		refuse(w, http.StatusTooManyRequests)
		return
	}
	var answer string
	parts, formErr := s.readOffer(r.Header.Get("Content-Type"), body)
	call := newSession(s, fault)
	err := errors.Join(formErr, call.configure(parts["session"]))
	if err == nil {
		answer, err = s.host.Answer(call.Link, string(parts["sdp"]), fault)
	}
	if err != nil {
		if !errors.Is(err, errUnknownVoice) {
			s.server.Violation("%v", err)
		}
		refuse(w, http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	w.Header().Set("Location", fmt.Sprintf("%s/rtc_%d", callsPath, len(s.calls)))
	s.calls = append(s.calls, call)
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(http.StatusCreated)
	_, _ = io.WriteString(w, answer)
}

func readForm(contentType string, body []byte) (map[string][]byte, error) {
	kind, parameters, _ := mime.ParseMediaType(contentType)
	if kind != "multipart/form-data" {
		return nil, fmt.Errorf("the body is %q", kind)
	}
	types, parts := map[string]string{"sdp": "application/sdp", "session": "application/json"}, map[string][]byte{}
	for form := multipart.NewReader(bytes.NewReader(body), parameters["boundary"]); ; {
		part, err := form.NextPart()
		if errors.Is(err, io.EOF) {
			return parts, nil
		}
		if err != nil || part.FileName() != "" || part.Header.Get("Content-Type") != types[part.FormName()] {
			return nil, errors.New("the form must hold sdp and session, typed and without file names")
		}
		parts[part.FormName()], _ = io.ReadAll(part)
	}
}

func (s *service) hangUp(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	index, err := strconv.Atoi(strings.TrimPrefix(r.PathValue("id"), "rtc_"))
	if err != nil || index < 0 || index >= len(s.calls) || !s.authorised(r) {
		s.server.Violation("a hang-up names no call of this key's")
		refuse(w, http.StatusNotFound)
		return
	}
	call := s.calls[index]
	call.Line.Do(func() {
		call.hungUp = true
		call.Close()
	})
}

// HungUp reports whether the client has ended a call through its hangup route.
func HungUp(call *voicelab.Call) (hungUp bool) {
	call.Peer(func(peer voicelab.Peer) { hungUp = peer.(*session).hungUp })
	return hungUp
}

// errUnknownVoice is the user's mistake, so it is refused without failing the test.
var errUnknownVoice = errors.New("unknown voice")

func (s *session) configure(raw []byte) error {
	var config struct {
		Type, Model, Instructions string
		Modalities                []string `json:"output_modalities"`
		Audio                     struct {
			Input struct {
				Transcription *struct {
					Model, Language, Prompt string
					Languages, Keywords     []string
				}
				Format        json.RawMessage
				TurnDetection *detection `json:"turn_detection"`
			}
			Output struct {
				Voice  string
				Format json.RawMessage
			}
		}
		Tools []struct {
			Type, Name, Description string
			Parameters              providers.Schema
		}
	}
	input := &config.Audio.Input
	input.TurnDetection = &detection{Type: "server_vad"} // only a literal null turns it off
	if err := voicelab.DecodeStrictly(raw, &config); err != nil {
		return err
	}
	if config.Type != "realtime" || config.Model == "" || len(config.Modalities) > 1 {
		return errors.New("the session needs its type, a model and at most one modality")
	}
	s.setup = voicelab.Setup{Instructions: config.Instructions, Model: config.Model, Voice: config.Audio.Output.Voice, DetectTurns: input.TurnDetection != nil}
	s.transcribes = input.Transcription != nil
	if t := input.Transcription; t != nil {
		s.setup.Hints = strings.Join(slices.Concat([]string{t.Language, t.Prompt}, t.Languages, t.Keywords), " ")
	}
	for _, tool := range config.Tools {
		if tool.Type != "function" || tool.Parameters.Type != "object" {
			return fmt.Errorf("tool %q is not a function with an object schema", tool.Name)
		}
		s.setup.Tools = append(s.setup.Tools, tool.Name)
	}
	if s.setup.Voice != "" && !slices.Contains(strings.Fields("marin cedar alloy ash ballad coral echo sage shimmer verse"), s.setup.Voice) {
		return errUnknownVoice
	}
	return nil
}

type detection struct {
	Type       string
	Creates    bool `json:"create_response"`
	Interrupts bool `json:"interrupt_response"`
	SilenceMS  int  `json:"silence_duration_ms"`
}
