package local

import (
	"slices"

	"earshot/providers"
	"earshot/speech"
)

const (
	// The detector can miss a quiet or whispered word, so the model also gets what lies this near to speech.
	reach = 3 * second
	// A frame has sound in it if it is this far above the background: 10 dB on audio.Level's scale.
	aboveBackground = 10.0 / 60
	syllable        = second * 3 / 25 // the vowel of "stop"
	soundTail       = second / 10

	// A piece is cut at a pause once it is longPiece long, and at its quietest moment by longestPiece.
	longPiece    = 10 * second
	longestPiece = 22 * second
	// A cut leaves this much on either side. Torn from its sentence, a closing "… and send it" would read as a command.
	leastPiece = 3 * second
)

// piece is a stretch of an utterance that is short enough for one request.
type piece struct {
	frames   []frame
	complete bool
	latest   hearing
}

// hearing is the result of one pass over a piece.
type hearing struct {
	words
	upTo     int
	language string
	// identifiedAt is how much of the piece had been heard when its language became clear, or 0.
	identifiedAt int
	// other is the text in a second language, if it is not clear which was spoken.
	other providers.Reading
	// timed has the text's words, if the model times them. The times count from the start of the piece.
	timed []speech.Word
	// fluent is true of timed words that leave no doubt that the model knows their language.
	fluent bool
	// foreign is true if the speech may be in a language that no model has.
	foreign bool
	// continues is true once earlier words have been retired, so that the piece may begin within a sentence.
	continues bool
}

// speech returns the span from the first frame with speech to the last. It is empty if there is none.
func (p *piece) speech() (start, end int) {
	end = len(p.frames)
	for end > 0 && !p.frames[end-1].speech {
		end--
	}
	return max(0, slices.IndexFunc(p.frames, func(f frame) bool { return f.speech })), end
}

// span is the part worth transcribing: the speech, or failing that a sustained sound, and any sound within reach.
func (p *piece) span() (start, end int) {
	start, end = p.speech()
	if len(p.frames) == 0 {
		return 0, 0
	}
	levels, threshold := p.levels()
	if end == 0 {
		start, end = sustained(levels, threshold+aboveBackground)
	}
	if end == 0 {
		return 0, 0
	}
	last := min(end+reach, len(levels))
	for last > end && levels[last-1] <= threshold {
		last--
	}
	if last > end {
		end = min(last+soundTail, len(levels))
	}
	first := max(0, start-reach)
	for first < start && levels[first] <= threshold {
		first++
	}
	return max(0, first-second/2), end
}

// levels returns each frame's level, and the one above which a frame has sound in it. The piece must not be empty.
func (p *piece) levels() (levels []float64, threshold float64) {
	levels = make([]float64, len(p.frames))
	for i := range p.frames {
		levels[i] = p.frames[i].level
	}
	return levels, slices.Sorted(slices.Values(levels))[len(levels)/20] + aboveBackground
}

// shortenPause keeps a long pause from growing, because every pass across it would pay for its length.
func (p *piece) shortenPause() {
	const longestPause = 2 * second
	_, end := p.speech()
	if len(p.frames)-max(end, p.latest.upTo) <= longestPause {
		return
	}
	levels, threshold := p.levels()
	middle := len(p.frames) - longestPause/2
	if slices.Max(levels[middle-syllable:middle+syllable]) <= threshold {
		p.frames = slices.Delete(p.frames, middle, middle+1)
	}
}

// sustained returns the span of the sounds that stay above threshold for a syllable, as a whisper does and a click does not.
func sustained(levels []float64, threshold float64) (start, end int) {
	run := 0
	for i, level := range levels {
		run++
		if level <= threshold {
			run = 0
		}
		if run >= syllable {
			if end == 0 {
				start = i + 1 - run
			}
			end = i + 1
		}
	}
	return start, end
}

// quiet is how long nothing has been heard.
func (p *piece) quiet() int {
	_, end := p.span()
	return len(p.frames) - end
}

// coveredBy reports whether a pass up to the given frame leaves nothing out.
func (p *piece) coveredBy(upTo int) bool {
	_, end := p.span()
	return upTo >= end
}

// cutPoint returns where a piece that has grown long should end, or 0.
func (p *piece) cutPoint() int {
	// Fluent words are retired as they come, which needs no cut unless the engine has fallen behind.
	if len(p.frames) < longPiece || p.latest.fluent && len(p.frames) < longestPiece {
		return 0
	}
	_, speechEnd := p.speech()
	cut, longest, pause := 0, 0, 0
	for i := leastPiece; i < speechEnd-leastPiece; i++ {
		pause++
		if p.frames[i].speech {
			pause = 0
		}
		if pause > 0 && pause >= longest {
			cut, longest = i-pause/2, pause
		}
	}
	if cut > 0 && longest >= second/5 {
		return cut
	}
	if len(p.frames) < longestPiece {
		return 0
	}
	return p.quietestPoint(longPiece, len(p.frames)-leastPiece)
}

func (p *piece) quietestPoint(from, to int) (point int) {
	const around = second / 10
	least := 0.0
	for i := from; i < to; i++ {
		loudness := 0.0
		for _, f := range p.frames[i-around : i+around] {
			loudness += f.level
		}
		if point == 0 || loudness <= least {
			point, least = i, loudness
		}
	}
	return point
}
