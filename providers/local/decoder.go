package local

import (
	"cmp"
	"context"

	"earshot/providers"
	"earshot/providers/local/internal/text"
	"earshot/providers/local/internal/whisper"
)

const (
	// This much speech tells the language of the rest of its piece.
	enoughToIdentify = 2 * second

	// A loop that is too fast for a person is cut.
	maxWordsPerSecond = 8
)

// decoder turns pieces into text for one call, on a server that it keeps from going idle.
type decoder struct {
	recogniser *Recogniser
	server     *sharedServer
	spelling   spelling
	replacer   text.Replacer
}

func openDecoder(ctx context.Context, r *Recogniser, options Options, setup providers.Setup) (*decoder, error) {
	spelling, err := newSpelling(setup.Language, setup.Vocabulary)
	if err != nil {
		return nil, err
	}
	server, err := r.acquire(ctx, options.ModelPath)
	if err != nil {
		return nil, err
	}
	return &decoder{r, server, spelling, text.NewReplacer(options.Replacements, setup.Vocabulary)}, nil
}

func (d *decoder) close() { d.recogniser.release(d.server) }

func (d *decoder) textOf(u *utterance) string { return d.replacer.Replace(u.text()) }

// finish decodes what is left of an utterance that has ended.
func (d *decoder) finish(ctx context.Context, u *utterance) error {
	for p := u.settle(); p != nil; p = u.settle() {
		heard, err := d.decode(ctx, clipOf(p))
		if err != nil {
			return err
		}
		p.latest = heard
	}
	return nil
}

// clip is a copy of what a pass needs from a piece, which goes on growing meanwhile.
type clip struct {
	pcm      []int16
	upTo     int
	speech   int  // frames from the first speech to the last
	voiced   bool // the detector found a voice in it, and not only a sound
	midWord  bool // the speaker is still talking, so the text is only for show
	previous hearing
}

func clipOf(p *piece) clip {
	start, end := p.span()
	speechStart, speechEnd := p.speech()
	c := clip{upTo: end, speech: cmp.Or(speechEnd-speechStart, end-start), voiced: speechEnd > 0, midWord: !p.complete && end == len(p.frames), previous: p.latest}
	for i := start; i < end; i++ {
		c.pcm = append(c.pcm, p.frames[i].pcm[:]...)
	}
	return c
}

// decode makes one pass. Whisper's own language detection would run the encoder twice on every pass, so this decodes
// in the likeliest language and has that checked only until it is clear, which is usually while the user still talks.
func (d *decoder) decode(ctx context.Context, c clip) (hearing, error) {
	heard := hearing{upTo: c.upTo, identifiedAt: c.previous.identifiedAt,
		language: cmp.Or(d.spelling.language, c.previous.language, d.recogniser.lastLanguage())}
	request := whisper.Request{PCM: c.pcm, Language: heard.language, Prompt: d.spelling.prompt(heard.language),
		Identify: d.spelling.language == "" && heard.identifiedAt < min(enoughToIdentify, (c.speech+1)/2)}
	result, err := d.server.Transcribe(ctx, request)
	if err == nil && request.Identify {
		var obvious bool
		heard.language, obvious = likelier(heard.language, result.Languages)
		if obvious {
			heard.identifiedAt = c.speech
			d.recogniser.rememberLanguage(heard.language)
		}
		request.Identify = false
		if heard.language != request.Language {
			request.Language, request.Prompt = heard.language, d.spelling.prompt(heard.language)
			result, err = d.server.Transcribe(ctx, request)
		}
	}
	if err == nil {
		heard.words, err = d.vet(ctx, request, spoken(result, request, c.voiced), c)
	}
	return heard, err
}

// vet looks again at text that may be Whisper's invention: a guess, a loop, or its prompt read back.
func (d *decoder) vet(ctx context.Context, request whisper.Request, heard words, c clip) (words, error) {
	for !c.midWord && heard.deserves() > request.Effort {
		request.Effort = heard.deserves()
		result, err := d.server.Transcribe(ctx, request)
		if err != nil {
			return words{}, err
		}
		heard = heard.revised(spoken(result, request, c.voiced))
	}
	for loops := true; loops && len(text.Words(heard.text))*whisper.Rate > maxWordsPerSecond*len(c.pcm); {
		heard.text, loops = text.CutLoop(heard.text, loopRepeats)
	}
	if !text.Echoes(heard.text, request.Prompt) {
		return heard, nil
	}
	request.Prompt, request.Effort = "", whisper.Quick
	result, err := d.server.Transcribe(ctx, request)
	if unprompted := spoken(result, request, c.voiced); 2*len(unprompted.text) < len(heard.text) {
		return unprompted, err
	}
	return heard, err // something of that length was said: a term on its own
}
