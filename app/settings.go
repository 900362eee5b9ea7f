package app

import (
	"context"
	"slices"
	"strings"

	"earshot/assistant/grammar"
	"earshot/hotkey"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/local"
	"earshot/speech/models"
	"earshot/store"
)

// config is the store's contents at one moment.
type config struct {
	store.Settings
	bindings []protocol.Binding
}

// active returns the binding for the next call. The built-in one comes first.
func (c *config) active() protocol.Binding {
	return c.bindings[max(0, slices.IndexFunc(c.bindings, func(b protocol.Binding) bool { return b.Active }))]
}

func (c *config) has(binding string) bool {
	return slices.ContainsFunc(c.bindings, func(b protocol.Binding) bool { return b.Name == binding })
}

// settings runs the config and binding commands, in the tray and without one.
type settings struct {
	store      *store.Store
	recogniser *local.Recogniser
	// rebind takes a changed hotkey into use. It is nil without a tray.
	rebind func(setting, combination string) error
}

// offline runs a config or binding command while no tray is running.
func offline(ctx context.Context, cmd protocol.Command) (protocol.Reply, error) {
	db, err := store.Open(store.DefaultPath())
	if err != nil {
		return protocol.Reply{}, err
	}
	defer db.Close()
	recogniser := local.NewRecogniser()
	defer recogniser.Close()
	return settings{store: db, recogniser: recogniser}.do(ctx, cmd)
}

func (s settings) load() (loaded *config, err error) {
	loaded = &config{}
	loaded.Settings, err = s.store.Settings()
	if err != nil {
		return nil, err
	}
	loaded.bindings, err = s.store.Bindings()
	return loaded, err
}

func (s settings) do(ctx context.Context, cmd protocol.Command) (reply protocol.Reply, err error) {
	current, err := s.load()
	if err != nil {
		return reply, err
	}
	switch cmd.Op {
	case protocol.OpConfigList:
		reply.Settings = current.List()
	case protocol.OpConfigGet:
		reply.Text, err = current.Get(cmd.ID)
	case protocol.OpConfigSet:
		err = s.set(current.Settings, cmd.ID, cmd.Text)
	case protocol.OpBindingList:
		reply.Bindings = current.bindings
	case protocol.OpBindingUse:
		err = s.store.Set("binding", cmd.ID)
	case protocol.OpBindingAdd, protocol.OpBindingEdit:
		err = s.putBinding(cmd)
	case protocol.OpBindingRemove:
		err = s.removeBinding(cmd.ID)
	case protocol.OpBindingTest:
		reply.Text, err = s.testBinding(ctx, current.Settings, cmd.ID)
	default:
		err = notices.RequestInvalid.Err()
	}
	return reply, err
}

func (s settings) set(before store.Settings, key, value string) error {
	after, err := before.With(key, value)
	if err != nil {
		return err
	}
	if after.WakeEnabled && !before.WakeEnabled {
		if _, _, err := openWakeWord(); err != nil {
			return err
		}
	}
	if !slices.Equal(after.SendPhrases, before.SendPhrases) {
		for _, phrase := range after.SendPhrases {
			if err := grammar.CheckSendPhrase(phrase); err != nil {
				return notices.SettingInvalid.Errorf("%s: %v", "send_phrases", err)
			}
		}
	}
	if after.SpeechModel != before.SpeechModel {
		if err := checkSpeechModel(after.SpeechModel); err != nil {
			return err
		}
	}
	if after.NotesEndpoint != before.NotesEndpoint && after.NotesEndpoint != "" {
		if _, err := providers.CheckEndpoint(after.NotesEndpoint, after.NotesAllowPlain); err != nil {
			return err
		}
	}
	was, now := hotkeysOf(before), hotkeysOf(after)
	for setting, text := range now {
		if text == was[setting] && !strings.EqualFold(strings.TrimSpace(key), setting) {
			continue
		}
		if value, err = canonicalHotkey(setting, text, was); err != nil {
			return err
		}
		if s.rebind != nil {
			if err := s.rebind(setting, value); err != nil {
				return err
			}
		}
	}
	return s.store.Set(key, value)
}

// checkSpeechModel refuses a name that could never be installed.
func checkSpeechModel(name string) error {
	if _, err := models.SpeechPath(name); notices.CodeOf(err) == notices.ModelUnknown {
		return err
	}
	return nil
}

func canonicalHotkey(setting, text string, inUse map[string]string) (string, error) {
	if text == "" {
		return "", nil
	}
	combination, err := hotkey.Parse(text)
	if err != nil {
		return "", err
	}
	for other, used := range inUse {
		if other != setting && used == combination.String() {
			return "", notices.HotkeyInvalid.Errorf("%s is already %s", used, other)
		}
	}
	return combination.String(), nil
}
