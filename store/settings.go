package store

import (
	"log/slog"
	"strings"
	"time"
	"unicode/utf8"

	bolt "go.etcd.io/bbolt"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	maxValueLength = 8000 // characters in any setting
	// maxTypedLength leaves room for a full list's quotes, escapes and numbering.
	maxTypedLength = 3 * maxValueLength
	bindingKey     = "binding"
)

// Settings holds every setting, typed. Its slices and map are replaced, never modified, so copies are safe.
type Settings struct {
	TalkKey, CallKey, SendKey string // empty when turned off
	Live                      bool
	Binding                   string
	Language                  string // "auto", or a list of "zh-Hans", "zh-Hant" and ISO 639-1 codes; see Languages
	UILanguage                string // "auto", i18n.English or i18n.Chinese
	SpeechModel               string
	Vocabulary                []string
	Replacements              map[string]string
	Tidy, Respell             bool
	SendPhrases               []string
	ShareContext              bool
	Input, Output             string // empty for the system's default device
	EchoCancellation          bool
	MuteOthers                bool
	Sounds                    bool
	Speak                     Speak
	OverlayPosition           string // "X,Y", or empty for the overlay's own choice
	PanelGuide                bool
	CallIdle, CallLimit       time.Duration
	WakeEnabled               bool
	WakeSensitivity           float64 // from 0 to 1
	NotesEndpoint, NotesModel string  // both are needed for notes
	NotesKeyEnv, NotesFolder  string
	NotesAllowPlain           bool
}

type setting struct {
	key, initial, help string
	value
}

// table is the one list of keys, each tied to its field of s.
func (s *Settings) table() []setting {
	return []setting{
		{"hotkey.talk", defaultTalkKey, "Hold to talk: a combination, or one key such as right alt, caps lock, mouse4 or f13; none turns it off", hotkeyValue(&s.TalkKey)},
		{"hotkey.call", "alt+super+c", "Start or end a hands-free call; none turns it off", hotkeyValue(&s.CallKey)},
		{"hotkey.send", "alt+super+enter", "Send the draft; none turns it off", hotkeyValue(&s.SendKey)},
		{"live", "off", "Allow calls to cloud providers", switchValue(&s.Live)},
		{bindingKey, LocalBinding, "The binding that the next call uses", field(&s.Binding, parseName, verbatim)},
		{"ui.language", "auto", "The language of Earshot's own words: auto, en or zh-Hans", field(&s.UILanguage, parseUILanguage, verbatim)},
		{"language", "auto", "The languages you speak: auto, or a list of en, zh-Hans, zh-Hant and other ISO 639-1 codes", field(&s.Language, parseLanguages, verbatim)},
		{"speech.model", "speech", "The local recogniser's model: a name from `earshot models list` or a file's full path, and maybe a second for other languages", field(&s.SpeechModel, parseRequired, verbatim)},
		{"speech.tidy", "on", "Take fillers and false starts out of dictation, and write numbers as digits", switchValue(&s.Tidy)},
		{"speech.respell", "on", "Write spoken names as the focused project spells them", switchValue(&s.Respell)},
		{"vocabulary", "", "Terms to expect, separated by commas", listValue(&s.Vocabulary)},
		{"replacements", "", "Corrections, such as: cube control=kubectl, get hub=GitHub", pairsValue(&s.Replacements)},
		{"send_phrases", "", "Your own send commands, separated by commas", listValue(&s.SendPhrases)},
		{"share_context", "off", "Let a provider see the session's recent messages", switchValue(&s.ShareContext)},
		{"audio.input", "default", "The microphone", optional(&s.Input, "default", parseLine)},
		{"audio.output", "default", "The speaker", optional(&s.Output, "default", parseLine)},
		{"audio.echo_cancellation", "on", "Cancel the speaker's echo in hands-free calls", switchValue(&s.EchoCancellation)},
		{"audio.mute_others", "on", "Mute what the computer is playing while the talk key is held", switchValue(&s.MuteOthers)},
		{"sounds", "on", "Play a short sound for each kind of notice", switchValue(&s.Sounds)},
		{"voice.speak", string(SpeakHandsFree), "When the local voice speaks: hands-free (in such a call), always, or asked (only when told to read)", field(&s.Speak, parseSpeak, formatSpeak)},
		{"overlay.position", "auto", "auto, or X,Y of its bottom-left corner; dragging the overlay sets it", optional(&s.OverlayPosition, "auto", parsePoint)},
		{"panel.guide", "on", "Open the settings page on its first-run guide", switchValue(&s.PanelGuide)},
		{"call.idle", "90s", "End a call after this much silence", durationValue(&s.CallIdle, time.Hour)},
		{"call.limit", "30m", "End any call after this long", durationValue(&s.CallLimit, 4*time.Hour)},
		{"wake.enabled", "off", "Listen for the wake word; see `earshot wake`", switchValue(&s.WakeEnabled)},
		{"wake.sensitivity", "0.5", "From 0 to 1; higher wakes more readily", field(&s.WakeSensitivity, parseFraction, formatFraction)},
		{"notes.endpoint", "none", "An OpenAI-compatible chat API, such as http://localhost:11434/v1", optional(&s.NotesEndpoint, "none", parseLine)},
		{"notes.model", "none", "The text model that organises notes", optional(&s.NotesModel, "none", parseLine)},
		{"notes.key_env", "none", "The environment variable that holds that API's key", optional(&s.NotesKeyEnv, "none", parseVariable)},
		{"notes.allow_plain", "off", "Allow that API without TLS on another machine", switchValue(&s.NotesAllowPlain)},
		{"notes.folder", "default", "Where accepted notes are written", optional(&s.NotesFolder, "default", parseFolder)},
	}
}

// Defaults returns the settings of a new store.
func Defaults() Settings {
	var s Settings
	for _, entry := range s.table() {
		if err := entry.set(entry.initial); err != nil {
			panic("store: bad default for " + entry.key)
		}
	}
	return s
}

// List returns every key with its value.
func (s Settings) List() []protocol.Setting {
	var list []protocol.Setting
	for _, entry := range s.table() {
		list = append(list, protocol.Setting{Key: entry.key, Value: entry.get(), Help: entry.help})
	}
	return list
}

// Get returns a value in a form that With and Set accept.
func (s Settings) Get(key string) (string, error) {
	entry, err := s.find(key)
	if err != nil {
		return "", err
	}
	return entry.get(), nil
}

// With returns the settings with one value changed. It stores nothing.
func (s Settings) With(key, text string) (Settings, error) {
	changed := s
	if _, err := changed.change(key, text); err != nil {
		return s, err
	}
	return changed, nil
}

func (s *Settings) change(key, text string) (setting, error) {
	entry, err := s.find(key)
	if err != nil {
		return entry, err
	}
	if !utf8.ValidString(text) {
		return entry, notices.SettingInvalid.Errorf("%s: the value is not UTF-8", entry.key)
	}
	if utf8.RuneCountInString(text) <= maxTypedLength {
		if err := entry.set(trim(text)); err != nil {
			return entry, notices.SettingInvalid.Errorf("%s: %v", entry.key, err)
		}
		text = entry.encode()
	}
	if utf8.RuneCountInString(text) > maxValueLength {
		return entry, notices.SettingInvalid.Errorf("%s: at most %d characters", entry.key, maxValueLength)
	}
	isHotkey := func(e setting) bool { return strings.HasPrefix(e.key, "hotkey.") && e.get() != noHotkey }
	for _, other := range s.table() {
		if isHotkey(entry) && isHotkey(other) && other.key != entry.key && other.get() == text {
			return entry, notices.SettingInvalid.Errorf("%s: %s is already %s", entry.key, text, other.key)
		}
	}
	return entry, nil
}

func (s *Settings) find(key string) (setting, error) {
	key = strings.ToLower(trim(key))
	var keys []string
	for _, entry := range s.table() {
		if entry.key == key {
			return entry, nil
		}
		keys = append(keys, entry.key)
	}
	return setting{}, unknown(notices.SettingUnknown, key, keys)
}

// Settings returns the stored values over the defaults.
func (s *Store) Settings() (settings Settings, err error) {
	if s.db == nil {
		return Defaults(), nil
	}
	err = s.view(func(tx *bolt.Tx) error {
		settings = readSettings(tx)
		return nil
	})
	return settings, err
}

// Set validates and stores one value.
func (s *Store) Set(key, text string) error {
	return s.update(func(tx *bolt.Tx) error {
		settings := readSettings(tx)
		entry, err := settings.change(key, text)
		if err != nil {
			return err
		}
		if entry.key == bindingKey {
			if _, err := s.findBinding(tx, settings.Binding); err != nil {
				return err
			}
		}
		return tx.Bucket(settingsBucket).Put([]byte(entry.key), []byte(entry.encode()))
	})
}

// readSettings skips unknown keys and values, which another version of Earshot may have written.
func readSettings(tx *bolt.Tx) Settings {
	settings := Defaults()
	for _, entry := range settings.table() {
		if stored := tx.Bucket(settingsBucket).Get([]byte(entry.key)); stored != nil {
			if err := entry.decode(string(stored)); err != nil {
				slog.Warn("a stored setting is not valid, so its default is used", "key", entry.key)
			}
		}
	}
	return settings
}
