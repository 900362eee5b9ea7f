package learn

import (
	"slices"

	"earshot/wake/internal/features"
	"earshot/wake/internal/match"
	"earshot/wake/internal/mel"
	"earshot/wake/internal/scene"
)

const (
	// leadRows come before those that are used, so that what they depend on is mostly part of the scene.
	leadRows = 6
	// spareRows follow the phrase's own in a quiet scene, so that a scorer's peak falls inside it.
	spareRows = 2
	// longestGap is the most frames between the phrase and talk that follows it in one breath.
	longestGap = 10
)

// place puts a phrase in silence, with tail frames after it. It returns the frames and where the phrase starts.
func (l *Learner) place(phrase []mel.Frame, tail int) (frames []mel.Frame, start int) {
	rows := max(l.headRows+leadRows+spareRows, (len(phrase)+tail)/features.Step+1)
	frames = make([]mel.Frame, rows*features.Step)
	start = len(frames) - tail - len(phrase)
	copy(frames[start:], phrase)
	return frames, start
}

func (l *Learner) quietScene(phrase []mel.Frame, followed bool) features.Rows {
	const tail = match.Tail + spareRows*features.Step
	frames, _ := l.place(phrase, tail)
	if after := tail - l.maker.IntN(longestGap); followed {
		copy(frames[len(frames)-after:], l.maker.Talk(after, scene.Level(phrase)))
	}
	l.maker.AddNoise(frames, scene.Level(phrase), 40)
	return l.extractor.Rows(frames)
}

// busyScene may have talk before and after the phrase, a room and noise, at any usual loudness.
func (l *Learner) busyScene(phrase []mel.Frame, tail int) features.Rows {
	m, level := l.maker, scene.Level(phrase)
	frames, start := l.place(phrase, tail)
	if after := tail - m.IntN(longestGap); m.Chance(0.45) {
		copy(frames[len(frames)-after:], m.Talk(after, level))
	}
	if before := start - m.IntN(25); before > 0 && m.Chance(0.1) {
		copy(frames, m.Talk(before, level))
	}
	if m.Chance(0.3) {
		m.Reverberate(frames)
	}
	snr := m.Between(4, 16)
	if m.Chance(0.4) {
		snr = m.Between(16, 45)
	}
	m.AddNoise(frames, level, snr)
	gain := scene.Decibels(m.Between(82, 103)) / level
	if m.Chance(0.3) { // this microphone may be far from usual
		gain = scene.Decibels(m.Between(-10, 6))
	}
	scene.Amplify(frames, gain)
	return l.extractor.Rows(frames)
}

// vary is the take in another voice, through another microphone.
func (l *Learner) vary(take []mel.Frame) []mel.Frame {
	phrase := l.maker.Pace(take, 0.1)
	l.maker.Shift(phrase, 0.12)
	l.maker.Colour(phrase, 6)
	return phrase
}

// jumble is nonsense in the takes' own voice and microphone: short pieces of them in any order, half of them backwards.
func (l *Learner) jumble() (frames []mel.Frame) {
	const shortestPiece, longestPiece = 12, 25
	m := l.maker
	for like := l.takes[m.IntN(len(l.takes))]; len(frames) < len(like); {
		take, length := l.takes[m.IntN(len(l.takes))], shortestPiece+m.IntN(longestPiece-shortestPiece+1)
		piece := slices.Clone(take[m.IntN(len(take)-length+1):][:length])
		scene.Amplify(piece, scene.Level(like)/scene.Level(take))
		if m.Chance(0.5) {
			slices.Reverse(piece)
		}
		frames = append(frames, piece...)
	}
	return frames
}

// partialPhrase keeps about half of the phrase, alone or with other speech in place of the rest.
func (l *Learner) partialPhrase(phrase []mel.Frame) []mel.Frame {
	m := l.maker
	kept := int(float64(len(phrase)) * m.Between(0.35, 0.6))
	var other []mel.Frame
	if m.Chance(0.66) {
		other = m.Talk(len(phrase)-kept, scene.Level(phrase))
	}
	if m.Chance(0.5) {
		return slices.Concat(phrase[:kept], other)
	}
	return slices.Concat(other, phrase[len(phrase)-kept:])
}
