// Package codexlab is the voicelab server for Codex Live, with a Codex folder that is signed in to it.
//
// Its messages follow the source of openai/codex, and Codex 0.177.3 has been run against it once, taking its events over a
// side socket. The order and timing of events, and the error codes, rest on other clients' reports.
package codexlab

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"earshot/providers"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/rtclab"
)

// Account is the ChatGPT account that the server knows.
const Account = "lab-account"

var voices = strings.Fields("cove arbor breeze ember juniper maple sol spruce vale")

// Token returns a JWT for Account that expires at a given time.
func Token(expiry time.Time) string {
	claims := fmt.Sprintf(`{"exp":%d,"https://api.openai.com/auth":{"chatgpt_account_id":%q}}`, expiry.Unix(), Account)
	encode := base64.RawURLEncoding.EncodeToString
	return encode([]byte(`{"alg":"none"}`)) + "." + encode([]byte(claims)) + "." + voicelab.Key
}

// SignIn is an auth.json as Codex writes it after a ChatGPT login.
func SignIn(token string) string {
	return fmt.Sprintf(`{"auth_mode":"chatgpt","OPENAI_API_KEY":null,"tokens":{"id_token":%q,"access_token":%[1]q,"refresh_token":"single-use","account_id":%q},"last_refresh":%q}`,
		token, Account, time.Now().UTC().Format(time.RFC3339))
}

// Dialect is Codex Live. Its Binding sets CODEX_HOME, and the test fails if anything rewrites the sign-in there.
func Dialect() voicelab.Dialect {
	return voicelab.Dialect{
		Name: "codex", InputRate: rtclab.Rate, OutputRate: rtclab.Rate,
		Can:    voicelab.Capabilities{Context: true},
		Faults: rtclab.Faults(),
		Mount: func(server *voicelab.Server) (http.Handler, voicelab.Binding) {
			s := &service{server: server, host: rtclab.NewHost(server), token: Token(time.Now().Add(24 * time.Hour))}
			home := s.writeHome()
			routes := http.NewServeMux()
			routes.Handle("POST /backend-api/codex/realtime/calls", s)
			return routes, voicelab.Binding{
				Flags:   []string{"--provider", "codex", "--endpoint", server.URL},
				Env:     []string{"CODEX_HOME=" + home},
				Account: providers.Account{Endpoint: server.URL + "?codex_home=" + url.QueryEscape(home)},
			}
		},
	}
}

type service struct {
	server *voicelab.Server
	host   *rtclab.Host
	token  string
}

func (s *service) writeHome() string {
	t := s.server.T
	home, signIn := t.TempDir(), SignIn(s.token)
	path := filepath.Join(home, "auth.json")
	if err := os.WriteFile(path, []byte(signIn), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if now, _ := os.ReadFile(path); string(now) != signIn {
			s.server.Violation("auth.json was changed")
		}
	})
	return home
}

type callRequest struct {
	SDP     string
	Session struct {
		Model, Instructions string
		Audio               struct{ Output struct{ Voice string } }
		Delegation          struct {
			Type      string
			AckFiller bool `json:"ack_filler"`
		}
		InitialItems []json.RawMessage `json:"initial_items"`
	}
}

func (s *service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body := voicelab.Body(r)
	fault := s.server.Admit(r)
	var call callRequest
	err := voicelab.DecodeStrictly(body, &call)
	status := http.StatusBadRequest
	switch config := call.Session; {
	case fault == voicelab.BadKey || r.Header.Get("Authorization") != "Bearer "+s.token || r.Header.Get("Chatgpt-Account-Id") != Account:
		status = http.StatusUnauthorized
	case fault == voicelab.TooManyRequests:
		status = http.StatusTooManyRequests
	case err != nil || config.Delegation.Type != "client":
		s.server.Violation("the body is not a call with client delegation: %v", err)
	case !wellAddressed(r):
		s.server.Violation("the query or a header is wrong")
	case config.Model != "gpt-live-1.1-codex" && config.Model != "gpt-live-1-codex":
	case config.Audio.Output.Voice != "" && !slices.Contains(voices, config.Audio.Output.Voice):
		status = http.StatusForbidden
	default:
		setup := voicelab.Setup{Instructions: config.Instructions, Model: config.Model, Voice: config.Audio.Output.Voice, DetectTurns: true}
		answer, err := s.host.Answer(newSession(s.server, setup, fault).Link, call.SDP, fault)
		if err == nil {
			w.Header().Set("Location", "/v1/realtime/calls/rtc_lab")
			w.WriteHeader(http.StatusCreated)
			_, _ = io.WriteString(w, answer)
			return
		}
		s.server.Violation("%v", err)
	}
	http.Error(w, fmt.Sprintf(`{"detail":%q}`, voicelab.ErrorText+" and "+r.Header.Get("Authorization")), status)
}

func wellAddressed(r *http.Request) bool {
	query := r.URL.Query()
	return len(query) == 2 && query.Get("intent") == "quicksilver" && query.Get("architecture") == "avas" &&
		r.Header.Get("Openai-Alpha") == "quicksilver=v2" && r.Header.Get("Content-Type") == "application/json" &&
		r.Header.Get("Originator") != "" && uuid.Validate(r.Header.Get("X-Session-Id")) == nil
}
