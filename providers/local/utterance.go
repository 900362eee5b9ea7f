package local

import (
	"slices"

	"earshot/providers/local/internal/text"
)

// utterance is one hold, or hands-free speech between two pauses.
type utterance struct {
	id       string
	settled  string   // the text of the pieces that are done with
	pieces   []*piece // the rest; all but the last are complete
	shown    string
	doubtful bool // of the last words that are settled
}

func newUtterance(id string) *utterance { return &utterance{id: id, pieces: []*piece{{}}} }

func (u *utterance) last() *piece { return u.pieces[len(u.pieces)-1] }

// add takes the next frame, and completes a piece when it can, so that little is left to do at the end.
func (u *utterance) add(f frame) {
	p := u.last()
	p.frames = append(p.frames, f)
	if cut := p.cutPoint(); cut > 0 {
		// A new piece, so that no pass over the old one counts for it. Its text stays on show until it is redone.
		head := &piece{frames: p.frames[:cut], complete: true, latest: p.latest}
		head.latest.upTo = 0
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
			u.settled, u.doubtful = text.Join(u.settled, p.latest.text), p.latest.confidence < guesswork
		}
		u.pieces[0], u.pieces = nil, u.pieces[1:]
	}
	return nil
}

// text is all that is known so far.
func (u *utterance) text() string {
	all := u.settled
	for _, p := range u.pieces {
		all = text.Join(all, p.latest.text)
	}
	return all
}
