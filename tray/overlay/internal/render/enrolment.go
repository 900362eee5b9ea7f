package render

import (
	"earshot/assets"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
)

// enrolment asks for the next take of the wake phrase, over one bar for each take.
func (l *layout) enrolment() {
	e := l.Snapshot.Enrolment
	if e == nil || e.Takes <= 0 {
		return
	}
	prompt := i18n.T(assets.TextSayPhrase)
	if e.Done >= e.Takes {
		prompt = i18n.T(assets.TextLearning)
	} else if e.Phrase != "" {
		prompt = i18n.Tf(assets.TextSayThis, front.Line(e.Phrase, maxLineChars))
	}
	l.card(l.tint(l.green), func() {
		const buttonRoom = 120
		top, cancel := l.y, l.cancelButton(l.green)
		cancel.command = protocol.Command{Op: protocol.OpCallEnd}
		right := l.heading(l.fit(prompt, titleType, textWidth-buttonRoom), l.bright, cancel)
		l.textBefore(right, top+4, i18n.Tf(assets.TextPlanProgress, min(e.Done+1, e.Takes), e.Takes), smallType, l.dim)
		step := (textWidth + gap) / e.Takes
		for take := range e.Takes {
			l.progress(rect(textLeft+take*step, l.y+4, step-gap, 4), float64(e.Done-take), l.green)
		}
		l.y += 12
	})
}
