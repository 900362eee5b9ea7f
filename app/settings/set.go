package settings

import (
	"slices"
	"strings"

	"earshot/app/hotkeys"
	"earshot/assistant/grammar"
	"earshot/hotkey"
	"earshot/internal/notices"
	"earshot/speech/models"
	"earshot/store"
)

// set stores a value once it has passed the checks that the store cannot make.
func (s *Service) set(before store.Settings, key, value string) error {
	after, err := before.With(key, value)
	if err != nil {
		return err
	}
	if after.WakeEnabled && !before.WakeEnabled {
		if err := s.adapters.CheckWakeWord(); err != nil {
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
	if err := checkNotes(before, after); err != nil {
		return err
	}
	was, now := hotkeys.Of(before), hotkeys.Of(after)
	for setting, text := range now {
		if text == was[setting] && !strings.EqualFold(strings.TrimSpace(key), setting) {
			continue
		}
		value, err = canonicalHotkey(setting, text, was)
		if err != nil {
			return err
		}
		if s.tray != nil {
			if err := s.tray.Rebind(setting, value); err != nil {
				return err
			}
		}
	}
	return s.store.Set(key, value)
}

// checkSpeechModel refuses a name that could never be installed.
func checkSpeechModel(name string) error {
	if _, err := models.ForSpeech(name); notices.CodeOf(err) == notices.ModelUnknown {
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
	if err := hotkeys.Check(setting, combination); err != nil {
		return "", err
	}
	for other, used := range inUse {
		if other != setting && used == combination.String() {
			return "", notices.HotkeyInvalid.Errorf("%s is already %s", used, other)
		}
	}
	return combination.String(), nil
}
