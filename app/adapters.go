package app

import (
	"earshot/app/settings"
	"earshot/app/wakeword"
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

func settingsAdapters(recogniser *local.Recogniser) settings.Adapters {
	return settings.Adapters{
		Cloud: cloudAdapter, CheckWakeWord: wakeword.Check,
		Local: func(current store.Settings, model string) (providers.Provider, error) {
			options, err := localOptions(current, model)
			if err != nil {
				return nil, err
			}
			return recogniser.Provider(options), nil
		},
	}
}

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

func localOptions(current store.Settings, model string) (local.Options, error) {
	if model == "" {
		model = current.SpeechModel
	}
	path, err := models.SpeechPath(model)
	return local.Options{ModelPath: path, Replacements: current.Replacements}, err
}
