package render

import (
	"strings"

	"earshot/assets"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
)

const (
	pillHeight       = 48
	pillTextLeft     = 46
	pillButtonHeight = 26
	pillCrossWidth   = 38
)

// pill is two short lines and a few buttons.
type pill struct {
	headline, detail []span
	controls         []control // rightmost first
	news             []*protocol.Session
	width            int
	end              int // the room after the buttons
}

// hasCards reports whether there is anything that only a card can show.
func (l *layout) hasCards() bool {
	s, said := l.Snapshot, l.Snapshot.Transcript
	notice := l.freshNotice()
	return s.Draft.Text != "" || Sending(s) || len(s.Queue) > 0 || s.Question != nil || s.Note != nil || s.Enrolment != nil ||
		len(s.Help) > 0 || l.welcoming() || l.offeringKey() || l.replyShown() || len(said.Readings) > 0 || said.Correction != nil || s.Draft.Waiting != "" ||
		strings.TrimSpace(strings.TrimSuffix(said.User, said.Command)+said.Assistant) != "" ||
		notice != nil && (notice.Tone == notices.ToneError || notice.Code == notices.AgentApproval)
}

// planPill reports whether a pill can say all that there is to say.
func (l *layout) planPill() (p pill, enough bool) {
	if l.hasCards() {
		return p, false
	}
	p = pill{headline: l.pillHeadline(), detail: append(l.identity(smallType, l.dim), l.audioRoute()), controls: l.pillControls()}
	p.end = margin
	if l.dismissible() {
		p.end = pillCrossWidth
	}
	beside := pillTextLeft + margin + p.end
	for _, c := range p.controls {
		beside += l.buttonWidth(c, pillButtonHeight) + buttonGap
	}
	for _, other := range l.otherSessions() {
		if front.NewsOf(l.Snapshot, other) != "" {
			p.news, beside = append(p.news, other), beside+l.chipWidth(other)+buttonGap
		}
	}
	enough = l.squeezed(p.headline, Width-beside) && l.squeezed(p.detail, Width-beside)
	p.width = beside + max(l.spansWidth(p.headline...), l.spansWidth(p.detail...))
	return p, enough
}

// pillHeadline has the microphone first, then the notice or else the agent.
func (l *layout) pillHeadline() (spans []span) {
	s, notice := l.Snapshot, l.freshNotice()
	if !front.ActivityOf(s).Quiet() {
		spans = append(spans, l.callStatus())
	}
	switch {
	case notice != nil:
		spans = append(spans, span{text: front.Line(notice.Text, maxLineChars), style: plainType, ink: l.bright})
	case front.AgentIs(s, protocol.SessionWaiting):
		spans = append(spans, span{text: i18n.T(assets.TextAgentWaiting), style: plainType, ink: l.amber})
	case front.AgentIs(s, protocol.SessionWorking):
		spans = append(spans, span{text: i18n.T(assets.TextAgentWorking), style: plainType, ink: l.violet})
		if plan := s.Plan; plan != nil && plan.Total > 0 {
			spans = append(spans, span{text: i18n.Tf(assets.TextPlanProgress, plan.Done, plan.Total), style: smallType, ink: l.faint},
				span{text: planStep(plan), style: smallType, ink: l.dim, elastic: true})
		}
	case len(spans) == 0:
		spans = append(spans, l.callStatus())
	}
	spans[0].style = titleType
	if said := s.Transcript.Command; said != "" && (notice != nil || !front.AgentIs(s, protocol.SessionWorking)) {
		spans = append(spans, span{text: i18n.Tf(assets.TextHeard, front.Line(said, maxLineChars)), style: smallType, ink: l.faint, elastic: true})
	}
	return append(spans, l.callDetails()...)
}

func (l *layout) pillControls() (controls []control) {
	s := l.Snapshot
	if front.InCall(s) {
		controls = append(controls, l.endButton(), l.muteButton())
	}
	if s.Narrating {
		controls = append(controls, l.hushButton())
	}
	if notice := l.freshNotice(); notice != nil && notice.Code == notices.DraftCleared {
		controls = append(controls, control{i18n.T(assets.TextUndo), l.secondary(), protocol.Command{Op: protocol.OpDraftUndo, Draft: s.Draft.ID}})
	}
	return append(controls, l.agentControls()...)
}

func (l *layout) pill(p pill) {
	const middle = pillHeight / 2
	l.pillSymbol(middle)
	l.spans(pillTextLeft, 15, p.headline...)
	l.spans(pillTextLeft, 33, p.detail...)
	l.dismissButton(p.width-pillCrossWidth+2, middle-13)
	right := l.buttonsBefore(p.width-p.end, middle-pillButtonHeight/2, pillButtonHeight, p.controls...)
	for _, other := range p.news {
		right -= l.chipWidth(other)
		l.chip(right, middle-chipHeight/2, other)
		right -= buttonGap
	}
	l.y = pillHeight
}

func (l *layout) pillSymbol(middle int) {
	const left, size = 14, 22
	s, notice := l.Snapshot, l.freshNotice()
	switch quiet := front.ActivityOf(s).Quiet(); {
	case quiet && notice != nil:
		hue, figure := l.toneOf(notice)
		l.badge(left, middle-size/2, size, figure, hue)
	case quiet && front.AgentIs(s, protocol.SessionWaiting):
		l.badge(left, middle-size/2, size, &askSymbol, l.amber)
	case quiet && front.AgentIs(s, protocol.SessionWorking):
		l.badge(left, middle-size/2, size, &busySymbol, l.violet)
	default:
		l.meter(left, middle)
	}
}
