package panel

import (
	"testing"

	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

func TestErrorsSpeakOfThePage(t *testing.T) {
	for want, failure := range map[string]error{
		"This endpoint cannot be used. Correct it. (it is not a URL)":         notices.LiveEndpointInvalid.Errorf("it is not a URL"),
		"The speech model is not installed. Download it under Speech.":        notices.ModelMissing.Errorf("run `earshot models get %s`", "tiny"),
		"No microphone was found. Plug it in, or choose another under Audio.": notices.LiveMicNotFound.Errorf("none is called %q", "alsa_input.usb"),
		notices.SettingInvalid.Sentence() + " (f9 is already “Send key”)":     notices.SettingInvalid.Errorf("%s: %v", "hotkey.talk", i18n.Reasonf("f9 is already hotkey.send")),
		notices.RemoteUnreachable.Sentence() + " (unknown flag: --usr)":       notices.RemoteUnreachable.Errorf("%s", "unknown flag: --usr"),
	} {
		must.Equal(t, FailureOf(failure).Text, want)
	}
	for code := range pageSentences {
		shown := snapshotOf(protocol.Snapshot{Notice: &protocol.Notice{Code: code, Text: code.Sentence()}}).Notice.Text
		if shown == code.Sentence() || commandLineAdvice().MatchString(shown) {
			t.Errorf("%s is shown as %q", code, shown)
		}
	}
}
