package render

import (
	"image/color"
	"strconv"
	"strings"

	"earshot/assets"
	"earshot/assets/shape"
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
		l.speech("user", s.Transcript.User, &micSymbol, l.green, l.dim)
	}
	l.aside("waiting", i18n.T(assets.TextNotInDraft), waiting, l.amber, true)
	if !l.agentHasMovedOn() {
		l.aside("command", i18n.T(assets.TextTakenAsCommand), command, l.faint, waiting == "")
	}
	l.correction()
	l.readings()
}

// agentHasMovedOn is true once the agent has answered the last send, whose "send it" is then no news.
func (l *layout) agentHasMovedOn() bool {
	s := l.Snapshot
	confirming := s.Question != nil && s.Question.Confirming
	return s.Draft.Text == "" && !Sending(s) && !confirming && (l.replyShown() || front.AgentIs(s, protocol.SessionWaiting))
}

// readings offers the last turn in each language that it may have been in.
func (l *layout) readings() {
	for i, reading := range l.Snapshot.Transcript.Readings {
		row := rect(margin, l.y, Width-2*margin, 26)
		choose := protocol.Command{Op: protocol.OpDraftLanguage, Draft: l.Snapshot.Draft.ID, Text: reading.Language}
		l.box(row, 8, l.region(row, choose, true, l.raised))
		x := l.text(textLeft, l.y+5, strconv.Itoa(i+1), captionType, l.dim) + gap
		l.text(x, l.y+4, l.fit(front.Line(reading.Text, Width), plainType, textRight-x), plainType, l.bright)
		l.y += row.Dy() + gap
	}
}

// correction offers to remember a mishearing that was just put right.
func (l *layout) correction() {
	offered := l.Snapshot.Transcript.Correction
	if offered == nil {
		return
	}
	remember := protocol.Command{Op: protocol.OpDraftRemember, Draft: l.Snapshot.Draft.ID}
	right := l.buttonsBefore(textRight+4, l.y, 20, control{i18n.T(assets.TextRemember), l.secondary(), remember})
	question := front.Plain(i18n.Tf(assets.TextAlwaysWrite, offered.Written, offered.Heard))
	l.text(textLeft, l.y+2, l.fit(question, captionType, right-textLeft), captionType, l.dim)
	l.y += 20 + gap
}

// aside is words under a caption that says why they are not in the draft, perhaps with a button that puts them there.
func (l *layout) aside(name, caption, words string, hue color.RGBA, keepable bool) {
	if words == "" {
		return
	}
	l.text(textLeft, l.y+2, caption, captionType, hue)
	if keepable {
		keep := protocol.Command{Op: protocol.OpDraftKeep, Draft: l.Snapshot.Draft.ID}
		l.buttonsBefore(textRight+4, l.y, 20, control{i18n.T(assets.TextKeep), l.secondary(), keep})
	}
	l.y += 20
	l.passage(name, words, textLeft, plainType, l.dim, 3, true)
	l.y += gap
}

// speech shows the last words of one side of the call, outside any card so that they cannot pass for the draft.
func (l *layout) speech(name, text string, figure *shape.Shape, hue, ink color.RGBA) {
	if strings.TrimSpace(text) == "" {
		return
	}
	l.symbol(margin+6, l.y+2, figure, hue)
	l.passage(name, text, margin+30, plainType, ink, 3, true)
	l.y += gap
}
