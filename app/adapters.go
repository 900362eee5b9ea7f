package app

import (
	"context"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/codex"
	"earshot/providers/doubao"
	"earshot/providers/gemini"
	"earshot/providers/local"
	"earshot/providers/openai"
	"earshot/speech/models"
	"earshot/store"
)

// placeholderKey lets an adapter check a binding and state its traits before the real key is read. It is never dialled with.
const placeholderKey = "unread"

func cloudAdapter(b protocol.Binding, key string) (providers.Provider, error) {
	account := providers.Account{
		Endpoint: b.Endpoint, Model: b.Model, Voice: b.Voice, Profile: b.Profile, Key: key, AllowPlain: b.AllowPlain,
	}
	switch b.Provider {
	case "openai":
		if b.Transport == "webrtc" {
			return openai.NewWebRTC(account)
		}
		return openai.New(account)
	case "codex":
		return codex.New(account)
	case "gemini":
		return gemini.New(account)
	case "doubao":
		return doubao.New(account)
	}
	return nil, notices.BindingInvalid.Errorf("this version does not know its provider")
}

// provider readies a binding without waiting for anything, so that capture can start at key-down.
func (s settings) provider(current store.Settings, b protocol.Binding) (providers.Provider, error) {
	if b.Provider == store.LocalBinding {
		options, err := localOptions(current, b.Model)
		if err != nil {
			return nil, err
		}
		return s.recogniser.Provider(options), nil
	}
	if !current.Live {
		return nil, notices.LiveOff.Err()
	}
	adapter, err := cloudAdapter(b, placeholderKey)
	if err != nil {
		return nil, err
	}
	return keyedProvider{b, adapter.Traits()}, nil
}

func localOptions(current store.Settings, model string) (local.Options, error) {
	if model == "" {
		model = current.SpeechModel
	}
	path, err := models.SpeechPath(model)
	return local.Options{ModelPath: path, Replacements: current.Replacements}, err
}

// keyedProvider reads its key for each call, while it dials.
type keyedProvider struct {
	binding protocol.Binding
	traits  providers.Traits
}

func (p keyedProvider) Traits() providers.Traits { return p.traits }

func (p keyedProvider) Dial(ctx context.Context, setup providers.Setup) (providers.Conn, error) {
	key, keyErr := store.Key(p.binding)
	// A server on this machine needs no key, and so no keyring.
	if keyErr != nil && notices.CodeOf(keyErr) != notices.KeyringUnavailable {
		return nil, keyErr
	}
	adapter, err := cloudAdapter(p.binding, key)
	var conn providers.Conn
	if err == nil {
		conn, err = adapter.Dial(ctx, setup)
	}
	if keyErr != nil && notices.CodeOf(err) == notices.LiveAuthRequired {
		return nil, keyErr
	}
	return conn, err
}
