package render

import (
	"earshot/assets"
	"earshot/internal/view"
	"earshot/tray/internal/front"
)

// enrolment asks for the next take of the wake phrase, over one bar for each take.
func (l *layout) enrolment() {
	e := l.Snapshot.Enrolment
	if e == nil || e.Takes <= 0 {
		return
	}
	prompt := view.T(assets.TextSayPhrase)
	if e.Done >= e.Takes {
		prompt = view.T(assets.TextLearning)
	} else if e.Phrase != "" {
		prompt = view.Tf(assets.TextSayThis, front.Line(e.Phrase, maxLineChars))
	}
	l.card(tint(green), func() {
		const buttonRoom = 120
		top, cancel := l.y, cancelOffer(green)
		cancel.command = view.Command{Op: view.OpCallEnd}
		right := l.heading(l.fit(prompt, titleType, textWidth-buttonRoom), bright, cancel)
		l.textBefore(right, top+4, view.Tf(assets.TextPlanProgress, min(e.Done+1, e.Takes), e.Takes), smallType, dim)
		step := (textWidth + gap) / e.Takes
		for take := range e.Takes {
			l.progress(rect(textLeft+take*step, l.y+4, step-gap, 4), float64(e.Done-take), green)
		}
		l.y += 12
	})
}
