package render

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"time"

	"earshot/assets"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
)

const buttonHeight = 32

// footer is the microphone on the left and the main buttons on the right.
func (l *layout) footer() {
	const left = margin + 38
	controls, right := l.footerControls(), Width-margin
	for _, c := range controls {
		right -= c.width + gap
	}
	route, details := l.audioRoute(), l.callDetails()
	routeFits := left+l.spansWidth(route) <= right
	if !routeFits {
		details = append([]span{route}, details...)
	}
	if len(details) > 0 {
		l.squeezed(details, Width-2*margin-12)
		l.spans(margin+6, l.y+8, details...)
		l.y += smallType.leading + 4
	}
	l.y += 2
	l.meter(margin+6, l.y+buttonHeight/2)
	status := l.callStatus()
	if front.ActivityOf(l.Snapshot).Quiet() && !l.welcoming() {
		status = span{text: l.nextStep(), style: plainType, ink: l.dim}
	}
	status.text = l.fit(status.text, status.style, right-left)
	if routeFits {
		l.spans(left, l.y+7, status)
		l.spans(left, l.y+25, route)
	} else {
		l.spans(left, l.y+buttonHeight/2, status)
	}
	right = Width - margin
	for _, c := range controls {
		l.button(rect(right-c.width, l.y, c.width, buttonHeight), titleType, c.control)
		right -= c.width + gap
	}
	l.y += buttonHeight + margin
}

// footerControl has the same width in every language and state, so that it stays under the pointer.
type footerControl struct {
	control
	width int
}

func (l *layout) footerControls() (controls []footerControl) {
	s := l.Snapshot
	send := control{i18n.T(assets.TextSend), l.inactive(), protocol.Command{Op: protocol.OpDraftSend, Revision: s.Draft.Revision}}
	if copiesOnly(s) {
		send.label = i18n.T(assets.TextCopy)
	}
	ready := strings.TrimSpace(s.Draft.Text) != "" && !Sending(s)
	if ready || s.Send.State == protocol.SendAsking {
		send.colours = l.primary()
	}
	if front.InCall(s) || s.Draft.Text != "" || Sending(s) {
		controls = append(controls, footerControl{send, 76})
	}
	if front.InCall(s) {
		controls = append(controls, footerControl{l.endButton(), 56}, footerControl{l.muteButton(), 72})
	}
	if s.Narrating {
		return append(controls, footerControl{l.hushButton(), 64})
	}
	if ready && !copiesOnly(s) && front.AgentIs(s, protocol.SessionWorking) {
		send.label, send.colours, send.command.Afterwards = i18n.T(assets.TextAfterwards), l.secondary(), true
		controls = append(controls, footerControl{send, 92})
	}
	return controls
}

func copiesOnly(s *protocol.Snapshot) bool { return s.Session == nil || s.Session.CopyOnly }

func (l *layout) endButton() control {
	return control{i18n.T(assets.TextEnd), l.secondary(), protocol.Command{Op: protocol.OpCallEnd}}
}

func (l *layout) hushButton() control {
	return control{i18n.T(assets.TextHush), l.secondary(), protocol.Command{Op: protocol.OpCallInterrupt}}
}

func (l *layout) muteButton() control {
	if l.Snapshot.Call.Muted {
		return control{i18n.T(assets.TextUnmute), l.toned(l.amber), front.MuteToggle(l.Snapshot)}
	}
	return control{i18n.T(assets.TextMute), l.secondary(), front.MuteToggle(l.Snapshot)}
}

// nextStep says what to do with the talk key now.
func (l *layout) nextStep() string {
	s := l.Snapshot
	switch key := front.KeyName(s.Hotkeys.Talk); {
	case key == "":
	case s.Send.State == protocol.SendAsking, s.Question != nil && s.Question.Confirming:
		return i18n.Tf(assets.TextHintYes, key)
	case s.Send.State == protocol.SendCountdown:
		return i18n.Tf(assets.TextHintCancel, key)
	case s.Draft.Text == "" && (s.Question != nil || l.replyShown() && s.LastReply.Question != ""):
		return i18n.Tf(assets.TextHintAnswer, key)
	case s.Draft.Text != "" && !Sending(s) && !front.AgentIs(s, protocol.SessionWorking):
		return i18n.Tf(assets.TextHintSend, key)
	}
	return front.TalkHint(s)
}

func (l *layout) activityHue() color.RGBA {
	switch front.ActivityOf(l.Snapshot) {
	case front.Quarantined:
		return l.red
	case front.Muted:
		return l.amber
	case front.Listening, front.Enrolling:
		return l.green
	case front.Speaking, front.Transcribing:
		return l.blue
	default:
		return l.muted
	}
}

func (l *layout) callStatus() span {
	status := span{text: front.CallStatus(l.Snapshot), style: titleType, ink: l.bright}
	if hue := l.activityHue(); hue == l.red || hue == l.amber {
		status.ink = hue
	}
	return status
}

// audioRoute is in every picture. It is amber while speech is on its way to another computer.
func (l *layout) audioRoute() span {
	words, leaves := front.AudioRoute(l.Snapshot)
	route := span{text: words, style: smallType, ink: l.faint, figure: &lockSymbol}
	if l.Snapshot.Call.Route.AudioHost != "" && l.Snapshot.Mic != protocol.MicEnrolment {
		route.figure = &micSymbol // a server on this computer may pass the sound on
	}
	if leaves {
		route.figure = &cloudSymbol
	}
	if leaves && l.Snapshot.Call.Listening {
		route.ink = l.amber
	}
	return route
}

// callDetails is what is unusual about a hold or a call, and what it has cost.
func (l *layout) callDetails() (spans []span) {
	call := l.Snapshot.Call
	if call.Latched {
		spans = append(spans, span{text: i18n.T(assets.TextHintLatched), style: smallType, ink: l.dim})
	}
	if !front.InCall(l.Snapshot) {
		return spans
	}
	if call.VoiceOnly {
		spans = append(spans, span{text: i18n.T(assets.TextVoiceOnly), style: smallType, ink: l.blue})
	}
	if call.HalfDuplex {
		spans = append(spans, span{text: i18n.T(assets.TextHalfDuplex), style: smallType, ink: l.faint})
	}
	if call.Metered {
		spans = append(spans, span{text: l.cost(), style: smallType, ink: l.faint, elastic: true})
	}
	return spans
}

// meter moves only while the microphone is really heard.
func (l *layout) meter(left, middle int) {
	hue, level := l.activityHue(), 0.0
	if enrolment := l.Snapshot.Enrolment; enrolment != nil {
		level = enrolment.Level
	} else if call := l.Snapshot.Call; call.Listening {
		hue, level = l.green, call.Level
	}
	level = min(level, 1)
	if !(level > 0) {
		level = 0
	}
	for i, reach := range [...]float64{0.4, 0.75, 1, 0.65, 0.35} {
		half := int(math.Round(1 + reach*(3+9*level)))
		l.box(rect(left+i*5, middle-half, 3, 2*half), 1, hue)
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
