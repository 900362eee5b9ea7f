package render

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"
	"time"

	"earshot/assets"
	"earshot/assets/shape"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
)

const (
	headerHeight = 42
	buttonHeight = 32
	maxLineChars = 200
)

// bar lays out everything. The buttons come last, so they keep their distance from the bottom edge.
func (l *layout) bar() {
	l.box(image.Rectangle{}, barRadius, rim)
	l.box(image.Rectangle{}, barRadius-1, ground)
	l.header()
	l.plan()
	l.notice()
	l.question()
	l.note()
	l.enrolment()
	l.speech("assistant", l.Snapshot.Transcript.Assistant, &voiceSymbol, blue, bright)
	l.request()
	l.spoken()
	l.footer()
	whole := l.scaled(rect(0, 0, barWidth, l.y))
	l.drawn[0].bounds, l.drawn[1].bounds = whole, whole.Inset(max(int(l.scale), 1))
}

func (l *layout) header() {
	const nameLeft, nameTop, pillHeight = margin + 22, 12, 20
	dismiss := rect(barWidth-margin-26, 8, 26, 26)
	l.box(dismiss, 8, l.region(dismiss, protocol.Command{Op: protocol.OpDismiss}, true, ground))
	l.symbol(dismiss.Min.X+5, dismiss.Min.Y+5, &crossSymbol, faint)

	name, detail, dot, detailInk := i18n.T(assets.TextNoSession), i18n.T(assets.TextSendCopies), muted, faint
	if session := l.Snapshot.Session; session != nil {
		name, detail, dot = front.Line(session.Name, maxLineChars), front.SessionStatus(session), green
		switch {
		case session.Gone:
			dot, detailInk = red, red
		case session.State == protocol.SessionWorking:
			dot, detailInk = violet, violet
		case session.State == protocol.SessionWaiting:
			dot, detailInk = amber, amber
		}
	}
	l.box(rect(margin+6, 17, 8, 8), 4, dot)
	name = l.fit(name, titleType, dismiss.Min.X-nameLeft-2*gap-l.width(detail, plainType))
	used := l.text(l.text(nameLeft, nameTop, name, titleType, bright)+gap, nameTop, detail, plainType, detailInk)
	l.y = headerHeight

	// The session's name matters most, so the pills move to their own row if both do not fit.
	pills := pillsOf(l.Snapshot)
	x, y := dismiss.Min.X, nameTop-1
	for _, p := range pills {
		x -= l.width(p.label, smallType) + 2*gap + 4
	}
	if len(pills) > 0 && x < used+gap {
		x, y = nameLeft-gap, l.y-6
		l.y += pillHeight + 2
	}
	for _, p := range pills {
		l.box(rect(x, y, l.width(p.label, smallType)+2*gap, pillHeight), pillHeight/2, tint(p.hue))
		x = l.text(x+gap, y+2, p.label, smallType, p.hue) + gap + 4
	}
}

type pill struct {
	label string
	hue   color.RGBA
}

func pillsOf(s *protocol.Snapshot) (pills []pill) {
	if s.Session != nil && s.Session.CopyOnly {
		pills = append(pills, pill{i18n.T(assets.TextCopyOnly), dim})
	}
	if s.Call.VoiceOnly && front.InCall(s) {
		pills = append(pills, pill{i18n.T(assets.TextVoiceOnly), blue})
	}
	if waiting := front.OthersWaiting(s); waiting > 0 {
		pills = append(pills, pill{i18n.Tf(assets.TextOthersWaiting, waiting), amber})
	}
	return pills
}

func (l *layout) plan() {
	plan := l.Snapshot.Plan
	if plan == nil || plan.Total <= 0 {
		return
	}
	const left, right, track = margin + 6, barWidth - margin - 6, 64
	step, hue := front.Line(plan.Step, maxLineChars), violet
	if plan.Done >= plan.Total {
		step, hue = i18n.T(assets.TextPlanComplete), green
	}
	l.y -= 2
	l.progress(rect(right-track, l.y+6, track, 4), float64(plan.Done)/float64(plan.Total), hue)
	x := l.textBefore(right-track-gap, l.y, i18n.Tf(assets.TextPlanProgress, plan.Done, plan.Total), smallType, faint)
	l.text(left, l.y, l.fit(step, smallType, x-left-gap), smallType, dim)
	l.y += smallType.leading + gap + 2
}

func (l *layout) progress(track image.Rectangle, share float64, hue color.RGBA) {
	l.box(track, 2, shape.Mix(ground, hue, 0.25))
	l.box(track, 2, hue)
	filled := &l.drawn[len(l.drawn)-1].bounds
	filled.Max.X = filled.Min.X + int(float64(filled.Dx())*min(max(share, 0), 1))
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

func (l *layout) footer() {
	s := l.Snapshot
	l.y += 2
	send := rect(barWidth-margin-76, l.y, 76, buttonHeight)
	end := rect(send.Min.X-gap-56, l.y, 56, buttonHeight)
	mute := rect(end.Min.X-gap-72, l.y, 72, buttonHeight)

	label, look := i18n.T(assets.TextSend), inactive
	if s.Session == nil || s.Session.CopyOnly {
		label = i18n.T(assets.TextCopy)
	}
	if s.Send.State == protocol.SendAsking || (!Sending(s) && strings.TrimSpace(s.Draft.Text) != "") {
		look = primary
	}
	l.button(send, label, titleType, look, protocol.Command{Op: protocol.OpDraftSend, Revision: s.Draft.Revision})
	if front.InCall(s) {
		l.button(end, i18n.T(assets.TextEnd), titleType, buttonColours{raised, red}, protocol.Command{Op: protocol.OpCallEnd})
		label, look = i18n.T(assets.TextMute), secondary
		if s.Call.Muted {
			label, look = i18n.T(assets.TextUnmute), buttonColours{shape.Mix(ground, amber, 0.2), amber}
		}
		l.button(mute, label, titleType, look, front.MuteToggle(s))
	}
	l.callStatus(mute.Min.X - gap)
	l.y += buttonHeight + margin
}

func (l *layout) callStatus(right int) {
	const left = margin + 38
	s := l.Snapshot
	status := front.CallStatus(s)
	hue, ink := muted, dim
	switch status {
	case i18n.T(assets.TextQuarantined):
		hue, ink = red, red
	case i18n.T(assets.TextMuted):
		hue, ink = amber, amber
	case i18n.T(assets.TextListening), i18n.T(assets.TextEnrolling):
		hue, ink = green, bright
	case i18n.T(assets.TextSpeaking), i18n.T(assets.TextTranscribing):
		hue, ink = blue, bright
	}
	l.meter(hue)
	top := l.y + (buttonHeight-titleType.leading)/2
	if s.Call.Metered && front.InCall(s) {
		top = l.y - 1
		l.text(left, top+titleType.leading-1, l.fit(l.cost(), smallType, right-left), smallType, faint)
	}
	x := l.text(left, top, l.fit(status, titleType, right-left), titleType, ink) + gap
	if s.Call.HalfDuplex && front.InCall(s) {
		l.text(x, top+2, l.fit(i18n.T(assets.TextHalfDuplex), smallType, right-x), smallType, faint)
	}
}

// meter moves only while the microphone is really heard.
func (l *layout) meter(restingHue color.RGBA) {
	hue, level := restingHue, 0.0
	if enrolment := l.Snapshot.Enrolment; enrolment != nil {
		level = enrolment.Level
	} else if call := l.Snapshot.Call; call.Listening {
		hue, level = green, call.Level
	}
	level = min(level, 1)
	if !(level > 0) {
		level = 0
	}
	for i, reach := range [...]float64{0.4, 0.75, 1, 0.65, 0.35} {
		half := 2 + int(math.Round(10*reach*level))
		l.box(rect(margin+6+i*5, l.y+buttonHeight/2-half, 3, 2*half), 1, hue)
	}
}

func (l *layout) cost() string {
	call := l.Snapshot.Call
	var parts []string
	if !call.Started.IsZero() {
		seconds := max(l.Now.Sub(call.Started), 0) / time.Second
		l.redrawAt(call.Started.Add((seconds + 1) * time.Second))
		parts = append(parts, fmt.Sprintf("%d:%02d", seconds/60, seconds%60))
	}
	if tokens := call.Usage.InputTokens + call.Usage.OutputTokens; tokens > 0 {
		parts = append(parts, i18n.Tf(assets.TextTokens, grouped(tokens)))
	}
	if call.Usage.AudioSeconds > 0 {
		parts = append(parts, i18n.Tf(assets.TextAudioSeconds, call.Usage.AudioSeconds))
	}
	return strings.Join(parts, " · ")
}

// grouped writes a count with thousands separators.
func grouped(count int) string {
	if count < 1000 {
		return strconv.Itoa(count)
	}
	return fmt.Sprintf("%s,%03d", grouped(count/1000), count%1000)
}
