package local

import (
	"cmp"
	"context"

	"earshot/providers"
	"earshot/providers/local/internal/text"
	"earshot/speech"
)

// This file decodes with models like Whisper, which are given a language and a prompt, and can invent text.

const (
	// This much speech tells the language of the rest of its piece.
	enoughToIdentify = 2 * second

	// A loop that is too fast for a person is cut.
	maxWordsPerSecond = 8
)

// decodePrompted makes one pass. Whisper's own language detection would run the encoder twice on every pass, so this
// decodes in the likeliest language and has that checked only until it is clear, which is usually while the user still talks.
func (d *decoder) decodePrompted(ctx context.Context, engine speech.Recogniser, c clip) (hearing, error) {
	heard := hearing{upTo: c.upTo, identifiedAt: c.previous.identifiedAt, language: d.expectedLanguage()}
	if heard.identifiedAt > 0 {
		heard.language = c.previous.language
	}
	first := attempt{engine: engine, request: d.request(c, heard.language)}
	identify := d.languages.several() && heard.identifiedAt < min(enoughToIdentify, (c.speech+1)/2)
	first.request.Identify = identify
	err := first.run(ctx)
	if err != nil {
		return heard, err
	}
	if first.result.Words != nil && first.result.Languages == nil { // a user's own model, which turns out to be like Parakeet
		return timedHearing(shifted(first.result.Words, durationOf(c.from)), c, heard.language), nil
	}
	expected, choice := heard.language, verdict{language: heard.language}
	if identify {
		choice = d.languages.choose(expected, first.result.Languages, c.speech)
	}
	heard.language = choice.language
	heard.words, err = d.readIn(ctx, choice.language, first, c)
	switch {
	case err != nil:
	case choice.obvious:
		heard.identifiedAt = c.speech
		d.engines.ExpectLanguage(choice.language)
	case choice.language != expected:
		var asExpected words
		asExpected, err = d.readIn(ctx, expected, first, c)
		heard = heard.against(asExpected, expected)
	}
	return heard, err
}

// against settles a doubtful change of language: the more confident reading is shown, and the other is kept to ask about.
func (h hearing) against(rival words, language string) hearing {
	if rival.text == "" {
		return h
	}
	h.identifiedAt = 0
	if rival.overall > h.overall {
		h.words, rival = rival, h.words
		h.language, language = language, h.language
	}
	if rival.text != "" && !sameWords(rival.text, h.text) {
		h.other = providers.Reading{Language: language, Text: rival.text}
	}
	return h
}

func (d *decoder) expectedLanguage() string { return d.languages.expected(d.engines.lastLanguage()) }

func (d *decoder) request(c clip, language string) speech.Request {
	return speech.Request{PCM: c.pcm, Language: language, Prompt: d.spelling.prompt() + d.languages.scriptPrompt(language)}
}

// attempt is one request to an engine, with its result.
type attempt struct {
	engine  speech.Recogniser
	request speech.Request
	result  speech.Result
}

func (a *attempt) run(ctx context.Context) (err error) {
	a.result, err = a.engine.Recognise(ctx, a.request)
	return err
}

// readIn returns the clip's words in a language, from an earlier attempt if that was in it.
func (d *decoder) readIn(ctx context.Context, language string, a attempt, c clip) (words, error) {
	wanted := d.request(c, language)
	if cmp.Or(a.result.Language, a.request.Language) != language || a.request.Prompt != wanted.Prompt {
		a.request = wanted
		if err := a.run(ctx); err != nil {
			return words{}, err
		}
	}
	a.request = wanted
	return vet(ctx, a, c)
}

// vet looks again at text that may be Whisper's invention: a guess, a repetition, or its prompt read back.
func vet(ctx context.Context, a attempt, c clip) (words, error) {
	heard := spoken(a.result, c)
	for !c.midWord && heard.deserves() > a.result.Effort {
		a.request.Effort = heard.deserves()
		if err := a.run(ctx); err != nil {
			return words{}, err
		}
		heard = heard.revised(spoken(a.result, c))
	}
	for loops := true; loops && len(text.Words(heard.text))*speech.Rate > maxWordsPerSecond*len(c.pcm); {
		heard.text, loops = text.CutLoop(heard.text, loopRepeats)
	}
	if !text.Echoes(heard.text, a.request.Prompt) {
		return heard, nil
	}
	a.request.Prompt, a.request.Effort = "", speech.Quick
	err := a.run(ctx)
	if unprompted := spoken(a.result, c); 2*len(unprompted.text) < len(heard.text) {
		return unprompted, err
	}
	return heard, err // something of that length was said: a term on its own
}
