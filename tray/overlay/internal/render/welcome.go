package render

import (
	"strings"

	"earshot/assets"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
)

const helpHeight = 400

// welcoming is true at a first launch, and when the overlay is asked for while it has nothing else to show.
func (l *layout) welcoming() bool {
	s := l.Snapshot
	notice, _ := front.FreshNotice(s, l.Now)
	wanted := l.Welcome || notice != nil && notice.Code == notices.Ready
	return wanted && s.Draft.Text == "" && s.Question == nil && len(s.Help) == 0 && !l.replyShown() && front.ActivityOf(s).Quiet()
}

func (l *layout) welcome() {
	if !l.welcoming() {
		return
	}
	s := l.Snapshot
	l.card(l.surface, func() {
		l.heading(i18n.T(assets.TextWelcome), l.bright)
		switch {
		case s.KeyOffer != nil:
			l.step(1, i18n.T(assets.TextStepTakeKey))
			l.step(2, i18n.T(assets.TextStepSend))
		case s.Hotkeys.Talk == "":
			l.step(1, i18n.T(assets.TextHintNoKey))
			l.step(2, i18n.T(assets.TextHintSpeak))
		default:
			l.step(1, i18n.T(assets.TextHintHold))
			l.step(2, i18n.T(assets.TextStepSend))
		}
		l.y += 4
		settings := control{i18n.T(assets.TextSettings), l.secondary(), protocol.Command{Op: protocol.OpPanelOpen}}
		if len(s.Sessions) == 0 {
			settings.label, settings.colours = i18n.T(assets.TextConnectAgent), l.primary()
		}
		l.buttonsBefore(textRight+3, l.y, 28, settings, control{i18n.T(assets.TextWhatToSay), l.secondary(), front.AskForHelp()})
		l.y += 28
	})
}

// offeringKey is true while the user is told of the talk key, or of why there is none.
func (l *layout) offeringKey() bool {
	notice, _ := front.FreshNotice(l.Snapshot, l.Now)
	return l.Snapshot.KeyOffer != nil && (l.welcoming() || notice != nil && notice.Code == notices.HotkeyTaken)
}

func (l *layout) keyOffer() {
	if !l.offeringKey() {
		return
	}
	offer := l.Snapshot.KeyOffer
	l.card(l.tint(l.amber), func() {
		l.badge(textLeft, l.y+1, symbolSize, &alertSymbol, l.amber)
		l.passage("offer", i18n.Tf(assets.TextKeyTaken, front.KeyName(offer.Taken)), textLeft+symbolSize+gap, plainType, l.bright, 2, false)
		l.buttonsBefore(textRight+3, l.y+4, 28, control{i18n.Tf(assets.TextUseKey, front.KeyName(offer.Free)), l.primary(), front.TakeOffer(offer)})
		l.y += 32
	})
}

// step draws the talk key in place of the "%s" of its words.
func (l *layout) step(number int, words string) {
	l.box(rect(textLeft, l.y+2, 18, 18), 9, l.raised)
	l.text(textLeft+6, l.y+3, grouped(number), captionType, l.dim)
	before, after, withKey := strings.Cut(words, "%s")
	x := l.text(textLeft+28, l.y, before, bodyType, l.bright)
	if withKey {
		for _, key := range front.Keycaps(l.Snapshot.Hotkeys.Talk) {
			width := l.width(key, captionType) + 14
			l.box(rect(x+1, l.y, width, 23), 6, l.rim)
			l.box(rect(x+2, l.y+1, width-2, 20), 5, l.ground)
			l.text(x+8, l.y+3, key, captionType, l.bright)
			x += width + 3
		}
	}
	l.text(x, l.y, after, bodyType, l.bright)
	l.y += bodyType.leading + 6
}

// help lists what can be said now, beside what it does.
func (l *layout) help() {
	const column = textLeft + 190
	hints := l.Snapshot.Help
	if len(hints) == 0 {
		return
	}
	var rows []row
	for _, hint := range hints {
		say, does := l.lines(hint.Say, titleType, column-textLeft-gap), l.lines(hint.Does, plainType, textRight-column)
		rows = append(rows, row{max(len(say), len(does))*plainType.leading + 4, func(l *layout) {
			top := l.y + 4
			l.y = top
			l.paragraph(textLeft, column-gap, say, titleType, l.bright)
			l.y = top
			l.paragraph(column, textRight, does, plainType, l.dim)
		}})
	}
	l.card(l.surface, func() {
		top := l.y
		l.text(textLeft, top, i18n.T(assets.TextYouCanSay), captionType, l.faint)
		l.y += captionType.leading
		if !l.rows("help", hints[0].Say, rows, helpHeight, false) {
			l.textBefore(textRight, top, i18n.T(assets.TextScrollForMore), smallType, l.dim)
		}
	})
}
