package render

import (
	"image/color"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"earshot/assets"
	"earshot/assets/shape"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
)

const (
	draftLines     = 7
	headingHeight  = 24
	countdownFrame = time.Second / 30
)

// headingButton is a button in a card's heading.
type headingButton struct {
	label   string
	colours buttonColours
	command protocol.Command
}

func cancelButton(hue color.RGBA) headingButton {
	return headingButton{i18n.T(assets.TextCancel), buttonColours{shape.Mix(ground, hue, 0.28), bright}, protocol.Command{Op: protocol.OpDraftCancel}}
}

// heading draws a card's title with its buttons, rightmost first. It returns where they start.
func (l *layout) heading(title string, hue color.RGBA, buttons ...headingButton) (right int) {
	l.text(textLeft, l.y+3, title, titleType, hue)
	right = textRight + 3
	for _, o := range buttons {
		width := l.width(o.label, captionType) + 22
		l.button(rect(right-width, l.y, width, headingHeight), o.label, captionType, o.colours, o.command)
		right -= width + 6
	}
	l.y += headingHeight + 4
	return right - 3
}

// Sending reports whether a send is under way.
func Sending(s *protocol.Snapshot) bool {
	return s.Send.State != "" && s.Send.State != protocol.SendIdle
}

// request shows what is being sent, the draft, or how to begin one.
func (l *layout) request() {
	s := l.Snapshot
	draft := s.Draft.Text
	switch s.Send.State {
	case protocol.SendAsking:
		l.outgoing(i18n.T(assets.TextSendThis), blue, cancelButton(blue))
		return
	case protocol.SendCountdown:
		l.outgoing(i18n.T(assets.TextCountdown), blue, cancelButton(blue))
		return
	case protocol.SendAwaiting:
		l.outgoing(i18n.T(assets.TextAwaitingWords), blue, cancelButton(blue))
		return
	case protocol.SendQueued:
		l.outgoing(i18n.T(assets.TextQueued), violet, cancelButton(violet))
	case protocol.SendDelivering:
		l.outgoing(i18n.T(assets.TextDelivering), blue)
	}
	if Sending(s) {
		draft = strings.TrimLeft(strings.TrimPrefix(draft, s.Send.Text), " \n")
	}
	switch {
	case draft != "":
		l.card(card, func() {
			top := l.y
			caption, hue := i18n.T(assets.TextDraft), faint
			if s.Send.Unconfirmed {
				caption, hue = i18n.T(assets.TextUnconfirmed), amber
			}
			l.text(textLeft, top, caption, captionType, hue)
			edit := i18n.T(assets.TextEdit)
			width := l.width(edit, captionType) + 16
			l.button(rect(textRight+4-width, top-4, width, 20), edit, captionType, secondary, protocol.Command{Op: protocol.OpDraftEdit})
			l.y += captionType.leading + 2
			l.longText("draft", draft, true, textRight-width-4, top-2)
		})
	case !Sending(s) && s.Question == nil && s.Note == nil && s.Enrolment == nil:
		l.hint()
	}
}

func (l *layout) outgoing(title string, hue color.RGBA, buttons ...headingButton) {
	send := l.Snapshot.Send
	l.card(tint(hue), func() {
		top := l.y
		right := l.heading(title, hue, buttons...)
		l.longText("send", send.Text, true, right, top+4)
		if send.State != protocol.SendCountdown {
			return
		}
		left := send.Until.Sub(l.Now)
		l.progress(rect(textLeft, l.y+7, textWidth, 4), float64(left)/float64(max(send.Until.Sub(send.Since), 1)), hue)
		l.y += 14
		if left > 0 {
			l.redrawAt(l.Now.Add(countdownFrame))
		}
	})
}

// longText is a card's body. How much of it is out of sight is written at the given place in the heading.
func (l *layout) longText(name, text string, tail bool, right, top int) {
	var hidden string
	switch above, below := l.passage(name, text, textLeft, bodyType, bright, draftLines, tail); {
	case above > 0 && below > 0:
		hidden = i18n.Tf(assets.TextHiddenBoth, grouped(above), grouped(below))
	case above > 0:
		hidden = i18n.Tf(assets.TextHiddenAbove, grouped(above))
	case below > 0:
		hidden = i18n.Tf(assets.TextHiddenBelow, grouped(below))
	}
	l.textBefore(right, top, hidden, smallType, dim)
}

func (l *layout) hint() {
	s := l.Snapshot
	hint := i18n.T(assets.TextHintHold)
	switch {
	case front.InCall(s) && s.Call.Muted:
		hint = i18n.T(assets.TextHintMuted)
	case front.InCall(s) && s.Call.VoiceOnly:
		hint = i18n.T(assets.TextHintVoiceOnly)
	case front.InCall(s) && (s.Call.Mode == protocol.ModeHandsFree || s.Call.Listening):
		hint = i18n.T(assets.TextHintSpeak)
	case s.Hotkeys.Talk == "":
		hint = i18n.T(assets.TextHintNoKey)
	}
	l.card(card, func() {
		before, after, withKey := strings.Cut(hint, "%s")
		x := l.text(textLeft, l.y+1, before, plainType, faint)
		if withKey {
			x = l.keycaps(x+2, s.Hotkeys.Talk)
		}
		l.text(x, l.y+1, after, plainType, faint)
		l.y += bodyType.leading
	})
}

func (l *layout) keycaps(x int, chord string) int {
	for key := range strings.FieldsFuncSeq(chord, func(r rune) bool { return r == '+' }) {
		initial, size := utf8.DecodeRuneInString(key)
		key = string(unicode.ToUpper(initial)) + key[size:]
		width := l.width(key, captionType) + 12
		l.box(rect(x, l.y, width, 20), 5, raised)
		l.text(x+6, l.y+2, key, captionType, dim)
		x += width + 3
	}
	return x - 1
}

// repeatsCard reports whether a notice would only say what the card below it shows, and cover more of the agent's window.
func (l *layout) repeatsCard(notice *protocol.Notice) bool {
	return (notice.Code == notices.AgentQuestion && l.Snapshot.Question != nil) ||
		(notice.Code == notices.SendWaiting && l.Snapshot.Send.State == protocol.SendQueued)
}

func (l *layout) notice() {
	notice, until := front.FreshNotice(l.Snapshot, l.Now)
	if notice == nil || l.repeatsCard(notice) {
		return
	}
	l.redrawAt(until)
	hue, figure := blue, &infoSymbol
	switch notice.Tone {
	case notices.ToneSuccess:
		hue, figure = green, &checkSymbol
	case notices.ToneAttention:
		hue, figure = amber, &alertSymbol
	case notices.ToneError:
		hue, figure = red, &alertSymbol
	}
	l.card(tint(hue), func() {
		const left = textLeft + symbolSize + gap
		l.box(rect(textLeft, l.y+1, symbolSize, symbolSize), symbolSize/2, hue)
		l.symbol(textLeft, l.y+1, figure, ground)
		code := string(notice.Code)
		lines := l.lines(notice.Text, plainType, textRight-left)
		if len(lines) == 1 && left+l.width(lines[0].text, plainType)+2*gap+l.width(code, codeType) <= textRight {
			l.textBefore(textRight, l.y+2, code, codeType, hue)
		} else {
			l.text(left, l.y+1, code, codeType, hue)
			l.y += codeType.leading + 2
		}
		l.passage("notice", notice.Text, left, plainType, shape.Mix(bright, hue, 0.1), 4, false)
	})
}

func (l *layout) note() {
	if l.Snapshot.Note == nil {
		return
	}
	l.card(card, func() {
		top := l.y
		right := l.heading(i18n.T(assets.TextNote), dim,
			headingButton{i18n.T(assets.TextAccept), primary, protocol.Command{Op: protocol.OpNoteAccept}},
			headingButton{i18n.T(assets.TextDiscard), secondary, protocol.Command{Op: protocol.OpNoteDiscard}})
		l.longText("note", l.Snapshot.Note.Text, false, right, top+4)
	})
}
