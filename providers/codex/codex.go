// Package codex speaks Codex Live, the voice model behind the Codex program, on the user's own Codex sign-in.
//
// It is experimental: the route is private and undocumented. The model is full duplex, has no tools and takes
// no turn settings. It hands a task over as free text, and neither its audio nor its transcripts name a turn.
package codex

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/uuid"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/internal/rtc"
	"earshot/providers/internal/transport"
)

const (
	serviceHost  = "chatgpt.com"
	defaultPath  = "/backend-api/codex/realtime/calls"
	defaultQuery = "intent=quicksilver&architecture=avas"
	defaultModel = "gpt-live-1.1-codex" // as in Codex 0.177.3
	// homeParameter, in an endpoint's query, names a Codex folder in place of CODEX_HOME. It is not passed on.
	homeParameter = "codex_home"
)

type provider struct {
	endpoint           *url.URL
	home, model, voice string
}

// New returns the provider for a binding. It takes no key: Codex's sign-in is read at each Dial.
func New(account providers.Account) (providers.Provider, error) {
	endpoint, err := providers.CheckEndpoint(cmp.Or(strings.TrimSpace(account.Endpoint), serviceHost), true)
	if err != nil {
		return nil, err
	}
	// The token opens the user's whole ChatGPT account.
	secure := endpoint.Scheme == "https" || endpoint.Scheme == "wss"
	if service := secure && strings.TrimSuffix(endpoint.Host, ":443") == serviceHost; !service && !providers.IsLoopback(endpoint) {
		return nil, notices.LiveEndpointInvalid.Errorf("the Codex sign-in goes only to https://%s, or to this machine", serviceHost)
	}
	query := endpoint.Query()
	home := query.Get(homeParameter)
	query.Del(homeParameter)
	endpoint.Path, endpoint.RawQuery = cmp.Or(endpoint.Path, defaultPath), cmp.Or(query.Encode(), defaultQuery)
	return &provider{
		endpoint: endpoint,
		home:     home,
		model:    cmp.Or(strings.TrimSpace(account.Model), defaultModel),
		voice:    strings.ToLower(strings.TrimSpace(account.Voice)),
	}, nil
}

func (p *provider) Traits() providers.Traits {
	return providers.Traits{InputRate: rtc.Rate, OutputRate: rtc.Rate, Negotiates: true}.Cloud(p.endpoint)
}

func (p *provider) Dial(ctx context.Context, setup providers.Setup) (providers.Conn, error) {
	login, err := readSignIn(cmp.Or(p.home, userFolder()))
	if err != nil {
		return nil, err
	}
	log := transport.NewLog("codex", login.token, login.account)
	peer, err := rtc.Dial(ctx, p.endpoint, func(ctx context.Context, offer string) (string, error) {
		return p.exchange(ctx, transport.Target{URL: p.endpoint, Header: header(login), Log: log}, offer, setup)
	})
	if err != nil {
		return nil, err
	}
	err = peer.Handshake(ctx, func() error {
		for {
			event, err := read(peer, log)
			switch {
			case err != nil, event.Type == sessionStarted:
				return err
			case event.Type == failure:
				return notices.LiveProtocolUnsupported.Errorf("the server refused the session's settings")
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return start(peer, setup.Mode, transport.DeadlinesOf(ctx), log), nil
}

func header(login signIn) http.Header {
	return http.Header{
		"Authorization":      {"Bearer " + login.token},
		"Chatgpt-Account-Id": {login.account},
		"Openai-Alpha":       {"quicksilver=v2"},
		"Originator":         {"earshot"},
		"X-Session-Id":       {uuid.NewString()},
		"Content-Type":       {"application/json"},
	}
}

func (p *provider) exchange(ctx context.Context, target transport.Target, offer string, setup providers.Setup) (string, error) {
	call := callRequest{SDP: offer}
	call.Session.Model, call.Session.Instructions = p.model, instructions(setup)
	call.Session.Audio.Output.Voice, call.Session.Delegation.Type = p.voice, "client"
	body, err := json.Marshal(call)
	if err != nil {
		return "", err
	}
	answer, _, err := transport.Post(ctx, target, body)
	if err != nil {
		return "", transport.NameDefault(explainRefusal(err), p.model, defaultModel)
	}
	var wrapped struct {
		SDP string `json:"sdp"`
	}
	if json.Unmarshal(answer, &wrapped) == nil {
		return wrapped.SDP, nil
	}
	return string(answer), nil
}

// instructions carry the hints, because the recogniser has no settings.
func instructions(setup providers.Setup) string {
	text := setup.Instructions
	if setup.Language != "" && setup.Language != "auto" {
		text += "\n\nThe user's language is " + setup.Language + "."
	}
	if len(setup.Vocabulary) > 0 {
		text += "\n\nWords that the user may say, as they are spelled: " + strings.Join(setup.Vocabulary, ", ")
	}
	return text
}
