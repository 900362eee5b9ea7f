package grammar

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"earshot/internal/pinyin"
)

// soundAlikes says what a homophone of each kind of Chinese phrase is taken for. Only 发送 keeps its power to send, because
// no word sounds like it; 传颂 and 踢脚 are words. A yes is never matched by sound. Later rows win where sounds are the same.
var soundAlikes = []struct{ listed, taken role }{
	{otherSend, misheard}, {commit, commitOnly}, {commitOnly, commitOnly}, {send, send},
	{undo, undo}, {ourUndo, undo}, {wipe, wipe}, {ourWipe, wipe}, {goodbye, goodbye}, {ourGoodbye, goodbye}, {asSaid, asSaid},
	{cancel, cancel}, {wait, cancel}, {noOrNot, noOrNot}, {negator, negator},
}

var chineseSounds = sync.OnceValue(func() *phrases[role] {
	var sounds phrases[role]
	for _, row := range soundAlikes {
		for _, entry := range entries(chinese.roles[row.listed]) {
			for _, phrase := range expand(entry) {
				// One syllable has too many homophones, but a negation must not be missed.
				if tokens := tokenize(phrase); len(tokens) > 1 || row.taken == negator || row.taken == noOrNot {
					sounds.addTokens(soundsOf(tokens), row.taken)
				}
			}
		}
	}
	sounds.addTokens(soundsOf(tokenize("发送了")), misheard) // as in 别发送了
	sounds.addTokens(soundsOf(tokenize("吧")), asking)     // 发送把 may be 发送吧, or the start of a sentence
	return &sounds
})

// soundsOf replaces each Chinese character with its sound, spelt so that no word can be mistaken for it.
func soundsOf(tokens []token) []token {
	sounds := slices.Clone(tokens)
	for i, t := range tokens {
		if syllable := pinyin.Syllable(t.initial()); syllable != "" {
			sounds[i].text = "/" + pinyin.Fuzzy(syllable)
		}
	}
	return sounds
}

// bySound reads a Chinese command that the recogniser wrote with other characters.
func (p parsed) bySound() (Reading, bool) {
	if !slices.ContainsFunc(p.tokens, func(t token) bool { return unicode.Is(unicode.Han, t.initial()) }) {
		return Reading{}, false
	}
	sounds := soundsOf(p.tokens)
	lastGuess, weakNegation := -1, false
	p.shape = shapeWith(p.tokens, p.sendPhrases, func(i int) (role, int) {
		r, n := words().roles.match(p.tokens[i:], noMark)
		if guess, m := chineseSounds().match(sounds[i:], noMark); m > n {
			lastGuess, weakNegation = i, weakNegation || m == 1 && guess != asking
			return guess, m
		}
		return r, n
	})
	if has(p.text, other) {
		if from, ok := p.closingPhrases(); ok && lastGuess >= p.first[from] {
			return p.askOrRefuse(from)
		}
		return Reading{}, false
	}
	switch kind := kindOf(p.text); {
	case kind != Refusal && kind != No:
		reading := p.readWhole()
		return reading, reading.Kind != Dictation
	case weakNegation, !strings.ContainsAny(p.text, commands), has(p.text, commit, commitOnly):
		return p.keptRefusal(), true // 补发送 and 登一下 may be just what they say
	}
	return p.read(), true
}
