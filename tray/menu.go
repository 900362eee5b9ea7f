package tray

import (
	"reflect"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"earshot/assets"
	"earshot/internal/bounded"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
)

const (
	maxNameLength   = 60
	maxReasonLength = 90
	// maxHistory fits on a screen. `earshot draft history` has the rest.
	maxHistory     = 20
	builtInBinding = "local"
)

// appearance is all that the tray shows.
type appearance struct {
	icon    assets.Icon
	tooltip string
	menu    []item
}

// item is a menu entry. The entry at a given place is always of the same kind.
type item struct {
	itemState
	kind     itemKind
	command  protocol.Command
	children []item
}

type itemState struct {
	label                     string
	checked, disabled, hidden bool
}

type itemKind int

const (
	plainItem itemKind = iota
	checkItem
	separatorItem
)

// sameAppearance spares rebuilding the menu for each move of the level meter.
func sameAppearance(a, b *protocol.Snapshot) bool {
	before := *a
	before.Call.Level = b.Call.Level
	return reflect.DeepEqual(&before, b)
}

func same[T comparable](a, b *T) bool { return a == b || (a != nil && b != nil && *a == *b) }

// appearanceOf also returns when the appearance changes by itself, or the zero time.
func appearanceOf(s *protocol.Snapshot, now time.Time) (appearance, time.Time) {
	notice, until := front.FreshNotice(s, now)
	if notice == nil || notice.Tone != notices.ToneError {
		notice, until = nil, time.Time{}
	}
	icon := iconOf(s, notice != nil)
	status := statusLine(s, icon, notice)
	session := i18n.T(assets.TextNoSession) + " · " + i18n.T(assets.TextSendCopies)
	if s.Session != nil {
		session = sessionLabel(s.Session)
	}
	route, _ := front.AudioRoute(s)
	stop := action(i18n.T(assets.TextStopAgent), protocol.Command{Op: protocol.OpStop})
	stop.disabled = !front.CanStop(s)
	mute := choice(i18n.T(assets.TextMute), s.Call.Muted, front.MuteToggle(s))
	mute.hidden = !front.InCall(s)
	// Dictation keeps the microphone open for a while, so that the next hold starts at once.
	closeMicrophone := action(i18n.T(assets.TextCloseMicrophone), protocol.Command{Op: protocol.OpCallEnd})
	closeMicrophone.hidden = !front.MicrophoneOpen(s) || front.InCall(s)
	separator := item{kind: separatorItem}
	return appearance{
		icon:    icon,
		tooltip: i18n.Tf("%s: %s", assets.TextAppName, status+" · "+session),
		menu: []item{
			caption(status),
			caption(front.TalkHint(s)),
			keyOfferItem(s),
			caption(route),
			separator,
			caption(session),
			stop,
			sessionPicker(s),
			moveDraftMenu(s),
			historyMenu(s),
			separator,
			callItem(s),
			mute,
			closeMicrophone,
			action(i18n.T(assets.TextShowOverlay), protocol.Command{Op: protocol.OpShow}),
			action(i18n.T(assets.TextWhatToSay), front.AskForHelp()),
			separator,
			bindingPicker(s),
			cloudMenu(s),
			choice(i18n.T(assets.TextWakeWord), s.Wake, toggle("wake.enabled", s.Wake)),
			action(i18n.T(assets.TextEnrol), protocol.Command{Op: protocol.OpWakeEnroll}),
			choice(i18n.T(assets.TextAutostart), s.Autostart, protocol.Command{Op: map[bool]protocol.Op{true: protocol.OpAutostartOff, false: protocol.OpAutostartOn}[s.Autostart]}),
			action(i18n.T(assets.TextSettings), protocol.Command{Op: protocol.OpPanelOpen}),
			separator,
			action(i18n.T(assets.TextQuit), protocol.Command{Op: protocol.OpQuit}),
		},
	}, until
}

// iconOf puts an open microphone above everything else.
func iconOf(s *protocol.Snapshot, failed bool) assets.Icon {
	switch {
	case s.Call.Listening, s.Mic == protocol.MicEnrolment:
		return assets.IconListening
	case failed, s.Mic == protocol.MicQuarantined:
		return assets.IconError
	case front.InCall(s) && s.Call.Muted:
		return assets.IconMuted
	case front.AgentIs(s, protocol.SessionWaiting), front.CountNews(s, protocol.NewsWaiting) > 0:
		return assets.IconWaiting
	case front.CountNews(s, protocol.NewsFailed) > 0:
		return assets.IconError
	case front.CountNews(s, protocol.NewsFinished) > 0:
		return assets.IconFinished
	case front.AgentIs(s, protocol.SessionWorking):
		return assets.IconWorking
	case front.InCall(s):
		return assets.IconInCall
	case s.Mic == protocol.MicStandby, front.MicrophoneOpen(s):
		return assets.IconStandby
	}
	return assets.IconIdle
}

// statusLine explains the icon.
func statusLine(s *protocol.Snapshot, icon assets.Icon, failure *protocol.Notice) string {
	var reason string
	switch {
	case failure != nil:
		what, _, _ := uniseg.FirstSentenceInString(failure.Code.Sentence(), -1)
		reason = front.Line(what, maxReasonLength) + " · " + string(failure.Code)
	case icon == assets.IconWaiting && front.AgentIs(s, protocol.SessionWaiting):
		reason = i18n.T(assets.TextAgentWaiting)
	case icon == assets.IconWaiting:
		reason = i18n.T(assets.TextOtherWaiting)
	case icon == assets.IconError && s.Mic != protocol.MicQuarantined:
		reason = i18n.T(assets.TextOtherFailed)
	case icon == assets.IconFinished:
		reason = i18n.T(assets.TextOtherFinished)
	case icon == assets.IconWorking:
		reason = i18n.T(assets.TextAgentWorking)
	default:
		return front.CallStatus(s)
	}
	if front.ActivityOf(s) == front.Resting {
		return reason
	}
	return front.CallStatus(s) + " · " + reason
}

func keyOfferItem(s *protocol.Snapshot) item {
	if s.KeyOffer == nil {
		return item{itemState: itemState{hidden: true}}
	}
	return action(i18n.Tf(assets.TextUseKey, front.KeyName(s.KeyOffer.Free)), front.TakeOffer(s.KeyOffer))
}

func callItem(s *protocol.Snapshot) item {
	switch {
	case !front.InCall(s):
		return action(i18n.T(assets.TextStartCall), protocol.Command{Op: protocol.OpCallStart})
	case s.Call.Route.Dictation:
		return action(i18n.T(assets.TextStopListening), protocol.Command{Op: protocol.OpCallEnd})
	}
	return action(i18n.T(assets.TextEndCall), protocol.Command{Op: protocol.OpCallEnd})
}

// historyMenu brings a request back into the draft. It sends nothing.
func historyMenu(s *protocol.Snapshot) item {
	var requests []item
	for _, sent := range s.History[:min(len(s.History), maxHistory)] {
		label := sent.At.Format("15:04") + "  " + front.Line(bounded.Opening(sent.Text, 2*maxNameLength), maxNameLength)
		requests = append(requests, action(label, protocol.Command{Op: protocol.OpDraftRecall, ID: sent.ID}))
	}
	return submenu(i18n.T(assets.TextHistory), requests)
}

func caption(label string) item { return item{itemState: itemState{label: label, disabled: true}} }

func action(label string, cmd protocol.Command) item {
	return item{itemState: itemState{label: label}, command: cmd}
}

func choice(label string, chosen bool, cmd protocol.Command) item {
	return item{kind: checkItem, itemState: itemState{label: label, checked: chosen}, command: cmd}
}

func submenu(label string, children []item) item {
	return item{itemState: itemState{label: label, disabled: len(children) == 0}, children: children}
}

func sessionLabel(session *protocol.Session) string {
	parts := []string{front.Line(session.Name, maxNameLength), front.SessionStatus(session)}
	if session.CopyOnly {
		parts = append(parts, i18n.T(assets.TextCopyOnly))
	}
	return strings.Join(parts, " · ")
}

func sessionPicker(s *protocol.Snapshot) item {
	var choices []item
	for _, session := range s.Sessions {
		if session.Gone {
			continue
		}
		label := sessionLabel(&session)
		if session.SpokenName != "" {
			label = "“" + front.Line(session.SpokenName, maxNameLength) + "”  " + label
		}
		if front.NewsOf(s, &session) != "" {
			label = "● " + label
		}
		choices = append(choices, choice(label, front.Focused(s, &session), protocol.Command{Op: protocol.OpSessionSwitch, ID: session.ID}))
	}
	if news := front.CountNews(s, protocol.NewsWaiting, protocol.NewsFailed, protocol.NewsFinished); news > 0 {
		return submenu(i18n.Tf(assets.TextSessionsWithNews, news), choices)
	}
	return submenu(i18n.T(assets.TextSessions), choices)
}

func moveDraftMenu(s *protocol.Snapshot) item {
	var sources []item
	for _, session := range s.Sessions {
		if session.HasDraft && !front.Focused(s, &session) {
			sources = append(sources, action(sessionLabel(&session), protocol.Command{Op: protocol.OpDraftTake, ID: session.ID}))
		}
	}
	mover := submenu(i18n.T(assets.TextMoveDraft), sources)
	mover.hidden = len(sources) == 0
	return mover
}

func bindingPicker(s *protocol.Snapshot) item {
	label := i18n.T(assets.TextBindings)
	var choices []item
	for _, binding := range s.Bindings {
		name := front.Line(binding.Name, maxNameLength)
		if binding.Name == builtInBinding {
			name = i18n.T(assets.TextThisComputer)
		}
		if binding.Active {
			label = i18n.Tf(assets.TextBindingInUse, name)
		}
		if binding.Provider != binding.Name {
			name += " · " + binding.Provider
		}
		choices = append(choices, choice(name, binding.Active, protocol.Command{Op: protocol.OpBindingUse, ID: binding.Name}))
	}
	return submenu(label, choices)
}

func toggle(setting string, on bool) protocol.Command {
	return protocol.Command{Op: protocol.OpConfigSet, ID: setting, Text: map[bool]string{true: "off", false: "on"}[on]}
}

// cloudMenu is a submenu, so that nobody turns cloud calls on without passing the warning.
func cloudMenu(s *protocol.Snapshot) item {
	label, change := i18n.T(assets.TextCloudOff), i18n.T(assets.TextCloudAllow)
	if s.Live {
		label, change = i18n.T(assets.TextCloudOn), i18n.T(assets.TextCloudForbid)
	}
	return submenu(label, []item{
		caption(i18n.T(assets.TextCloudAudio)),
		caption(i18n.T(assets.TextCloudCost)),
		action(change, toggle("live", s.Live)),
	})
}
