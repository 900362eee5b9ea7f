// Package doubao speaks the Duplex protocol of Volcengine's Doubao speech model.
//
// It resembles OpenAI Realtime but is less forgiving: any event outside its vocabulary ends the session,
// audio must come in real time, and a gap in it must be declared with a mute event. Its turn detection
// cannot be switched off, and it takes no typed turns.
package doubao

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/uuid"

	"earshot/internal/bounded"
	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/internal/transport"
)

const (
	defaultHost  = "wss://openspeech.bytedance.com"
	defaultPath  = "/api/v3/duplex/realtime/dialogue"
	defaultModel = "1.2.6.1"
	defaultVoice = "zh_female_vv_jupiter_bigtts"

	inputRate   = 16000
	outputRate  = 24000
	maxHotwords = 50
)

type provider struct {
	endpoint          *url.URL
	key, model, voice string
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
		model:    cmp.Or(strings.TrimSpace(account.Model), defaultModel),
		voice:    cmp.Or(strings.TrimSpace(account.Voice), defaultVoice),
	}, nil
}

func (p *provider) Traits() providers.Traits {
	return providers.Traits{InputRate: inputRate, OutputRate: outputRate, Tools: true}.Cloud(p.endpoint)
}

func (p *provider) Dial(ctx context.Context, setup providers.Setup) (providers.Conn, error) {
	target := transport.Target{URL: p.endpoint, Header: http.Header{"X-Api-Key": {p.key}}, Log: transport.NewLog("doubao", p.key)}
	config := p.configFor(setup)
	socket, err := open(ctx, target, config)
	// Hotwords are documented for the older protocol only, and a call matters more than its hints.
	if _, refused := errors.AsType[*serverError](err); refused && notices.CodeOf(err) == notices.LiveProtocolUnsupported && len(setup.Vocabulary) > 0 {
		config.Extension.ASR.Extra = nil
		socket, err = open(ctx, target, config)
	}
	if err != nil {
		return nil, transport.NameDefault(err, p.model, defaultModel)
	}
	return start(socket, config, setup, transport.DeadlinesOf(ctx), target.Log), nil
}

func (p *provider) configFor(setup providers.Setup) (c config) {
	c.Session = sessionConfig{Type: "realtime", ID: uuid.NewString(), Model: p.model, Instructions: instructions(setup.Instructions, nil)}
	c.Session.Audio.Input.Format = format{Type: "pcm", Rate: inputRate}
	// On the way out, plain "pcm" means floats.
	c.Session.Audio.Output.Format = format{Type: "pcm_s16le", Rate: outputRate}
	c.Session.Audio.Output.Voice = p.voice
	for _, t := range setup.Tools {
		declared := tool{Type: "function", Name: t.Name, Description: t.Description, Parameters: parameters{Type: "object", Properties: map[string]*providers.Schema{}}}
		if t.Parameters != nil && len(t.Parameters.Properties) > 0 {
			declared.Parameters.Properties, declared.Parameters.Required = t.Parameters.Properties, t.Parameters.Required
		}
		c.Session.Tools = append(c.Session.Tools, declared)
	}
	c.Extension.ASR.Audio = audioInfo{Format: "pcm", Rate: inputRate, Channels: 1}
	if len(setup.Vocabulary) > 0 {
		extra := &recognition{TwoPass: true}
		for _, word := range setup.Vocabulary[:min(len(setup.Vocabulary), maxHotwords)] {
			extra.Context.Hotwords = append(extra.Context.Hotwords, hotword{Word: word})
		}
		c.Extension.ASR.Extra = extra
	}
	return c
}

func open(ctx context.Context, target transport.Target, config config) (*transport.Socket, error) {
	socket, err := transport.Dial(ctx, target)
	if err != nil {
		return nil, err
	}
	// The vendor's support asks for this id.
	slog.Info("connected", "provider", "doubao", "logid", bounded.Prefix(socket.Header.Get("X-Tt-Logid"), transport.MaxID))
	err = socket.Handshake(ctx, func() error {
		if err := socket.SendJSON(clientEvent{Type: "session.create", config: &config}); err != nil {
			return err
		}
		for {
			event, err := read(socket, target.Log)
			if err != nil || event.Type == sessionCreated {
				return err
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return socket, nil
}

// read returns the next event. One that ends the session is returned as an error.
func read(socket *transport.Socket, log *transport.Log) (serverEvent, error) {
	data, err := socket.Read()
	if err != nil {
		return serverEvent{}, err
	}
	event, err := parse(data)
	switch {
	case err != nil:
	case event.Type == sessionClosed:
		err = notices.LiveNetwork.Errorf("the server ended the session")
	case event.Type == failure:
		err = explain(data, log)
	}
	return event, err
}
