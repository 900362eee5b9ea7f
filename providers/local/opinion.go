package local

import (
	"context"

	"earshot/providers"
)

// This file asks the fallback model about a clip whose language the preferred one may not know.

// tellingWords is the fewest that show a language: 发送 alone comes out of Parakeet as two confident syllables.
const tellingWords = 4

func (d *decoder) needsSecondOpinion(heard hearing, c clip) bool {
	expectsOther := !hears(d.model, d.expectedLanguage())
	switch {
	case !c.voiced:
		return false
	case c.midWord && !expectsOther:
		return heard.text == "" && c.speech >= enoughToIdentify
	case heard.text == "" || !d.languages.fitsScript(heard.text, heard.language):
		return true
	case d.languages.allHeardBy(d.model):
		return false
	case !heard.fluent || expectsOther && len(heard.timed) < tellingWords:
		return true
	}
	d.engines.ExpectLanguage(heard.language)
	return false
}

// soundsForeign is for when there is no model to ask. It takes more than needsSecondOpinion, because an accent must not raise it.
func (d *decoder) soundsForeign(heard hearing, c clip) bool {
	return !d.languages.allHeardBy(d.model) && c.voiced && c.speech >= enoughToIdentify && heard.overall < plausibleFrom
}

// secondOpinion has the fallback model identify the language, and returns whichever text that supports.
func (d *decoder) secondOpinion(ctx context.Context, heard hearing, c clip) (hearing, error) {
	engine, err := d.fallback(ctx)
	if err != nil {
		return heard, err
	}
	expected := d.expectedLanguage()
	first := attempt{engine: engine, request: d.request(c, expected)}
	first.request.Identify = d.languages.several()
	if err := first.run(ctx); err != nil {
		return heard, err
	}
	choice := d.languages.choose(expected, first.result.Languages, c.speech)
	known := hears(d.model, choice.language)
	if known && choice.obvious {
		d.engines.ExpectLanguage(choice.language)
	}
	if known && heard.text != "" && writtenIn(heard.text, choice.language) {
		heard.language = choice.language
		return heard, nil
	}

	second := hearing{upTo: c.upTo, language: choice.language}
	second.words, err = d.readIn(ctx, choice.language, first, c)
	plausible := heard.overall >= plausibleFrom && unheard(heard.timed, c, c.from) < longestGap
	switch {
	case err != nil || second.text == "":
		return heard, err
	case known && (heard.text == "" || choice.obvious || !d.languages.allows(languageOfScript(heard.text))):
		return second, nil
	case known:
		return second.against(heard.words, languageOfScript(heard.text)), nil
	case choice.language == expected, !plausible && (choice.obvious || heard.text == "" && choice.likely):
		second.identifiedAt = c.speech
		d.engines.ExpectLanguage(choice.language)
		return second, nil
	case heard.text == "":
		asExpected, err := d.readIn(ctx, expected, first, c)
		return second.against(asExpected, expected), err
	case plausible:
		heard.other = providers.Reading{Language: second.language, Text: second.text}
		return heard, nil
	}
	second.other = providers.Reading{Language: heard.language, Text: heard.text}
	return second, nil
}
