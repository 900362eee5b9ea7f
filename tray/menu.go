package tray

import (
	"slices"
	"strings"
	"time"

	"earshot/assets"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
)

const maxNameLength = 60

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

// sameAppearance compares all that appearanceOf reads, which spares rebuilding the menu for each move of the level meter.
func sameAppearance(a, b *protocol.Snapshot) bool {
	call := a.Call
	call.Level = b.Call.Level
	return call == b.Call && a.Language == b.Language && a.Mic == b.Mic && a.Live == b.Live && a.Wake == b.Wake && a.Autostart == b.Autostart && same(a.Notice, b.Notice) &&
		sameSession(a.Session, b.Session) && slices.Equal(a.Bindings, b.Bindings) &&
		slices.EqualFunc(a.Sessions, b.Sessions, func(a, b protocol.Session) bool { return sameSession(&a, &b) })
}

func sameSession(a, b *protocol.Session) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.ID == b.ID && a.Name == b.Name && a.State == b.State && a.CopyOnly == b.CopyOnly && a.HasDraft == b.HasDraft && a.Gone == b.Gone
}

func same[T comparable](a, b *T) bool { return a == b || (a != nil && b != nil && *a == *b) }

// appearanceOf also returns when the appearance changes by itself, or the zero time.
func appearanceOf(s *protocol.Snapshot, now time.Time) (appearance, time.Time) {
	status := front.CallStatus(s)
	notice, until := front.FreshNotice(s, now)
	failed := notice != nil && notice.Tone == notices.ToneError
	if failed {
		status += " · " + string(notice.Code)
	} else {
		until = time.Time{}
	}
	session := i18n.T(assets.TextNoSession) + " · " + i18n.T(assets.TextSendCopies)
	if s.Session != nil {
		session = sessionLabel(s.Session)
	}
	call := action(i18n.T(assets.TextStartCall), protocol.Command{Op: protocol.OpCallStart})
	if front.InCall(s) {
		call = action(i18n.T(assets.TextEndCall), protocol.Command{Op: protocol.OpCallEnd})
	}
	separator := item{kind: separatorItem}
	return appearance{
		icon:    iconOf(s, failed),
		tooltip: i18n.Tf("%s: %s", assets.TextAppName, status+" · "+session),
		menu: []item{
			caption(status),
			caption(session),
			separator,
			call,
			{kind: checkItem, itemState: itemState{label: i18n.T(assets.TextMute), checked: s.Call.Muted, disabled: !front.InCall(s)}, command: front.MuteToggle(s)},
			action(i18n.T(assets.TextShowOverlay), protocol.Command{Op: protocol.OpShow}),
			separator,
			sessionPicker(s),
			moveDraftMenu(s),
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
	case front.AgentIs(s, protocol.SessionWaiting), front.OthersWaiting(s) > 0:
		return assets.IconWaiting
	case front.AgentIs(s, protocol.SessionWorking):
		return assets.IconWorking
	case front.InCall(s):
		return assets.IconInCall
	case s.Mic == protocol.MicStandby:
		return assets.IconStandby
	}
	return assets.IconIdle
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
		if !session.Gone {
			choices = append(choices, choice(sessionLabel(&session), front.Focused(s, &session), protocol.Command{Op: protocol.OpSessionFocus, ID: session.ID}))
		}
	}
	if waiting := front.OthersWaiting(s); waiting > 0 {
		return submenu(i18n.Tf(assets.TextSessionsWaiting, waiting), choices)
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
