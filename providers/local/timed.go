package local

import (
	"context"
	"slices"
	"strings"
	"time"

	"earshot/providers/local/internal/text"
	"earshot/speech"
)

// This file decodes with models like Parakeet, which time each word and whose cost follows the audio's length.
// A pass takes only the new audio and an overlap with the old, so that little is left to do at key-up.
// It is joined to the earlier words at one that both passes heard alike:
//
//	earlier   fix the flaky test in the bill.
//	later                   Test in the billing module.
//	joined    fix the flaky test in the billing module.

const (
	leastOverlap = 1600 * time.Millisecond
	// With little context the model mishears what is hard to hear, so words that it hesitates over get this overlap.
	wideOverlap = 6 * time.Second
	// A fast computer gets more overlap, which is more accurate: as much as it can decode in passBudget.
	passBudget = 400 * time.Millisecond
	// sameWordWithin is how far apart two passes may place one word.
	sameWordWithin = 300 * time.Millisecond
	// wordReach is how far from its times a word's sound may lie.
	wordReach = 500 * time.Millisecond

	// Words this far before the end are retired at the start of a sentence, or anywhere if they are twice as far.
	retireAfter = 7 * time.Second

	// Of speech in a language that it lacks, Parakeet writes nothing, leaves gaps, or guesses.
	fluentFrom, plausibleFrom = 0.7, 0.4
	longestGap                = second
	// Of a noise it writes nothing, or "Yeah." with less confidence than this.
	unvoicedFrom = 0.5
	// It takes audio with no silence around the speech for part of something longer, and invents more: "Start over, said".
	silentMargin = second / 4
	// commandLength is the most words in a sentence that is judged by its weakest one.
	commandLength = 4
)

func (d *decoder) decodeTimed(ctx context.Context, c clip) (hearing, error) {
	language := d.languages.expectedOf(d.model, d.engines.lastLanguage())
	earlier := c.previous.timed
	windows := []int{d.windowStart(c, leastOverlap), d.windowStart(c, wideOverlap), c.from}
	recent := since(earlier, durationOf(windows[0])-leastOverlap)
	if hesitates(recent[:max(0, len(recent)-1)]) { // the last may be half a word
		windows = windows[1:]
	}
	wide := windows[len(windows)-2]
	var joined []speech.Word
	for _, from := range slices.Compact(windows) {
		later, err := d.hearFrom(ctx, c, from, language)
		if err != nil {
			return hearing{}, err
		}
		var fits bool
		joined, fits = splice(earlier, later, durationOf(from))
		if from == c.from && (!fits || !c.previous.continues) {
			joined = later
		}
		doubtful := unheard(joined, c, from) >= longestGap || !c.midWord && wantsContext(since(joined, durationOf(from)))
		if fits && (from <= wide || !doubtful) {
			break
		}
	}
	return timedHearing(joined, c, language), nil
}

// wantsContext judges the words of a short window. The end of a statement, heard alone, can pass for a question.
func wantsContext(words []speech.Word) bool {
	return hesitates(words) || len(words) > 0 && strings.HasSuffix(words[len(words)-1].Text, "?")
}

func since(words []speech.Word, start time.Duration) []speech.Word {
	for len(words) > 0 && words[0].Start < start {
		words = words[1:]
	}
	return words
}

func hesitates(words []speech.Word) bool {
	const overall, single = 0.85, 0.4
	return len(words) > 0 && (wordsOf(words).overall < overall || slices.ContainsFunc(words, func(w speech.Word) bool { return w.Confidence < single }))
}

// windowStart is a frame between two words, far enough back for the overlap.
func (d *decoder) windowStart(c clip, overlap time.Duration) int {
	earlier := c.previous.timed
	if len(earlier) == 0 || d.cost == 0 {
		return c.from
	}
	latest := min(earlier[len(earlier)-1].End, durationOf(c.previous.upTo)) - overlap
	start := min(latest, durationOf(c.upTo)-time.Duration(float64(passBudget)/d.cost))
	after := len(earlier) - max(2, len(since(earlier, start))) // one word is too little to join at
	if after <= 0 {
		return c.from
	}
	return min(max(c.from, framesIn(between(earlier[after-1], earlier[after]))), c.upTo)
}

// between is a moment just before the second of two words.
func between(first, next speech.Word) time.Duration {
	const lead = 200 * time.Millisecond // a word's time is that of its first token, a little after its sound begins
	return max((first.Start+next.Start)/2, next.Start-lead)
}

func (d *decoder) hearFrom(ctx context.Context, c clip, from int, language string) ([]speech.Word, error) {
	if from > c.from {
		c.lead = 0
	}
	began := time.Now()
	pcm := slices.Concat(make([]int16, c.lead*frameSamples), c.pcm[(from-c.from)*frameSamples:], make([]int16, c.tail*frameSamples))
	result, err := d.engine.Recognise(ctx, speech.Request{PCM: pcm, Language: language, Identify: d.languages.several()})
	if err == nil && c.upTo-from >= second {
		d.cost = float64(time.Since(began)) / float64(durationOf(c.upTo-from))
	}
	return shifted(result.Words, durationOf(from-c.lead)), err
}

func shifted(words []speech.Word, by time.Duration) []speech.Word {
	words = slices.Clone(words)
	for i := range words {
		words[i].Start += by
		words[i].End += by
	}
	return words
}

// splice joins the words of a pass that began at from to the earlier ones. It fails if they share no word.
// Each pass is least sure near its own edge, so the joint is the shared word nearest to the middle of the overlap.
// Most of a long overlap goes to the later pass, which has heard more.
func splice(earlier, later []speech.Word, from time.Duration) (joined []speech.Word, fits bool) {
	if len(earlier) == 0 {
		return later, true
	}
	ideal := min((from+earlier[len(earlier)-1].Start)/2, from+leastOverlap)
	var bestEarlier, bestLater int
	var best time.Duration
	for i, old := range earlier {
		for j, again := range later {
			apart := (old.Start - again.Start).Abs()
			if apart > sameWordWithin || !slices.Equal(text.Words(old.Text), text.Words(again.Text)) {
				continue
			}
			// A word said twice in a row must not be matched with its twin.
			badness := (old.Start - ideal).Abs() + 10*apart
			if !fits || badness < best {
				bestEarlier, bestLater, best, fits = i, j, badness, true
			}
		}
	}
	if !fits {
		return nil, false
	}
	// The earlier pass heard what came before the joint, and so knows its capitals. The later knows what follows it.
	joint := later[bestLater]
	joint.Text = strings.TrimRight(earlier[bestEarlier].Text, punctuation) + joint.Text[len(strings.TrimRight(joint.Text, punctuation)):]
	return slices.Concat(earlier[:bestEarlier], []speech.Word{joint}, later[bestLater+1:]), true
}

const sentenceEnds, punctuation = ".?!", sentenceEnds + ",;:"

func endsSentence(w speech.Word) bool { return strings.TrimRight(w.Text, sentenceEnds) != w.Text }

// unheard returns the most frames of speech, from one on, that lie between two words or beyond them all.
func unheard(words []speech.Word, c clip, from int) (most int) {
	frames := 0
	for i := from; i < c.upTo; i++ {
		at := durationOf(i)
		for len(words) > 0 && words[0].End+wordReach < at {
			words = words[1:]
		}
		switch {
		case len(words) > 0 && words[0].Start-wordReach <= at:
			frames = 0
		case c.voice[i-c.from]:
			frames++
		}
		most = max(most, frames)
	}
	return most
}

func timedHearing(timed []speech.Word, c clip, language string) hearing {
	h := hearing{words: wordsOf(timed), upTo: c.upTo, language: language, timed: timed, continues: c.previous.continues}
	if !c.voiced && h.overall < unvoicedFrom { // a guess at a sound with no voice in it
		return hearing{upTo: c.upTo, language: language}
	}
	h.fluent = h.overall >= fluentFrom && unheard(timed, c, c.from) < longestGap
	return h
}

func wordsOf(timed []speech.Word) words {
	if len(timed) == 0 {
		return words{}
	}
	var texts []string
	var confidences []float64
	lastSentence := 0
	for i, w := range timed {
		texts, confidences = append(texts, w.Text), append(confidences, w.Confidence)
		if i > 0 && endsSentence(timed[i-1]) {
			lastSentence = i
		}
	}
	last := confidences[lastSentence:]
	all := words{strings.Join(texts, " "), speech.GeometricMean(last), speech.GeometricMean(confidences)}
	if len(last) <= commandLength {
		all.confidence = slices.Min(last)
	}
	return all
}

// retirable returns how many of a hearing's first words no later pass needs.
func retirable(h hearing) (count int) {
	if !h.fluent {
		return 0
	}
	for i := 1; i < len(h.timed); i++ {
		age := durationOf(h.upTo) - h.timed[i].Start
		if age >= 2*retireAfter || age >= retireAfter && endsSentence(h.timed[i-1]) {
			count = i
		}
	}
	return count
}
