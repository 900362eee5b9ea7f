package render

import (
	"cmp"
	"image/color"
	"slices"

	"earshot/assets"
	"earshot/assets/shape"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
)

const (
	headerHeight  = 42
	chipHeight    = 22
	chipNameWidth = 110
	chipHostWidth = 70 // more, since a spoken name ends in its host
)

// header names the focused session, and has its buttons.
func (l *layout) header() {
	const left, middle = margin + 22, headerHeight / 2
	s, controls := l.Snapshot, l.agentControls()
	if s.LastReply != nil && !l.replyShown() {
		controls = append(controls, control{i18n.T(assets.TextLastReply), l.quiet(l.ground), protocol.Command{Op: OpOpenReply}})
	}
	l.dismissButton(Width-margin-26, middle-13)
	right := l.buttonsBefore(Width-margin-26-4, middle-headingHeight/2, headingHeight, controls...)

	spans, hue := l.identity(titleType, l.bright), l.muted
	if s.Session != nil {
		hue = l.sessionHue(s.Session)
		if s.Session.Gone || s.Session.State != protocol.SessionIdle && !s.Session.Offline {
			spans = slices.Insert(spans, 1, span{text: front.SessionStatus(s.Session), style: smallType, ink: hue})
		}
	} else {
		spans = append(spans, span{text: i18n.T(assets.TextSendCopies), style: smallType, ink: l.faint})
	}
	l.symbol(margin+2, middle-symbolSize/2, &dotSymbol, hue)
	l.squeezed(spans, right-left)
	l.spans(left, middle, spans...)
	l.y = headerHeight
}

// identity says where a send would go.
func (l *layout) identity(s style, ink color.RGBA) []span {
	session := l.Snapshot.Session
	if session == nil {
		return []span{{text: i18n.T(assets.TextNoSession), style: s, ink: ink}}
	}
	spans := []span{{text: front.Line(session.Name, maxLineChars), style: s, ink: ink, elastic: true}}
	if session.Offline {
		spans = append(spans, span{text: i18n.T(assets.TextOffline), style: smallType, ink: l.red})
	}
	if session.CopyOnly {
		spans = append(spans, span{text: i18n.T(assets.TextCopyOnly), style: smallType, ink: l.blue})
	}
	return spans
}

func (l *layout) sessionHue(session *protocol.Session) color.RGBA {
	switch {
	case session.Gone, session.Offline:
		return l.red
	case session.State == protocol.SessionWorking:
		return l.violet
	case session.State == protocol.SessionWaiting:
		return l.amber
	}
	return l.green
}

// dismissible is false in a hands-free call, whose open microphone is never out of sight.
func (l *layout) dismissible() bool { return l.Snapshot.Call.Mode != protocol.ModeHandsFree }

func (l *layout) dismissButton(x, y int) {
	if l.dismissible() {
		l.crossButton(x, y, 26, l.ground, protocol.Command{Op: protocol.OpDismiss})
	}
}

func (l *layout) agentControls() (controls []control) {
	s := l.Snapshot
	if front.CanStop(s) {
		controls = append(controls, control{i18n.T(assets.TextStop), l.secondary(), protocol.Command{Op: protocol.OpStop}})
	}
	if front.AgentIs(s, protocol.SessionWaiting) && s.Question == nil {
		controls = append(controls, control{i18n.T(assets.TextGoThere), l.toned(l.amber), protocol.Command{Op: protocol.OpSessionSwitch, ID: s.Session.ID}})
	}
	return controls
}

// otherSessions has those with news first.
func (l *layout) otherSessions() (others []*protocol.Session) {
	s := l.Snapshot
	for i := range s.Sessions {
		if other := &s.Sessions[i]; !other.Gone && !front.Focused(s, other) {
			others = append(others, other)
		}
	}
	urgency := func(other *protocol.Session) int {
		return slices.Index([]protocol.News{protocol.NewsWaiting, protocol.NewsFailed, protocol.NewsFinished, ""}, front.NewsOf(s, other))
	}
	slices.SortStableFunc(others, func(a, b *protocol.Session) int { return urgency(a) - urgency(b) })
	return others
}

// chips is one row of the other sessions. The menu has those that do not fit.
func (l *layout) chips() {
	const moreWidth = 34
	others, x := l.otherSessions(), margin
	for i, other := range others {
		if x+l.chipWidth(other) > Width-margin-moreWidth {
			hue := l.faint
			if front.NewsOf(l.Snapshot, other) != "" {
				hue = l.amber
			}
			l.text(x+2, l.y+1, "+"+grouped(len(others)-i), captionType, hue)
			break
		}
		l.chip(x, l.y-2, other)
		x += l.chipWidth(other) + buttonGap
	}
	if len(others) > 0 {
		l.y += chipHeight + gap - 2
	}
}

// chipName is the name that "switch to" takes.
func (l *layout) chipName(other *protocol.Session) string {
	room := chipNameWidth
	if other.Host != "" {
		room += chipHostWidth
	}
	return l.fit(front.Line(cmp.Or(other.SpokenName, other.Name), maxLineChars), smallType, room)
}

func (l *layout) chipWidth(other *protocol.Session) int {
	return l.width(l.chipName(other), smallType) + 32
}

// chip tells the kinds of news apart by symbol as well as by colour.
func (l *layout) chip(x, y int, other *protocol.Session) {
	var figure *shape.Shape
	hue, fill, ink := l.muted, l.surface, l.dim
	switch front.NewsOf(l.Snapshot, other) {
	case protocol.NewsWaiting:
		hue, figure = l.amber, &askSymbol
	case protocol.NewsFailed:
		hue, figure = l.red, &alertSymbol
	case protocol.NewsFinished:
		hue, figure = l.green, &checkSymbol
	default:
		if other.Offline || other.State == protocol.SessionWorking {
			hue = l.sessionHue(other)
		}
	}
	if figure != nil {
		fill, ink = shape.Mix(l.ground, hue, 0.18), l.bright
	}
	area := rect(x, y, l.chipWidth(other), chipHeight)
	l.box(area, chipHeight/2, l.region(area, protocol.Command{Op: protocol.OpSessionSwitch, ID: other.ID}, true, fill))
	if figure != nil {
		l.badge(x+4, y+4, 14, figure, hue)
	} else {
		l.symbol(x+4, y+3, &dotSymbol, hue)
	}
	l.text(x+22, y+3, l.chipName(other), smallType, ink)
}

func planStep(plan *protocol.Plan) string {
	if plan.Done >= plan.Total {
		return i18n.T(assets.TextPlanComplete)
	}
	return front.Line(plan.Step, maxLineChars)
}

func (l *layout) plan() {
	plan := l.Snapshot.Plan
	if plan == nil || plan.Total <= 0 {
		return
	}
	const left, right, track = margin + 6, Width - margin - 6, 64
	l.y -= 2
	l.progress(rect(right-track, l.y+6, track, 4), float64(plan.Done)/float64(plan.Total), l.violet)
	x := l.textBefore(right-track-gap, l.y, i18n.Tf(assets.TextPlanProgress, plan.Done, plan.Total), smallType, l.faint)
	l.text(left, l.y, l.fit(planStep(plan), smallType, x-left-gap), smallType, l.dim)
	l.y += smallType.leading + gap + 2
}
