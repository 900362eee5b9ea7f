package render

import (
	"image/color"
	"strconv"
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
	l.readings()
}

// readings offers the last turn in each language that it may have been in.
func (l *layout) readings() {
	for i, reading := range l.Snapshot.Transcript.Readings {
		row := rect(margin, l.y, barWidth-2*margin, 26)
		choose := protocol.Command{Op: protocol.OpDraftLanguage, Draft: l.Snapshot.Draft.ID, Text: reading.Language}
		l.box(row, 8, l.region(row, choose, true, raised))
		x := l.text(textLeft, l.y+5, strconv.Itoa(i+1), captionType, dim) + gap
		l.text(x, l.y+4, l.fit(front.Line(reading.Text, barWidth), plainType, textRight-x), plainType, bright)
		l.y += row.Dy() + gap
	}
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
