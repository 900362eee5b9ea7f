//go:build linux

package local

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"earshot/internal/protocol"
	"earshot/speech"
	"earshot/test/testkit/must"
)

func TestWhatIsMadeOfWhispersAnswers(t *testing.T) {
	always := func(segments ...speech.Segment) func(asked) speech.Result {
		return func(asked) speech.Result { return speech.Result{Segments: segments} }
	}
	quickly := func(request asked) bool { return request.Effort == speech.Quick }
	prompted := func(prompt string) func(asked) bool {
		return func(request asked) bool { return request.Prompt == prompt }
	}
	depending := func(condition func(asked) bool, then, otherwise string) func(asked) speech.Result {
		return func(request asked) speech.Result {
			if condition(request) {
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
	late.Start = 4 * time.Second
	for name, c := range map[string]struct {
		answer func(asked) speech.Result
		want   outcome
	}{
		"an annotation":           {always(segment(" [BLANK_AUDIO]", 0.9)), outcome{}},
		"a wild guess at a voice": {always(segment(" Thank you.", 0.2)), outcome{"Thank you.", true}},
		"a voice that scores low": {always(segment(" Hang up.", 0.45)), outcome{text: "Hang up."}},
		"a faint negation":        {always(segment(" Don't.", 0.3), segment(" Send it.", 0.9)), outcome{text: "Don't. Send it."}},
		"a guessed command":       {always(segment(" Fix it.", 0.9), segment(" Send it.", 0.3)), outcome{"Fix it. Send it.", true}},
		"words after the end":     {always(segment(" Fix it.", 0.9), late), outcome{text: "Fix it."}},
		"two looks agree":         {always(segment("Send it.", 0.5)), outcome{text: "Send it."}},
		"two looks differ": {func(request asked) speech.Result {
			if quickly(request) {
				return always(segment("7F clubs", 0.42))(request)
			}
			return sure("Seven of clubs.")
		}, outcome{"Seven of clubs.", true}},
		"a loop":                              {depending(quickly, "Send it. Send it. Send it.", "Don't send it."), outcome{"Don't send it.", true}},
		"a sentence written twice":            {depending(quickly, "So so, turn it on. So, turn it on.", "So, turn it on."), outcome{"So, turn it on.", true}},
		"a sentence begun again":              {depending(quickly, "自可穿戴设备发布机,写自可穿戴设备发布机。", "自可穿戴设备发布起。"), outcome{"自可穿戴设备发布起。", true}},
		"a word said twice":                   {depending(quickly, "I know that that fails.", "Bad."), outcome{text: "I know that that fails."}},
		"an endless loop":                     {always(segment(strings.Repeat(" Fix it.", 40), 0.9)), outcome{text: "Fix it."}},
		"repeated on purpose":                 {always(segment("No, no, no.", 0.9)), outcome{text: "No, no, no."}},
		"the prompt read back":                {depending(prompted(""), "", "kubectl, goleak."), outcome{}},
		"a term on its own":                   {depending(prompted(""), "Go leak.", "Goleak."), outcome{text: "goleak."}},
		"no command or code name is prompted": {depending(prompted("kubectl, goleak."), "Good.", "Bad."), outcome{text: "Good."}},
		"a replacement":                       {always(segment(" Ask cloud code.", 0.9)), outcome{text: "Ask Claude Code."}},
	} {
		t.Run(name, func(t *testing.T) {
			r := scripted(t, c.answer)
			r.speaks(english)
			r.terms.Vocabulary = []string{"kubectl", "send it", "SendGrid", "发送", "Yes", "AGENT_BUSY", "awaitPasted", "main.go", "<|en|>", " goleak "}
			r.terms.Replacements = map[string]string{"cloud code": "Claude Code"}
			r.dial(protocol.ModeHold)
			r.hold("hold", sentence(t, 1))
			final := r.final()
			must.Equal(t, outcome{final.Text, final.Unsure}, c.want)
		})
	}
}

func TestTermsCountFromTheMomentTheyAreSaved(t *testing.T) {
	var terms atomic.Pointer[Terms]
	terms.Store(&Terms{})
	r := scripted(t, func(asked) speech.Result { return sure("Ask cloud code about github.") })
	r.options.Terms = func() Terms { return *terms.Load() }
	r.dial(protocol.ModeHold)
	r.hold("before", sentence(t, 1))
	must.Equal(t, r.final().Text, "Ask cloud code about github.")
	vocabulary := slices.Concat([]string{"GitHub"}, slices.Repeat([]string{"filler"}, 200), []string{"Anneliese"})
	terms.Store(&Terms{vocabulary, map[string]string{"cloud code": "Claude Code"}})
	r.hold("after", sentence(t, 1))
	must.Equal(t, r.final().Text, "Ask Claude Code about GitHub.")

	prompt := (&spelling{terms: r.options.Terms}).prompt()
	must.Equal(t, len(prompt) <= maxPrompt+1 && strings.HasSuffix(prompt, "filler, Anneliese."), true)
}

func TestOnlyGuessworkAboutAnUnvoicedSoundIsNoise(t *testing.T) {
	heard := func(segments ...speech.Segment) string {
		return spoken(speech.Result{Segments: segments}, clip{pcm: silence(time.Second)}).text
	}
	must.Equal(t, heard(segment(" Thank you.", 0.3)), "")
	must.Equal(t, heard(segment(" Don't.", 0.3), segment(" Send it.", 0.9)), "Don't. Send it.")
}
