package release_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earshot/store"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

var newRelease = flag.String("release", "", "keep a store that this build writes as the fixture of that release")

// unusualBindings has each provider, transport and profile, and every field. None of them is ever dialled.
var unusualBindings = []string{
	"work --provider openai --transport websocket --profile ga --model gpt-realtime --voice marin",
	"rtc --provider openai --transport webrtc --key-env OPENAI_API_KEY",
	"self-hosted --provider openai --profile compat-v1 --endpoint ws://voice.example:8000/v1/realtime --allow-plain",
	"gemini --provider gemini --voice Kore --key-env GEMINI_API_KEY",
	"豆包 --provider doubao",
	"codex --provider codex --voice juniper",
	"offline --provider local --model small",
}

// unusualSettings has a value other than the default for every setting, in an order in which they can be set.
var unusualSettings = [][2]string{
	{"hotkey.talk", "super+f9"}, {"hotkey.call", "ctrl+alt+slash"}, {"hotkey.send", "none"},
	{"live", "on"}, {"binding", "豆包"}, {"language", "zh-Hant"}, {"ui.language", "en"}, {"speech.model", "tiny"},
	{"vocabulary", "kubectl, 数据库, pull request"}, {"replacements", "cube control=kubectl, um="}, {"send_phrases", "ship it, 走你"},
	{"share_context", "on"}, {"audio.input", "Desk Mic"}, {"audio.output", "耳机"}, {"audio.echo_cancellation", "off"},
	{"voice.speak", "asked"},
	{"sounds", "off"}, {"overlay.position", "-40,700"}, {"panel.guide", "off"}, {"call.idle", "45s"}, {"call.limit", "2h"},
	{"wake.enabled", "on"}, {"wake.sensitivity", "0.65"}, {"audio.mute_others", "off"}, {"speech.tidy", "off"}, {"speech.respell", "off"},
	{"notes.allow_plain", "on"}, {"notes.endpoint", "http://notes.example:11434/v1"}, {"notes.model", "qwen3:8b"},
	{"notes.key_env", "NOTES_KEY"}, {"notes.folder", "/srv/my notes"},
}

// TestANewStoreHoldsEveryValue runs without -release too, so that the next fixture can always be written.
func TestANewStoreHoldsEveryValue(t *testing.T) {
	p := program.Fresh(t)
	p.Run(append([]string{"wake", "enroll", "--phrase", program.WakePhrase}, p.WakeTakes()...)...)
	for _, binding := range unusualBindings {
		p.Run(strings.Fields("binding add " + binding)...)
	}
	written := manifest{Settings: map[string]string{}, WakePhrase: program.WakePhrase}
	for _, setting := range unusualSettings {
		p.Set(setting[0], setting[1])
		written.Settings[setting[0]] = setting[1]
	}
	for _, usual := range store.Defaults().List() {
		if value, set := written.Settings[usual.Key]; !set || value == usual.Value {
			t.Errorf("unusualSettings needs a value for %s", usual.Key)
		}
	}
	written.Bindings = listBindings(t, p)
	written.check(t, p)
	if *newRelease != "" && !t.Failed() {
		keep(t, p, written, filepath.Join(fixtures, *newRelease))
	}
}

func keep(t *testing.T, p *program.Program, written manifest, folder string) {
	if err := os.Mkdir(folder, 0o755); err != nil {
		t.Fatalf("a release's fixture is never replaced: %v", err)
	}
	for _, name := range storedFiles {
		content, err := os.ReadFile(storedPath(p, name))
		must.Equal(t, err, nil)
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(content) // into memory
		must.Equal(t, packer.Close(), nil)
		must.Equal(t, os.WriteFile(filepath.Join(folder, name+".gz"), packed.Bytes(), 0o644), nil)
	}
	text, _ := json.MarshalIndent(written, "", "\t")
	must.Equal(t, os.WriteFile(filepath.Join(folder, manifestName), append(text, '\n'), 0o644), nil)
}
