package render

import (
	"image/color"
	"strings"

	"earshot/assets"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
)

// spoken shows the user's words that are outside the draft, each of them once.
func (l *layout) spoken() {
	s := l.Snapshot
	waiting, command := s.Draft.Waiting, s.Transcript.Command
	heard := strings.TrimSpace(strings.TrimSuffix(s.Transcript.User, command))
	if !strings.HasSuffix(waiting, heard) {
		l.speech("user", s.Transcript.User, &micSymbol, green, dim)
	}
	l.aside("waiting", i18n.T(assets.TextNotInDraft), waiting, amber, true)
	l.aside("command", i18n.T(assets.TextTakenAsCommand), command, faint, waiting == "")
	l.correction()
}

// correction offers to remember a mishearing that was just put right.
func (l *layout) correction() {
	offered := l.Snapshot.Transcript.Correction
	if offered == nil {
		return
	}
	label := i18n.T(assets.TextRemember)
	width := l.width(label, captionType) + 16
	l.button(rect(textRight+4-width, l.y, width, 20), label, captionType, secondary, protocol.Command{Op: protocol.OpDraftRemember, Draft: l.Snapshot.Draft.ID})
	question := front.Plain(i18n.Tf(assets.TextAlwaysWrite, offered.Written, offered.Heard))
	l.text(textLeft, l.y+2, l.fit(question, captionType, textWidth-width-gap), captionType, dim)
	l.y += 20 + gap
}

// aside is words under a caption that says why they are not in the draft, perhaps with a button that puts them there.
func (l *layout) aside(name, caption, words string, hue color.RGBA, keepable bool) {
	if words == "" {
		return
	}
	l.text(textLeft, l.y+2, caption, captionType, hue)
	if keepable {
		keep, cmd := i18n.T(assets.TextKeep), protocol.Command{Op: protocol.OpDraftKeep, Draft: l.Snapshot.Draft.ID}
		width := l.width(keep, captionType) + 16
		l.button(rect(textRight+4-width, l.y, width, 20), keep, captionType, secondary, cmd)
	}
	l.y += 20
	l.passage(name, words, textLeft, plainType, dim, 3, true)
	l.y += gap
}
