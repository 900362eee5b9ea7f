//go:build linux

package local

import (
	"strings"
	"testing"
	"time"

	"earshot/internal/protocol"
	"earshot/providers/local/internal/whisper"
	"earshot/test/testkit/must"
)

func TestWhatIsMadeOfWhispersAnswers(t *testing.T) {
	always := func(segments ...whisper.Segment) func(asked) whisper.Result {
		return func(asked) whisper.Result { return whisper.Result{Segments: segments} }
	}
	depending := func(field, value, then, otherwise string) func(asked) whisper.Result {
		return func(request asked) whisper.Result {
			if request.FormValue(field) == value {
				return sure(then)
			}
			return sure(otherwise)
		}
	}
	type outcome struct {
		text   string
		unsure bool
	}
	late := segment(" Send it.", 0.9)
	late.Start = 4
	for name, c := range map[string]struct {
		answer func(asked) whisper.Result
		want   outcome
	}{
		"an annotation":           {always(segment(" [BLANK_AUDIO]", 0.9)), outcome{}},
		"a wild guess at a voice": {always(segment(" Thank you.", 0.2)), outcome{"Thank you.", true}},
		"a voice that scores low": {always(segment(" Hang up.", 0.45)), outcome{text: "Hang up."}},
		"a faint negation":        {always(segment(" Don't.", 0.3), segment(" Send it.", 0.9)), outcome{text: "Don't. Send it."}},
		"a guessed command":       {always(segment(" Fix it.", 0.9), segment(" Send it.", 0.3)), outcome{"Fix it. Send it.", true}},
		"words after the end":     {always(segment(" Fix it.", 0.9), late), outcome{text: "Fix it."}},
		"two looks agree":         {always(segment("Send it.", 0.5)), outcome{text: "Send it."}},
		"two looks differ": {func(request asked) whisper.Result {
			if request.FormValue("beam_size") == "1" {
				return always(segment("7F clubs", 0.42))(request)
			}
			return sure("Seven of clubs.")
		}, outcome{"Seven of clubs.", true}},
		"a loop":                 {depending("beam_size", "1", "Send it. Send it. Send it.", "Don't send it."), outcome{"Don't send it.", true}},
		"an endless loop":        {always(segment(strings.Repeat(" Fix it.", 40), 0.9)), outcome{text: "Fix it."}},
		"repeated on purpose":    {always(segment("No, no, no.", 0.9)), outcome{text: "No, no, no."}},
		"the prompt read back":   {depending("prompt", "", "", "kubectl, goleak."), outcome{}},
		"a term on its own":      {depending("prompt", "", "Go leak.", "Goleak."), outcome{text: "goleak."}},
		"no command is prompted": {depending("prompt", "kubectl, goleak.", "Good.", "Bad."), outcome{text: "Good."}},
		"a replacement":          {always(segment(" Ask cloud code.", 0.9)), outcome{text: "Ask Claude Code."}},
	} {
		t.Run(name, func(t *testing.T) {
			r := scripted(t, c.answer)
			r.setup.Language, r.setup.Vocabulary = english, []string{"kubectl", "send it", "SendGrid", "发送", "Yes", " goleak "}
			r.options.Replacements = map[string]string{"cloud code": "Claude Code"}
			r.dial(protocol.ModeHold)
			r.hold("hold", sentence(t, 1))
			final := r.final()
			must.Equal(t, outcome{final.Text, final.Unsure}, c.want)
		})
	}
}

func TestAutoChoosesBetweenEnglishAndChinese(t *testing.T) {
	languages := make(chan map[string]float64, 1)
	r := scripted(t, func(request asked) whisper.Result {
		result := sure(map[string]string{english: "Send it.", chinese: "发送"}[request.FormValue("language")])
		if request.FormValue("no_language_probabilities") == "false" {
			result.Languages = <-languages
		}
		return result
	})
	for _, step := range []struct {
		languages map[string]float64
		want      string
	}{
		{map[string]float64{"ko": 0.5, chinese: 0.4, english: 0.01}, "发送"},
		{map[string]float64{english: 0.12, chinese: 0.1}, "发送"}, // a close call goes to the last language
		{map[string]float64{"cy": 0.6, english: 0.3}, "Send it."},
		{map[string]float64{"ko": 0.4, chinese: 0.19, english: 0.04}, "Send it."}, // as does one in which neither is likely
	} {
		languages <- step.languages
		must.Equal(t, r.transcribe(sentence(t, 1)), step.want)
	}
}

func TestLanguageSettings(t *testing.T) {
	for setting, want := range map[string]spelling{
		"": {}, "Auto": {}, "en-GB": {language: english}, "DE": {language: "de"}, "nb": {language: "no"},
		"zh": {language: chinese}, "zh-Hans": {language: chinese},
		"zh-Hant": {language: chinese, traditional: true}, "zh_TW": {language: chinese, traditional: true},
	} {
		got, err := newSpelling(setting, nil)
		must.Code(t, err, "")
		must.Equal(t, got, want)
	}
}

func TestOnlyGuessworkAboutAnUnvoicedSoundIsNoise(t *testing.T) {
	heard := func(segments ...whisper.Segment) string {
		return spoken(whisper.Result{Segments: segments}, whisper.Request{PCM: silence(time.Second)}, false).text
	}
	must.Equal(t, heard(segment(" Thank you.", 0.3)), "")
	must.Equal(t, heard(segment(" Don't.", 0.3), segment(" Send it.", 0.9)), "Don't. Send it.")
}
