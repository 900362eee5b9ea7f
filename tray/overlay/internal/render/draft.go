package render

import (
	"image/color"
	"strings"
	"time"

	"earshot/assets"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	draftLines     = 7
	queueHeight    = 110
	countdownFrame = time.Second / 30
)

// Sending reports whether a send is under way. One that waits in the queue is not.
func Sending(s *protocol.Snapshot) bool {
	return s.Send.State != "" && s.Send.State != protocol.SendIdle && s.Send.State != protocol.SendQueued
}

// request shows what is being sent, and the draft.
func (l *layout) request() {
	s, draft := l.Snapshot, l.Snapshot.Draft.Text
	if Sending(s) {
		l.outgoing()
		switch {
		case s.Send.As == protocol.AsCommand:
		case s.Send.State == protocol.SendDelivering:
			draft = strings.TrimLeft(strings.TrimPrefix(draft, s.Send.Text), " \n")
		default:
			return
		}
	}
	if draft != "" {
		l.draft(draft)
	}
}

func (l *layout) draft(text string) {
	s := l.Snapshot
	do := func(label string, op protocol.Op) control {
		return control{label, l.quiet(l.surface), protocol.Command{Op: op, Draft: s.Draft.ID}}
	}
	controls := []control{do(i18n.T(assets.TextEdit), protocol.OpDraftEdit), do(i18n.T(assets.TextTypeIt), protocol.OpDraftType)}
	if !copiesOnly(s) { // or else the main button copies
		controls = append(controls, do(i18n.T(assets.TextCopy), protocol.OpDraftCopy))
	}
	controls = append(controls, do(i18n.T(assets.TextClear), protocol.OpDraftClear), do(i18n.T(assets.TextUndo), protocol.OpDraftUndo))
	caption := i18n.T(assets.TextDraft)
	if notice := l.freshNotice(); notice != nil && (notice.Tone == notices.ToneError || notice.Code == notices.SendCancelled) {
		caption = i18n.T(assets.TextDraftKept)
	}
	l.card(l.surface, func() {
		l.text(textLeft, l.y, caption, captionType, l.faint)
		right := textRight + 7
		for _, c := range controls {
			right = l.buttonsBefore(right, l.y-3, 22, c) + buttonGap
		}
		l.y += captionType.leading + 5
		if s.Send.Unconfirmed {
			l.text(textLeft, l.y, i18n.T(assets.TextUnconfirmed), captionType, l.amber)
			l.y += captionType.leading + 2
		}
		l.longText("draft", text, bodyType, true)
	})
}

func (l *layout) outgoing() {
	send := l.Snapshot.Send
	title, hue := i18n.T(assets.TextDelivering), l.blue
	switch send.State {
	case protocol.SendAsking:
		title = i18n.T(assets.TextSendThis)
	case protocol.SendCountdown:
		title = i18n.T(assets.TextCountdown)
	case protocol.SendAwaiting:
		title = i18n.T(assets.TextAwaitingWords)
	}
	var controls []control
	if send.State != protocol.SendDelivering {
		controls = append(controls, l.cancelButton(hue))
	}
	l.card(l.tint(hue), func() {
		l.text(textLeft+l.width(title, titleType)+gap, l.y+5, sendKind(send.As), smallType, l.dim)
		l.heading(title, hue, controls...)
		if send.As == protocol.AsCommand {
			l.longText("slash", send.Text, monoType, true)
		} else {
			l.longText("send", send.Text, bodyType, true)
		}
		if send.State == protocol.SendCountdown {
			l.countdown(hue)
		}
	})
}

func sendKind(as protocol.SendKind) string {
	switch as {
	case protocol.AsSteering:
		return i18n.T(assets.TextAsSteering)
	case protocol.AsFollowUp:
		return i18n.T(assets.TextAsFollowUp)
	case protocol.AsAnswer:
		return i18n.T(assets.TextAsAnswer)
	case protocol.AsCommand:
		return i18n.T(assets.TextAsCommand)
	}
	return ""
}

func (l *layout) countdown(hue color.RGBA) {
	send := l.Snapshot.Send
	left := send.Until.Sub(l.Now)
	l.progress(rect(textLeft, l.y+7, textWidth, 4), float64(left)/float64(max(send.Until.Sub(send.Since), 1)), hue)
	l.y += 14
	if left > 0 {
		l.redrawAt(l.Now.Add(countdownFrame))
	}
}

// longText is a card's body. A line under it says how much is out of sight.
func (l *layout) longText(name, text string, s style, tail bool) {
	var hidden string
	switch above, below := l.passage(name, text, textLeft, s, l.bright, draftLines, tail); {
	case above > 0 && below > 0:
		hidden = i18n.Tf(assets.TextHiddenBoth, grouped(above), grouped(below))
	case above > 0:
		hidden = i18n.Tf(assets.TextHiddenAbove, grouped(above))
	case below > 0:
		hidden = i18n.Tf(assets.TextHiddenBelow, grouped(below))
	default:
		return
	}
	l.textBefore(textRight, l.y+2, hidden, captionType, l.amber)
	l.y += captionType.leading + 2
}

// queue lists the sends that wait for the end of the turn, each with a cross that puts it back into the draft.
func (l *layout) queue() {
	const left, right = textLeft + 20, textRight - 26
	queue, fill := l.Snapshot.Queue, l.tint(l.violet)
	if len(queue) == 0 {
		return
	}
	var rows []row
	for position, queued := range queue {
		rows = append(rows, blankRow(3))
		lines := l.lines(queued.Text, plainType, right-left)
		for i := range lines {
			rows = append(rows, row{plainType.leading, func(l *layout) {
				if i == 0 {
					l.text(textLeft, l.y+2, grouped(position+1), captionType, l.violet)
					l.crossButton(textRight-18, l.y, 20, fill, protocol.Command{Op: protocol.OpDraftCancel, ID: queued.ID})
				}
				l.paragraph(left, right, lines[i:i+1], plainType, l.bright)
			}})
		}
	}
	l.card(fill, func() {
		top := l.y
		l.text(textLeft, top, i18n.T(assets.TextQueued), captionType, l.violet)
		l.y += captionType.leading + 2
		if !l.rows("queue", queue[0].ID, rows, queueHeight, false) {
			l.textBefore(textRight, top, i18n.T(assets.TextScrollForMore), smallType, l.dim)
		}
	})
}

func (l *layout) note() {
	if l.Snapshot.Note == nil {
		return
	}
	l.card(l.surface, func() {
		l.heading(i18n.T(assets.TextNote), l.dim,
			control{i18n.T(assets.TextAccept), l.primary(), protocol.Command{Op: protocol.OpNoteAccept}},
			control{i18n.T(assets.TextDiscard), l.secondary(), protocol.Command{Op: protocol.OpNoteDiscard}})
		l.longText("note", l.Snapshot.Note.Text, bodyType, false)
	})
}
