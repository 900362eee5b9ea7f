package local

import (
	"cmp"
	"context"
	"slices"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/speech"
)

// decoder turns pieces into text for one call, on engines that it keeps from going idle. It makes one pass at a time.
type decoder struct {
	engines   *Engines
	languages languages
	spelling  *spelling

	model  speech.Model
	engine *engine
	// fallbackModel hears what model cannot. Its engine starts when it is first needed.
	fallbackModel  *speech.Model
	fallbackEngine *engine

	// cost is the last timed pass's duration for each second of its audio.
	cost float64
}

// useful returns the user's languages, and the models that hear any of them.
func (o Options) useful() (languages, []speech.Model, error) {
	spoken, err := parseLanguages(o.Languages)
	if err != nil {
		return spoken, nil, err
	}
	useful := slices.DeleteFunc(slices.Clone(o.Models), func(m speech.Model) bool { return !spoken.anyHeardBy(m) })
	if len(useful) == 0 {
		return spoken, nil, notices.ModelMissing.Errorf("for this language: `earshot models get base`, and set speech.model to speech")
	}
	return spoken, useful, nil
}

func openDecoder(ctx context.Context, e *Engines, options Options) (*decoder, error) {
	spoken, useful, err := options.useful()
	if err != nil {
		return nil, err
	}
	d := &decoder{engines: e, languages: spoken, spelling: &spelling{terms: options.Terms}, model: useful[0]}
	if len(useful) > 1 {
		d.fallbackModel = &useful[1]
	}
	d.engine, err = e.acquire(ctx, d.model)
	return d, err
}

func (d *decoder) close() {
	d.engines.release(d.engine)
	if d.fallbackEngine != nil {
		d.engines.release(d.fallbackEngine)
	}
}

func (d *decoder) fallback(ctx context.Context) (speech.Recogniser, error) {
	if d.fallbackEngine != nil && !closed(d.fallbackEngine.Exited()) {
		return d.fallbackEngine, nil
	}
	started, err := d.engines.acquire(ctx, *d.fallbackModel)
	if err != nil {
		return nil, err
	}
	d.fallbackEngine = started
	return started, nil
}

func (d *decoder) textOf(u *utterance) string { return d.spelling.replace(u.text()) }

// finalOf reports an utterance that has ended, or is given up.
func (d *decoder) finalOf(u *utterance) providers.Transcript {
	unfinished := u.settle() != nil
	final := providers.Transcript{Utterance: u.id, Text: d.textOf(u), Final: true, Unsure: unfinished || u.doubtful, Foreign: u.foreign}
	if u.other.Language != "" && !unfinished {
		final.Unsure = true
		final.Readings = [2]providers.Reading{
			{Language: u.language, Text: final.Text},
			{Language: u.other.Language, Text: d.spelling.replace(u.other.Text)},
		}
	}
	return final
}

// clip is a copy of what a pass needs from a piece, which goes on growing meanwhile.
type clip struct {
	pcm     []int16
	voice   []bool // for each frame of pcm, whether the detector found speech
	from    int    // where pcm lies in the piece
	upTo    int
	speech  int  // frames from the first speech to the last
	voiced  bool // the detector found a voice in it, and not only a sound
	midWord bool // the speaker is still talking, so the text is only for show
	// lead and tail are the frames of silence that it lacks at either end, as when the key is held no longer than the words.
	lead, tail int
	previous   hearing
}

func clipOf(p *piece) clip {
	start, end := p.span()
	speechStart, speechEnd := p.speech()
	c := clip{
		from: start, upTo: end, speech: cmp.Or(speechEnd-speechStart, end-start), voiced: speechEnd > 0,
		midWord: !p.complete && end == len(p.frames), previous: p.latest,
	}
	if c.voiced && !p.latest.continues {
		c.lead = max(0, silentMargin-speechStart)
	}
	if p.complete && end == len(p.frames) {
		c.tail = silentMargin
	}
	for i := start; i < end; i++ {
		c.pcm, c.voice = append(c.pcm, p.frames[i].pcm[:]...), append(c.voice, p.frames[i].speech)
	}
	return c
}

// decode makes one pass. A model like Whisper must be told the language, and one like Parakeet cannot be.
func (d *decoder) decode(ctx context.Context, c clip) (hearing, error) {
	if d.model.Languages == nil && c.previous.timed == nil {
		return d.decodePrompted(ctx, d.engine, c)
	}
	if c.previous.identifiedAt > 0 && !hears(d.model, c.previous.language) {
		engine, err := d.fallback(ctx)
		if err != nil {
			return hearing{}, err
		}
		return d.decodePrompted(ctx, engine, c)
	}
	heard, err := d.decodeTimed(ctx, c)
	heard.foreign = d.fallbackModel == nil && d.soundsForeign(heard, c)
	if err != nil || d.fallbackModel == nil || !d.needsSecondOpinion(heard, c) {
		return heard, err
	}
	return d.secondOpinion(ctx, heard, c)
}
