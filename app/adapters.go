package app

import (
	"cmp"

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

func settingsAdapters(recogniser *local.Engines) settings.Adapters {
	return settings.Adapters{
		Cloud: cloudAdapter, CheckWakeWord: wakeword.Check,
		Local: func(current func() store.Settings, model string) (providers.Provider, error) {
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

// localOptions takes the model from the settings unless a binding names one.
func localOptions(current func() store.Settings, model string) (local.Options, error) {
	chosen, err := models.ForSpeech(cmp.Or(model, current().SpeechModel))
	return local.Options{Models: chosen, Languages: current().Languages(), Terms: func() local.Terms {
		now := current()
		return local.Terms{Vocabulary: now.Vocabulary, Replacements: now.Replacements}
	}}, err
}
