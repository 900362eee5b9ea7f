package app

import (
	"cmp"

	"earshot/app/settings"
	"earshot/app/wakeword"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/chat"
	"earshot/providers/codex"
	"earshot/providers/doubao"
	"earshot/providers/gemini"
	"earshot/providers/local"
	"earshot/providers/openai"
	"earshot/speech"
	"earshot/speech/models"
	"earshot/store"
)

// makeProvider is settings.Adapters.Provider for one provider.
type makeProvider func(b protocol.Binding, key string, current func() store.Settings) (providers.Provider, error)

// adapters has an entry for each of store.Providers.
func adapters(recogniser *local.Engines, voice speech.Voice) map[string]makeProvider {
	return map[string]makeProvider{
		"openai": cloud(openai.New), "gemini": cloud(gemini.New), "doubao": cloud(doubao.New), "codex": cloud(codex.New),
		store.LocalBinding: func(b protocol.Binding, key string, current func() store.Settings) (providers.Provider, error) {
			options, err := localOptions(current, b.Model)
			if err != nil {
				return nil, err
			}
			if b.ChatEndpoint == "" {
				return recogniser.Provider(options), nil
			}
			return chat.New(recogniser.Provider(options), voice, providers.Account{Endpoint: b.ChatEndpoint, Model: b.ChatModel, Key: key, AllowPlain: b.AllowPlain})
		},
	}
}

func cloud(adapter func(providers.Account) (providers.Provider, error)) makeProvider {
	return func(b protocol.Binding, key string, _ func() store.Settings) (providers.Provider, error) {
		return adapter(providers.Account{
			Endpoint: b.Endpoint, Model: b.Model, Voice: b.Voice, Profile: b.Profile, Transport: b.Transport, Key: key, AllowPlain: b.AllowPlain,
		})
	}
}

func settingsAdapters(recogniser *local.Engines, voice speech.Voice) settings.Adapters {
	byName := adapters(recogniser, voice)
	return settings.Adapters{
		CheckWakeWord: wakeword.Check,
		Provider: func(b protocol.Binding, key string, current func() store.Settings) (providers.Provider, error) {
			if adapter, known := byName[b.Provider]; known {
				return adapter(b, key, current)
			}
			return nil, notices.BindingInvalid.Errorf("this version does not know its provider")
		},
	}
}

// localOptions takes the model from the settings unless a binding names one.
func localOptions(current func() store.Settings, model string) (local.Options, error) {
	chosen, err := models.ForSpeech(cmp.Or(model, current().SpeechModel))
	return local.Options{Models: chosen, Languages: current().Languages(), Terms: func() local.Terms {
		now := current()
		return local.Terms{Vocabulary: now.Vocabulary, Replacements: now.Replacements}
	}}, err
}
