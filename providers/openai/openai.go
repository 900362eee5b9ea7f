// Package openai speaks the OpenAI Realtime protocol, to OpenAI and to the servers that imitate it.
//
// New takes a binding's choices; vendors.go lists how servers differ. A conn holds one call's state and
// talks through a link, which hides the transport.
package openai

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/internal/transport"
)

const (
	defaultEndpoint       = "wss://api.openai.com/v1/realtime"
	profileGA             = "ga"
	profileCompat         = "compat-v1"
	profileSpeechToSpeech = "speech-to-speech"
	// transcriberParameter, in an endpoint's query, picks the recogniser. It is not passed on.
	transcriberParameter = "transcription_model"
	pcmRate              = 24000
)

// provider is a binding with its defaults filled in.
type provider struct {
	vendor      vendor
	endpoint    *url.URL // with the model in its query
	model       string
	voice       string // the binding's own, as is transcriber; "" leaves it to the vendor
	transcriber string
	compat      bool
	key         string
}

// New checks an account and returns its provider, which connects over WebSocket unless the account asks for WebRTC.
func New(account providers.Account) (providers.Provider, error) {
	if account.Transport == "webrtc" {
		return NewWebRTC(account)
	}
	p, err := newProvider(account)
	if err != nil {
		return nil, err
	}
	return p, nil
}

func newProvider(account providers.Account) (*provider, error) {
	endpoint, err := providers.CheckEndpoint(cmp.Or(strings.TrimSpace(account.Endpoint), defaultEndpoint), account.AllowPlain)
	if err != nil {
		return nil, err
	}
	query := endpoint.Query()
	model := cmp.Or(strings.TrimSpace(account.Model), query.Get("model"), query.Get("deployment"))
	profile := strings.ToLower(strings.TrimSpace(account.Profile))
	v := vendorOf(endpoint, model, profile)
	p := &provider{
		vendor:      v,
		endpoint:    endpoint,
		model:       cmp.Or(model, v.model),
		voice:       strings.TrimSpace(account.Voice),
		transcriber: query.Get(transcriberParameter),
	}
	switch cmp.Or(profile, v.profile) {
	case profileCompat:
		p.compat = true
	case profileGA, profileSpeechToSpeech, "":
	default:
		return nil, notices.LiveProtocolUnsupported.Errorf("the profile must be %s or %s", profileGA+", "+profileCompat, profileSpeechToSpeech)
	}
	p.key, err = transport.KeyFor(endpoint, account)
	if err != nil {
		return nil, err
	}

	// People paste the base URL that they use for the vendor's other APIs.
	if endpoint.Path == "" || endpoint.Path == "/compatible-mode/v1" { // the second is Qwen's
		endpoint.Path = cmp.Or(v.path, "/v1/realtime")
	} else if strings.HasSuffix(endpoint.Path, "/v1") {
		endpoint.Path += "/realtime"
	}
	query.Del(transcriberParameter)
	query.Set(cmp.Or(v.modelParameter, "model"), p.model)
	endpoint.RawQuery = query.Encode()
	return p, nil
}

func (p *provider) Traits() providers.Traits {
	return providers.Traits{InputRate: cmp.Or(p.vendor.inputRate, pcmRate), OutputRate: pcmRate, Tools: true, TypedTurns: !p.vendor.noTextItems}.Cloud(p.endpoint)
}

func (p *provider) Dial(ctx context.Context, setup providers.Setup) (providers.Conn, error) {
	log := transport.NewLog("openai", p.key)
	socket, err := transport.Dial(ctx, transport.Target{URL: p.endpoint, Header: p.header(), Log: log, MaxMessage: p.vendor.maxMessage})
	if err != nil {
		return nil, p.nameDefault(err)
	}
	link, call := newSocketLink(socket), *p
	if err := socket.Handshake(ctx, func() error { return call.configure(link, setup, log) }); err != nil {
		return nil, p.nameDefault(err)
	}
	c := newConn(link, &call, setup, transport.DeadlinesOf(ctx), log)
	go c.receive()
	return c, nil
}

// nameDefault says which model was refused, if Earshot chose it.
func (p *provider) nameDefault(err error) error {
	if notices.CodeOf(err) == notices.LiveRecogniserRefused {
		return transport.NameDefault(err, cmp.Or(p.transcriber, p.vendor.transcriber), p.vendor.transcriber)
	}
	return transport.NameDefault(err, p.model, p.vendor.model)
}

func (p *provider) header() http.Header {
	header := http.Header{}
	switch {
	case p.key == "":
	case p.vendor.keyHeader != "" && strings.Count(p.key, ".") != 2: // a JWT is a bearer token everywhere
		header.Set(p.vendor.keyHeader, p.key)
	default:
		header.Set("Authorization", "Bearer "+p.key)
	}
	if p.compat {
		header.Set("OpenAI-Beta", "realtime=v1")
	}
	return header
}

// configure sets the session up. It may change p, which must be one call's own copy.
func (p *provider) configure(link link, setup providers.Setup, log *transport.Log) error {
	greeting, err := await(link, log, "session.created", "conversation.created")
	if err != nil {
		return err
	}
	// A name of ours would mean nothing to a server that runs its own recogniser. A vendor's default is only a default.
	if greeting.Session.transcriber() != "" && p.vendor.host+p.vendor.path == "" {
		p.vendor.ownRecogniser, p.vendor.transcriber = true, ""
	}
	if err := link.send(clientEvent{Type: "session.update", Session: p.sessionConfig(setup)}); err != nil {
		return err
	}
	_, err = await(link, log, "session.updated")
	return err
}

// await reads until one of the wanted events. Any error event ends the wait, since a refused update is never confirmed.
func await(link link, log *transport.Log, wanted ...string) (*serverEvent, error) {
	for {
		event, err := read(link)
		if err != nil {
			return nil, err
		}
		if event.Type == "error" {
			log.Words("provider refused the session", event.Error.String())
			return nil, cmp.Or(event.Error.fatal(), notices.LiveProtocolUnsupported.Errorf("the server refused the session's settings"))
		}
		for _, kind := range wanted {
			if event.Type == kind {
				return event, nil
			}
		}
	}
}
