// Package gemini speaks Google's Gemini Live protocol.
//
// The protocol names neither turns nor replies, has no way to cancel one, and ends each connection after
// some ten minutes. The adapter makes up for all three: it numbers replies itself, drops a cut reply
// locally, and carries a call over to a new connection with the server's resumption handle.
package gemini

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"earshot/providers"
	"earshot/providers/internal/transport"
)

const (
	defaultHost  = "wss://generativelanguage.googleapis.com"
	defaultPath  = "/ws/google.ai.generativelanguage.v1beta.GenerativeService.BidiGenerateContent"
	defaultModel = "gemini-3.8-live"
	defaultVoice = "Puck"

	inputRate  = 16000
	outputRate = 24000
)

type provider struct {
	endpoint *url.URL
	key      string
	voice    string
	model    model
}

// New returns the provider for a binding. It connects to nothing.
func New(account providers.Account) (providers.Provider, error) {
	endpoint, err := providers.CheckEndpoint(cmp.Or(strings.TrimSpace(account.Endpoint), defaultHost), account.AllowPlain)
	if err != nil {
		return nil, err
	}
	key, err := transport.KeyFor(endpoint, account)
	if err != nil {
		return nil, err
	}
	endpoint.Path = cmp.Or(endpoint.Path, defaultPath)
	return &provider{
		endpoint: endpoint,
		key:      key,
		voice:    cmp.Or(strings.TrimSpace(account.Voice), defaultVoice),
		model:    modelNamed(cmp.Or(strings.TrimSpace(account.Model), defaultModel)),
	}, nil
}

func (p *provider) Traits() providers.Traits {
	return providers.Traits{InputRate: inputRate, OutputRate: outputRate, Tools: true, TypedTurns: true}.Cloud(p.endpoint)
}

func (p *provider) Dial(ctx context.Context, call providers.Setup) (providers.Conn, error) {
	d := dialer{
		target: transport.Target{URL: p.endpoint, Header: http.Header{"X-Goog-Api-Key": {p.key}}, Log: transport.NewLog("gemini", p.key)},
		setup:  p.setupFor(call),
	}
	socket, err := d.open(ctx, d.setup)
	// Which models take transcription hints is not documented, and a call matters more than its hints.
	if hints := d.setup.InputTranscription; refusedSetup(err) && len(hints.LanguageCodes)+len(hints.Vocabulary) > 0 {
		d.setup.InputTranscription = transcriptionConfig{}
		socket, err = d.open(ctx, d.setup)
	}
	if err != nil {
		return nil, transport.NameDefault(err, strings.TrimPrefix(p.model.name, "models/"), defaultModel)
	}
	c := newConn(ctx, d, p.model, call.Mode)
	c.socket = socket
	go c.run(socket)
	return c, nil
}

// dialer opens each connection of one call.
type dialer struct {
	target transport.Target
	setup  setup
}

func (d dialer) open(ctx context.Context, config setup) (*transport.Socket, error) {
	socket, err := transport.Dial(ctx, d.target)
	if err != nil {
		return nil, classify(err)
	}
	err = socket.Handshake(ctx, func() error {
		if err := socket.SendJSON(clientMessage{Setup: &config}); err != nil {
			return err
		}
		for {
			message, err := read(socket)
			if err != nil || message.SetupComplete != nil {
				return err
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return socket, nil
}

func read(socket *transport.Socket) (serverMessage, error) {
	data, err := socket.Read()
	if err != nil {
		return serverMessage{}, classify(err)
	}
	return parse(data)
}
