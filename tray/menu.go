package tray

import (
	"slices"
	"strings"
	"time"

	"earshot/assets"
	"earshot/internal/view"
	"earshot/tray/internal/front"
)

const maxNameLength = 60

// look is all that the tray shows.
type look struct {
	icon    assets.Icon
	tooltip string
	menu    []item
}

// item is a menu entry. The entry at a given place is always of the same kind.
type item struct {
	face
	kind     itemKind
	command  view.Command
	children []item
}

type face struct {
	label                     string
	checked, disabled, hidden bool
}

type itemKind int

const (
	plainItem itemKind = iota
	checkItem
	separatorItem
)

// sameLook compares all that lookOf reads, which spares rebuilding the menu for each move of the level meter.
func sameLook(a, b *view.Snapshot) bool {
	call := a.Call
	call.Level = b.Call.Level
	return call == b.Call && a.Language == b.Language && a.Mic == b.Mic && a.Live == b.Live && a.Wake == b.Wake && a.Autostart == b.Autostart && same(a.Session, b.Session) && same(a.Notice, b.Notice) &&
		slices.Equal(a.Sessions, b.Sessions) && slices.Equal(a.Bindings, b.Bindings)
}

func same[T comparable](a, b *T) bool { return a == b || (a != nil && b != nil && *a == *b) }

// lookOf also returns when the look changes by itself, or the zero time.
func lookOf(s *view.Snapshot, now time.Time) (look, time.Time) {
	status := front.CallStatus(s)
	notice, until := front.FreshNotice(s, now)
	failed := notice != nil && notice.Tone == view.ToneError
	if failed {
		status += " · " + string(notice.Code)
	} else {
		until = time.Time{}
	}
	session := view.T(assets.TextNoSession) + " · " + view.T(assets.TextSendCopies)
	if s.Session != nil {
		session = sessionLabel(s.Session)
	}
	call := action(view.T(assets.TextStartCall), view.Command{Op: view.OpCallStart})
	if front.InCall(s) {
		call = action(view.T(assets.TextEndCall), view.Command{Op: view.OpCallEnd})
	}
	separator := item{kind: separatorItem}
	return look{
		icon:    iconOf(s, failed),
		tooltip: view.Tf("%s: %s", assets.TextAppName, status+" · "+session),
		menu: []item{
			caption(status),
			caption(session),
			separator,
			call,
			{kind: checkItem, face: face{label: view.T(assets.TextMute), checked: s.Call.Muted, disabled: !front.InCall(s)}, command: front.MuteToggle(s)},
			action(view.T(assets.TextShowOverlay), view.Command{Op: view.OpShow}),
			separator,
			sessionPicker(s),
			draftMover(s),
			bindingPicker(s),
			cloudSwitch(s),
			choice(view.T(assets.TextWakeWord), s.Wake, toggle("wake.enabled", s.Wake)),
			action(view.T(assets.TextEnrol), view.Command{Op: view.OpWakeEnroll}),
			choice(view.T(assets.TextAutostart), s.Autostart, view.Command{Op: map[bool]view.Op{true: view.OpAutostartOff, false: view.OpAutostartOn}[s.Autostart]}),
			action(view.T(assets.TextSettings), view.Command{Op: view.OpPanelOpen}),
			separator,
			action(view.T(assets.TextQuit), view.Command{Op: view.OpQuit}),
		},
	}, until
}

// iconOf puts an open microphone above everything else.
func iconOf(s *view.Snapshot, failed bool) assets.Icon {
	switch {
	case s.Call.Listening, s.Mic == view.MicEnrolment:
		return assets.IconListening
	case failed, s.Mic == view.MicQuarantined:
		return assets.IconError
	case front.InCall(s) && s.Call.Muted:
		return assets.IconMuted
	case front.AgentIs(s, view.SessionWaiting), front.OthersWaiting(s) > 0:
		return assets.IconWaiting
	case front.AgentIs(s, view.SessionWorking):
		return assets.IconWorking
	case front.InCall(s):
		return assets.IconInCall
	case s.Mic == view.MicStandby:
		return assets.IconStandby
	}
	return assets.IconIdle
}

func caption(label string) item { return item{face: face{label: label, disabled: true}} }

func action(label string, cmd view.Command) item { return item{face: face{label: label}, command: cmd} }

func choice(label string, chosen bool, cmd view.Command) item {
	return item{kind: checkItem, face: face{label: label, checked: chosen}, command: cmd}
}

func submenu(label string, children []item) item {
	return item{face: face{label: label, disabled: len(children) == 0}, children: children}
}

func sessionLabel(session *view.Session) string {
	parts := []string{front.Line(session.Name, maxNameLength), front.SessionStatus(session)}
	if session.CopyOnly {
		parts = append(parts, view.T(assets.TextCopyOnly))
	}
	return strings.Join(parts, " · ")
}

func sessionPicker(s *view.Snapshot) item {
	var choices []item
	for _, session := range s.Sessions {
		if !session.Gone {
			choices = append(choices, choice(sessionLabel(&session), front.Focused(s, &session), view.Command{Op: view.OpSessionFocus, ID: session.ID}))
		}
	}
	if waiting := front.OthersWaiting(s); waiting > 0 {
		return submenu(view.Tf(assets.TextSessionsWaiting, waiting), choices)
	}
	return submenu(view.T(assets.TextSessions), choices)
}

func draftMover(s *view.Snapshot) item {
	var sources []item
	for _, session := range s.Sessions {
		if session.HasDraft && !front.Focused(s, &session) {
			sources = append(sources, action(sessionLabel(&session), view.Command{Op: view.OpDraftTake, ID: session.ID}))
		}
	}
	mover := submenu(view.T(assets.TextMoveDraft), sources)
	mover.hidden = len(sources) == 0
	return mover
}

func bindingPicker(s *view.Snapshot) item {
	label := view.T(assets.TextBindings)
	var choices []item
	for _, binding := range s.Bindings {
		name := front.Line(binding.Name, maxNameLength)
		if binding.Active {
			label = view.Tf(assets.TextBindingInUse, name)
		}
		if binding.Provider != binding.Name {
			name += " · " + binding.Provider
		}
		choices = append(choices, choice(name, binding.Active, view.Command{Op: view.OpBindingUse, ID: binding.Name}))
	}
	return submenu(label, choices)
}

func toggle(setting string, on bool) view.Command {
	return view.Command{Op: view.OpConfigSet, ID: setting, Text: map[bool]string{true: "off", false: "on"}[on]}
}

// cloudSwitch is a submenu, so that nobody turns cloud calls on without passing the warning.
func cloudSwitch(s *view.Snapshot) item {
	label, change := view.T(assets.TextCloudOff), view.T(assets.TextCloudAllow)
	if s.Live {
		label, change = view.T(assets.TextCloudOn), view.T(assets.TextCloudForbid)
	}
	return submenu(label, []item{
		caption(view.T(assets.TextCloudAudio)),
		caption(view.T(assets.TextCloudCost)),
		action(change, toggle("live", s.Live)),
	})
}
