package local

import (
	"cmp"
	"slices"

	"earshot/providers"
	"earshot/providers/local/internal/text"
)

// utterance is one hold, or hands-free speech between two pauses.
type utterance struct {
	id       string
	settled  string   // the text of the pieces that are done with
	pieces   []*piece // the rest; all but the last are complete
	shown    string
	burst    bool // a sound that is not reported unless it turns out to be a word; see burst.go
	doubtful bool // of the last words that are settled
	foreign  bool // of any settled piece

	// Once a piece's language is unclear, language is that of settled, and other is all of it with the second reading.
	language string
	other    providers.Reading
}

func newUtterance(id string) *utterance { return &utterance{id: id, pieces: []*piece{{}}} }

func (u *utterance) last() *piece { return u.pieces[len(u.pieces)-1] }

// add takes the next frame, and completes a piece when it can, so that little is left to do at the end.
func (u *utterance) add(f frame) {
	p := u.last()
	p.frames = append(p.frames, f)
	if p.latest.timed != nil {
		p.shortenPause()
	}
	if cut := p.cutPoint(); cut > 0 {
		// A new piece, so that no pass over the old one counts for it. Its text stays on show until it is redone.
		head := &piece{frames: p.frames[:cut], complete: true, latest: p.latest}
		head.latest.upTo, head.latest.timed = 0, nil
		u.pieces = append(u.pieces[:len(u.pieces)-1], head, &piece{frames: slices.Clone(p.frames[cut:])})
	}
}

func (u *utterance) end(f frame) {
	u.add(f)
	u.last().complete = true
}

// settle retires the pieces that need no further pass, and returns the first that is left, if any.
func (u *utterance) settle() *piece {
	for len(u.pieces) > 0 {
		p := u.pieces[0]
		if !p.complete || !p.coveredBy(p.latest.upTo) {
			return p
		}
		if p.latest.upTo > 0 && p.latest.text != "" {
			u.keep(p.latest)
		}
		u.foreign = u.foreign || p.latest.foreign
		u.pieces[0], u.pieces = nil, u.pieces[1:]
	}
	return nil
}

func (u *utterance) keep(h hearing) {
	if u.other.Language == "" && h.other.Language != "" {
		u.language, u.other = h.language, providers.Reading{Language: h.other.Language, Text: u.settled}
	}
	first, second := h.text, cmp.Or(h.other.Text, h.text)
	if h.other.Language != "" && h.other.Language == u.language {
		first, second = second, first
	}
	u.settled, u.doubtful = text.Join(u.settled, first), h.confidence < guesswork
	if u.other.Language != "" {
		u.other.Text = text.Join(u.other.Text, second)
	}
}

// retire settles a piece's early words and drops their audio, so that a long hold needs no cut. No pass may be under way.
func (u *utterance) retire(p *piece) {
	count := retirable(p.latest)
	if count == 0 || len(u.pieces) == 0 || p != u.pieces[0] {
		return
	}
	early, rest := p.latest.timed[:count], p.latest.timed[count:]
	u.keep(hearing{words: wordsOf(early)})
	cut := framesIn(between(early[count-1], rest[0]))
	p.frames = slices.Clone(p.frames[cut:])
	p.latest.timed, p.latest.upTo = shifted(rest, -durationOf(cut)), p.latest.upTo-cut
	p.latest.words, p.latest.continues = wordsOf(rest), true
}

// text is all that is known so far.
func (u *utterance) text() string {
	all := u.settled
	for _, p := range u.pieces {
		all = text.Join(all, p.latest.text)
	}
	return all
}
