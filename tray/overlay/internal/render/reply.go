package render

import (
	"image/color"

	"earshot/assets"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
	"earshot/tray/overlay/internal/reply"
)

const (
	summaryHeight    = 340
	wholeReplyHeight = 420
)

// replyRows is a reply laid out, kept while it stays on show.
type replyRows struct {
	of      protocol.AgentReply
	view    ReplyView
	rows    []row
	summary reply.Summary
}

func (l *layout) replyShown() bool { return l.Reply != ReplyHidden && l.Snapshot.LastReply != nil }

// lastReply has no tick, because only the reply's own words can say whether the work went well.
func (l *layout) lastReply() {
	if !l.replyShown() {
		l.reply = replyRows{}
		return
	}
	last := *l.Snapshot.LastReply
	if l.reply.of != last || l.reply.view != l.Reply {
		l.reply = l.layOutReply(last)
	}
	title, hue, fill := i18n.T(assets.TextReplied), l.faint, l.surface
	switch {
	case last.Failed:
		title, hue, fill = i18n.T(assets.TextTurnFailed), l.red, l.tint(l.red)
	case last.Question != "":
		title, hue = i18n.T(assets.TextQuestion), l.amber
	case len(l.reply.rows) == 0:
		title = i18n.T(assets.TextNoReply)
	}
	top := l.y
	l.card(fill, func() {
		x := l.text(textLeft, l.y, title, captionType, hue)
		if last.Failed {
			l.text(x+gap, l.y, string(notices.AgentFailed), codeType, hue)
		}
		l.replyBody(fill)
	})
	if l.reply.summary.Shortened {
		l.region(rect(margin, top, Width-2*margin, l.y-gap-top), protocol.Command{Op: OpOpenReply}, true, fill)
	}
}

func (l *layout) replyBody(fill color.RGBA) {
	room, toggle := summaryHeight, control{colours: l.quiet(fill)}
	switch {
	case l.Reply == ReplyWhole:
		room, toggle.label, toggle.command.Op = wholeReplyHeight, i18n.T(assets.TextClose), OpCloseReply
	case l.reply.summary.Shortened:
		toggle.label, toggle.command.Op, toggle.colours.ink = i18n.T(assets.TextShowAll), OpOpenReply, l.blue
	}
	right := textRight + 7
	if toggle.label != "" {
		right = l.buttonsBefore(right, l.y-3, 22, toggle)
	}
	// With the talk key, replies are not spoken unasked, and nothing else on show says that they can be.
	if len(l.reply.rows) > 0 && !l.Snapshot.Narrating && !front.InCall(l.Snapshot) {
		l.buttonsBefore(right, l.y-3, 22, control{i18n.T(assets.TextReadAloud), l.quiet(fill), protocol.Command{Op: protocol.OpReplyRead}})
	}
	l.y += captionType.leading
	if len(l.reply.rows) > 0 {
		l.y += 5
	}
	// On a small screen even a summary may not fit, and then its ending matters most.
	l.rows("reply", l.reply.of.Text, l.reply.rows, room, l.Reply == ReplySummary)
	if count := l.reply.summary.Troubles; count > 0 {
		l.text(textLeft, l.y+5, i18n.Tf(assets.TextMoreTroubles, count), captionType, l.amber)
		l.y += captionType.leading + 5
	}
}

func (l *layout) layOutReply(last protocol.AgentReply) replyRows {
	laid, blocks := replyRows{of: last, view: l.Reply}, reply.Parse(last.Text)
	if l.Reply == ReplySummary {
		laid.summary = reply.Summarise(blocks, last.Question != "")
		blocks = laid.summary.Blocks
	}
	for i, block := range blocks {
		if block.Apart && i > 0 {
			laid.rows = append(laid.rows, blankRow(5))
		}
		laid.rows = append(laid.rows, l.blockRows(block)...)
	}
	return laid
}

func (l *layout) blockRows(block reply.Block) (rows []row) {
	s, left := plainType, textLeft
	switch block.Kind {
	case reply.Heading, reply.Question:
		s = titleType
	case reply.Code:
		s = monoType
	}
	if block.Marker != "" {
		left += max(l.width(block.Marker, plainType)+5, 16)
	}
	lines := l.setter(s).Wrap(block.Text, float64(textRight-left)*l.scale)
	for i := range lines {
		rows = append(rows, row{s.leading, func(l *layout) {
			if i == 0 {
				l.text(textLeft, l.y, block.Marker, plainType, l.faint)
			}
			l.paragraph(left, textRight, lines[i:i+1], s, l.bright)
		}})
	}
	return rows
}
