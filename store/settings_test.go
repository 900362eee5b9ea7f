package store

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
)

var typedValues = []struct{ key, typed, stored string }{
	{"live", " YES\n", "on"},
	{"live", "１", "on"},
	{"sounds", "False", "off"},
	{"voice.speak", "Always", "always"},
	{"voice.speak", "hands free", "hands-free"},
	{"hotkey.call", "", "none"},
	{"hotkey.send", "None", "none"},
	{"language", "English", "en"},
	{"language", "en-US", "en"},
	{"language", "zh", "zh-Hans"},
	{"language", "zh_CN.UTF-8", "zh-Hans"},
	{"language", "zh-TW", "zh-Hant"},
	{"language", "zh-hant", "zh-Hant"},
	{"language", "繁體中文", "zh-Hant"},
	{"language", "pt_BR", "pt"},
	{"language", "Auto", "auto"},
	{"vocabulary", "\ufeffkubectl，gRPC、 Big   Query ,,\r\nkubectl\n", "kubectl, gRPC, Big Query"},
	{"replacements", "get hub ＝ GitHub，cube control=kubectl\num=\nis equal===", "cube control=kubectl, get hub=GitHub, is equal===, um="},
	{"send_phrases", "", ""},
	{"audio.input", "Default", "default"},
	{"audio.input", " USB Mic, left ", "USB Mic, left"},
	{"overlay.position", "-1200， 40", "-1200,40"},
	{"call.idle", "1.5 min", "90s"},
	{"call.limit", "1h30m", "90m"},
	{"call.limit", "2 Hours", "2h"},
	{"call.limit", "5分钟", "5m"},
}

func TestValuesAsPeopleTypeThem(t *testing.T) {
	for _, c := range typedValues {
		settings, err := Defaults().With(c.key, c.typed)
		if got, _ := settings.Get(c.key); err != nil || got != c.stored {
			t.Errorf("%s %q: got %q, %v; want %q", c.key, c.typed, got, err, c.stored)
		}
	}
}

func TestValuesReachTheirFields(t *testing.T) {
	want := Settings{TalkKey: "ctrl+alt+space", CallKey: "alt+super+c", SendKey: "alt+super+enter", Binding: "local",
		Language: "auto", UILanguage: "auto", SpeechModel: "speech", Replacements: map[string]string{"cube control": "kubectl"},
		Tidy: true, Respell: true, EchoCancellation: true, MuteOthers: true, Sounds: true, Speak: SpeakHandsFree, PanelGuide: true, CallIdle: 90 * time.Second, CallLimit: 30 * time.Minute, WakeSensitivity: 0.5}
	before := Defaults()
	got, err := before.With("replacements", "cube control=kubectl")
	if err != nil || !reflect.DeepEqual(got, want) || len(before.Replacements) != 0 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestRefusalsGiveTheCause(t *testing.T) {
	var many []string
	for i := range maxItems + 1 {
		many = append(many, fmt.Sprint(i))
	}
	for _, c := range []struct{ key, typed, cause string }{
		{"live", "maybe", "on or off"},
		{"language", "Klingon", "ISO 639-1"},
		{"language", "cn", "ISO 639-1"},
		{"language", "und", "ISO 639-1"},
		{"call.idle", "90", "with its unit"},
		{"call.idle", "0s", "from 1s to 1h"},
		{"call.limit", "5h", "to 4h"},
		{"replacements", "kubectl", "heard=meant"},
		{"replacements", "a=b, A=c", "two replacements"},
		{"vocabulary", strings.Join(many, ","), "200 entries"},
		{"vocabulary", strings.Repeat("长", maxItemLength+1), "100 characters"},
		{"vocabulary", strings.Repeat("a,", 1<<20), "8000 characters"},
		{"vocabulary", "\xff", "UTF-8"},
		{"audio.input", "a\x1b[2Jb", "control"},
		{"speech.model", " ", "empty"},
		{"overlay.position", "top", "X,Y"},
		{"hotkey.send", "ctrl+alt+space", "already hotkey.talk"},
	} {
		got, err := Defaults().With(c.key, c.typed)
		wantCode(t, err, notices.SettingInvalid, c.cause)
		if !reflect.DeepEqual(got, Defaults()) {
			t.Errorf("%s changed despite the refusal", c.key)
		}
	}
}

func TestUnknownKeySuggestsTheNearOne(t *testing.T) {
	for typed, near := range map[string]string{
		"lnguage": "language", "share-context": "share_context", "talk": "hotkey.talk", "hotkeys.send": "hotkey.send",
	} {
		_, err := Defaults().Get(typed)
		wantCode(t, err, notices.SettingUnknown, "did you mean "+near+"?")
	}
}

func FuzzGetIsAcceptedBySet(f *testing.F) {
	var keys []string
	for _, entry := range Defaults().List() {
		keys = append(keys, entry.Key)
	}
	for _, c := range typedValues {
		f.Add(uint8(slices.Index(keys, c.key)), c.typed)
	}
	f.Fuzz(func(t *testing.T, setting uint8, typed string) {
		key := keys[int(setting)%len(keys)]
		first, _ := Defaults().With(key, typed)
		text, _ := first.Get(key)
		if second, err := Defaults().With(key, text); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%s: %q came back as %+v, %v", key, text, second, err)
		}
	})
}
