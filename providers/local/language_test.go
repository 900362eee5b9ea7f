//go:build linux

package local

import (
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech"
	"earshot/test/testkit/must"
)

type odds = map[string]float64

// polyglot is a Whisper that writes the name of the language that it was asked for, most confidently in best.
func polyglot(probabilities odds, best string) func(asked) speech.Result {
	return func(request asked) speech.Result {
		result := speech.Result{Segments: []speech.Segment{segment("In "+request.Language+".", 0.65)}}
		if request.Language == best {
			result.Segments[0].Confidence = 0.9
		}
		if request.Identify {
			result.Languages = probabilities
		}
		return result
	}
}

// summary is the text, followed by the other reading if the user is to be asked.
func summary(t *testing.T, heard providers.Transcript) string {
	if !heard.LanguageUnclear() {
		return heard.Text
	}
	must.Equal(t, heard.Unsure, true)
	must.Equal(t, heard.Readings[0].Text, heard.Text)
	return heard.Text + " or " + heard.Readings[1].Language + ": " + heard.Readings[1].Text
}

func TestWhichLanguageWhisperWrites(t *testing.T) {
	long := sentence(t, 1)
	short := long[:3*speech.Rate/2]
	for name, c := range map[string]struct {
		speaks     []string
		last, best string
		pcm        []int16
		odds       odds
		want       string
	}{
		"plainly German":            {nil, "", "de", long, odds{"de": 0.99}, "In de."},
		"probably German":           {nil, "", "de", long, odds{"de": 0.7, english: 0.01}, "In de. or en: In en."},
		"German again":              {nil, "de", "de", long, odds{"de": 0.5, english: 0.01}, "In de."},
		"an accent":                 {nil, "", english, long, odds{chinese: 0.79, english: 0.12}, "In en."},
		"a heavy accent":            {nil, "", english, long, odds{chinese: 0.9, english: 0.02}, "In en. or zh: In zh."},
		"an accent after Chinese":   {nil, chinese, english, long, odds{chinese: 0.6, english: 0.3}, "In en. or zh: In zh."},
		"back to English":           {nil, chinese, english, short, odds{english: 0.7}, "In en."},
		"a word in a third":         {nil, "", "cy", short, odds{"cy": 0.6, english: 0.3}, "In en."},
		"a close call":              {nil, chinese, english, short, odds{english: 0.12, chinese: 0.1}, "In zh."},
		"one that is not listed":    {[]string{"fr", english}, "", "de", long, odds{"de": 0.99}, "In fr."},
		"the second that is listed": {[]string{english, "ja"}, "de", "ja", short, odds{"ja": 0.98}, "In ja."},
		"the only one":              {[]string{"es"}, english, english, long, odds{english: 1}, "In es."},
	} {
		t.Run(name, func(t *testing.T) {
			r := scripted(t, polyglot(c.odds, c.best))
			r.speaks(c.speaks...)
			r.engines.ExpectLanguage(c.last)
			must.Equal(t, summary(t, r.hear(c.pcm)), c.want)
		})
	}
}

// spread is Parakeet hearing text, whose words cover the first share of the clip.
func spread(text string, confidence, share float64) func(asked) speech.Result {
	return func(request asked) speech.Result {
		result, words := sure(text), strings.Fields(text)
		each := time.Duration(share * float64(durationOf(len(request.PCM)/frameSamples)) / float64(max(1, len(words))))
		for i, word := range words {
			result.Words = append(result.Words, speech.Word{Text: word, Start: time.Duration(i) * each, End: time.Duration(i+1) * each, Confidence: confidence})
		}
		return result
	}
}

func TestWhenWhisperIsAskedAfterParakeet(t *testing.T) {
	const said = "Fix the flaky test."
	mandarin := odds{chinese: 0.99}
	for name, c := range map[string]struct {
		speaks   []string
		last     string
		parakeet func(asked) speech.Result
		odds     odds // nil if Whisper must not start
		want     string
	}{
		"fluent":                       {nil, "", spread(said, 0.9, 1), nil, said},
		"fluent after Chinese":         {nil, chinese, spread(said, 0.9, 1), nil, said},
		"hesitant, in its languages":   {[]string{english, "de"}, "", spread(said, 0.5, 1), nil, said},
		"hesitant, with an accent":     {nil, "", spread(said, 0.5, 1), odds{chinese: 0.7, english: 0.2}, said},
		"hesitant, and maybe Chinese":  {nil, "", spread(said, 0.5, 1), mandarin, said + " or zh: In zh."},
		"nothing":                      {nil, "", spread("", 0, 1), mandarin, "In zh."},
		"a guess":                      {nil, "", spread("Chi pan duan.", 0.2, 1), mandarin, "In zh."},
		"one English term in Chinese":  {nil, "", spread("Pull request.", 0.9, 0.2), mandarin, "In zh."},
		"a short word after Chinese":   {nil, chinese, spread("Fa song.", 0.9, 1), odds{chinese: 0.5}, "In zh."},
		"Cyrillic for English":         {[]string{english}, "", spread("Фикс зе тест нау.", 0.9, 1), odds{}, "In en."},
		"Russian":                      {nil, "", spread("Исправь этот тест, пожалуйста.", 0.9, 1), odds{"ru": 0.9}, "Исправь этот тест, пожалуйста."},
		"Cyrillic, and Whisper unsure": {nil, "", spread("Исправь этот тест, пожалуйста.", 0.7, 1), odds{english: 0.3}, "Исправь этот тест, пожалуйста. or en: In en."},
		"a language that it lacks":     {[]string{"ja"}, "", nil, odds{}, "In ja."},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).script(european, c.parakeet).script(nil, polyglot(c.odds, chinese))
			r.speaks(c.speaks...)
			r.engines.ExpectLanguage(c.last)
			must.Equal(t, summary(t, r.hear(sentence(t, 1))), c.want)
			must.Equal(t, r.engines.running[r.options.Models[1].Path] != nil, c.odds != nil)
		})
	}
}

func TestParakeetAloneWarnsOnceOfALanguageThatItMayLack(t *testing.T) {
	const said = "Fix the flaky test."
	for name, c := range map[string]struct {
		speaks   []string
		parakeet func(asked) speech.Result
		warnings int
	}{
		"nothing":                {nil, spread("", 0, 1), 1},
		"a guess":                {nil, spread("Chi pan duan.", 0.2, 1), 1},
		"a guess, with Chinese":  {[]string{english, chinese}, spread("Chi pan duan.", 0.2, 1), 1},
		"a guess, English alone": {[]string{english}, spread("Chi pan duan.", 0.2, 1), 0},
		"an accent":              {nil, spread(said, 0.5, 1), 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).script(european, c.parakeet)
			r.speaks(c.speaks...)
			r.dial(protocol.ModeHold)
			r.hold("first", sentence(t, 1))
			r.hold("second", sentence(t, 1))
			warnings := 0
			for finals := 0; finals < 2; {
				switch event := r.next().(type) {
				case providers.Warning:
					must.Equal(t, event.Notice.Code, notices.LanguageNotHeard)
					warnings++
				case providers.Transcript:
					if event.Final {
						must.Equal(t, event.Foreign, c.warnings > 0)
						finals++
					}
				}
			}
			must.Equal(t, warnings, c.warnings)
		})
	}
}

func TestAnUnclearPieceGivesTwoReadingsOfTheWholeHold(t *testing.T) {
	u := newUtterance("")
	u.keep(hearing{words: words{text: "First."}, language: english})
	u.keep(hearing{words: words{text: "Second."}, language: english, other: providers.Reading{Language: "de", Text: "Zweitens."}})
	u.keep(hearing{words: words{text: "Drittens."}, language: "de", other: providers.Reading{Language: english, Text: "Third."}})
	must.Equal(t, u.text(), "First. Second. Third.")
	must.Equal(t, u.other, providers.Reading{Language: "de", Text: "First. Zweitens. Drittens."})
}

func TestLanguageSettings(t *testing.T) {
	for setting, want := range map[string]languages{
		"": {}, "en-GB": {codes: []string{english}}, "DE nb": {codes: []string{"de", "no"}}, "zh-Hans": {codes: []string{chinese}},
		"zh-Hant en": {[]string{chinese, english}, true}, "zh_TW": {[]string{chinese}, true},
	} {
		got, err := parseLanguages(strings.Fields(setting))
		must.Code(t, err, "")
		must.Equal(t, got, want)
	}
}
