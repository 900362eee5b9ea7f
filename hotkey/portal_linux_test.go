package hotkey

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/godbus/dbus/v5"

	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

// request is a running Request.
type request struct {
	board
	// states has an error's code, or the keys that were bound.
	states   chan string
	withdraw func()
}

func ask(t *testing.T, keys ...string) request {
	r := request{board: board{t, make(chan string, 1000)}, states: make(chan string, 1000)}
	var shortcuts []Shortcut
	for _, text := range keys {
		combo, err := Parse(text)
		must.Code(t, err, "")
		shortcuts = append(shortcuts, Shortcut{combo, "Do " + text, func(down bool) { r.changes <- fmt.Sprint(text, " ", down) }})
	}
	ctx, cancel := context.WithCancel(t.Context())
	ended := start(func() {
		Request(ctx, shortcuts, func(bound map[Combo]string, err error) {
			state := []string{string(notices.CodeOf(err))}
			for _, shortcut := range shortcuts {
				state = append(state, bound[shortcut.Preferred])
			}
			r.states <- strings.Join(strings.Fields(strings.Join(state, " ")), " ")
		})
	})
	r.withdraw = func() {
		cancel()
		<-ended
	}
	t.Cleanup(r.withdraw)
	return r
}

var unavailable = string(notices.HotkeyUnavailable)

// await expects the next state, so that a claim made on the way fails the test too.
func (r request) await(want string) {
	r.Helper()
	board{r.T, r.states}.want(want)
}

func sessionBus(t *testing.T) *dbus.Conn {
	bus, err := connectBus(t.Context())
	must.Code(t, err, "")
	t.Cleanup(func() { _ = bus.Close() })
	return bus
}

// Qt's numbers for keys.
const qtF7, qtF8 = 0x01000036, 0x01000037

// kdeKeys does what System Settings and KDE's own programs do.
func kdeKeys(t *testing.T, method string, args ...any) {
	t.Helper()
	must.Code(t, sessionBus(t).Object("org.kde.kglobalaccel", "/kglobalaccel").Call("org.kde.KGlobalAccel."+method, 0, args...).Err, "")
}

func TestKDEPortal(t *testing.T) {
	const send = "alt+super+enter"
	r := ask(t, talk, send)
	r.await(unavailable)
	must.Code(t, CheckPortal(t.Context()), notices.HotkeyUnavailable)
	desktop.StartKDEKeys(t)
	stopBackend, stopPortal := desktop.StartKDEBackend(t), desktop.StartPortal(t)
	r.await(talk + " " + send)
	must.Code(t, CheckPortal(t.Context()), "")

	t.Log("a hold long enough to repeat, and one whose modifiers come up first")
	r.keys("keydown ctrl+alt+space sleep 1 keyup space keyup alt keyup ctrl")
	r.want(talkDown, talkUp)
	r.keys("keydown ctrl+alt+space sleep 0.1 keyup ctrl keyup alt keyup space")
	r.want(talkDown, talkUp)
	r.keys("keydown alt+super+Return")
	r.want(send + " true")

	t.Log("the portal goes away during a hold, and comes back")
	stopPortal()
	r.want(send + " false")
	r.await(unavailable)
	r.keys("keyup Return keyup super keyup alt")
	desktop.StartPortal(t)
	r.await(talk + " " + send)
	r.hold("ctrl+alt+space", talk)

	t.Log("only its backend does")
	stopBackend()
	r.await(unavailable)
	desktop.StartKDEBackend(t)
	r.await(talk + " " + send)
	r.hold("ctrl+alt+space", talk)

	t.Log("another key is chosen in Earshot")
	r.withdraw()
	r = ask(t, "ctrl+f9", send)
	r.await("ctrl+f9 " + send)
	r.keys("key ctrl+alt+space")
	r.hold("ctrl+F9", "ctrl+f9")
	r.hold("alt+super+Return", send)

	t.Log("and in System Settings")
	kdeKeys(t, "setForeignShortcut", []string{sessionToken, "ctrl+f9", "", ""}, []int32{qtF7})
	r.await("f7 " + send)
	r.hold("F7", "ctrl+f9")

	t.Log("another program has the key")
	other := []string{"other", "action", "Other", "Action"}
	kdeKeys(t, "doRegister", other)
	kdeKeys(t, "setShortcut", other, []int32{qtF8}, uint32(2))
	r.withdraw()
	r = ask(t, "f8", talk)
	r.await(talk)
	r.keys("key F8")
	r.hold("ctrl+alt+space", talk)
}

func (r request) hold(keys, name string) {
	r.Helper()
	r.keys("keydown " + keys)
	r.want(name + " true")
	r.keys("keyup " + keys)
	r.want(name + " false")
}

// backend stands in, behind the real portal, for desktops that ask the user. It binds when it is given an answer.
type backend struct {
	sessions chan dbus.ObjectPath
	answers  chan answer
	ready    *atomic.Bool
}

type answer struct {
	response uint32
	trigger  string
}

func (b backend) CreateSession(_, _ dbus.ObjectPath, _ string, _ vardict) (uint32, vardict, *dbus.Error) {
	if !b.ready.Load() {
		return 0, nil, &dbus.ErrMsgNoObject
	}
	return responseSuccess, vardict{}, nil
}

func (b backend) BindShortcuts(_, session dbus.ObjectPath, shortcuts []portalShortcut, _ string, _ vardict) (uint32, vardict, *dbus.Error) {
	b.sessions <- session
	a := <-b.answers
	shortcuts[0].Properties = vardict{"trigger_description": dbus.MakeVariant(a.trigger)}
	return a.response, vardict{"shortcuts": dbus.MakeVariant(shortcuts)}, nil
}

func (b backend) ListShortcuts(_, _ dbus.ObjectPath) (uint32, vardict, *dbus.Error) {
	kept := []portalShortcut{{talk, vardict{"trigger_description": dbus.MakeVariant("Meta+K")}}}
	return responseSuccess, vardict{"shortcuts": dbus.MakeVariant(kept)}, nil
}

func TestPortalAnswers(t *testing.T) {
	b, bus := backend{make(chan dbus.ObjectPath), make(chan answer), new(atomic.Bool)}, sessionBus(t)
	must.Code(t, bus.Export(b, portalPath, "org.freedesktop.impl.portal.GlobalShortcuts"), "")
	_, err := bus.RequestName(desktop.KDEBackendName, 0)
	must.Code(t, err, "")
	desktop.StartPortal(t)

	// A backend that has its name before it can serve.
	early := ask(t, talk)
	early.await(unavailable)
	b.ready.Store(true)
	<-b.sessions
	b.answers <- answer{responseSuccess, "F9"}
	early.await("f9")
	early.withdraw()

	answered := func(a answer, want string) (request, dbus.ObjectPath) {
		r := ask(t, talk)
		session := <-b.sessions
		must.Equal(t, len(r.states), 0) // nothing is claimed while the user is being asked
		b.answers <- a
		r.await(want)
		return r, session
	}
	for a, want := range map[answer]string{
		{responseCancelled, "F9"}: string(notices.HotkeyRefused),
		{2, "F9"}:                 unavailable,
		{responseSuccess, ""}:     "",
	} {
		r, _ := answered(a, want)
		r.withdraw()
	}

	r, session := answered(answer{responseSuccess, "Press <Super>t"}, "super+t")
	must.Code(t, bus.Emit(portalPath, "org.freedesktop.impl.portal.GlobalShortcuts.Activated", session, talk, uint64(0), vardict{}), "")
	r.want(talkDown)
	must.Code(t, bus.Emit(session, "org.freedesktop.impl.portal.Session.Closed"), "")
	r.want(talkUp)
	r.await(string(notices.HotkeyRefused))

	// GNOME 48 leaves the code unset, and says no more once a modifier has come up before the key.
	t.Setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
	r, session = answered(answer{32767, "Press <Control><Alt>space"}, talk)
	for range 2 {
		must.Code(t, bus.Emit(portalPath, "org.freedesktop.impl.portal.GlobalShortcuts.Activated", session, talk, uint64(0), vardict{}), "")
		r.want(talkDown, talkUp)
	}
	r.withdraw()

	// Plasma is asked to bind only what it has not kept.
	t.Setenv("XDG_CURRENT_DESKTOP", "KDE")
	ask(t, talk).await("super+k")
	r = ask(t, "f9")
	<-b.sessions
	r.withdraw() // quitting does not wait for the user
	close(b.answers)
}

func TestOnGNOMEAHoldLastsAsLongAsItsKeyRepeats(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const delay, held = 500 * time.Millisecond, 10 * time.Second
		began, changes := time.Now(), map[bool][]time.Duration{}
		combo, _ := Parse(talk)
		s := session{
			signals: make(chan *dbus.Signal), handle: "/session", held: map[Combo]time.Time{}, repeatWait: readRepeatWait(""),
			shortcuts: []Shortcut{{Preferred: combo, Changed: func(down bool) { changes[down] = append(changes[down], time.Since(began)) }}},
		}
		go func() {
			defer close(s.signals)
			for pause := delay; time.Since(began) <= held; pause = 25 * time.Millisecond {
				s.signals <- &dbus.Signal{Name: shortcutsInterface + ".Activated", Body: []any{s.handle, talk}}
				time.Sleep(pause)
			}
			time.Sleep(time.Minute)
		}()
		for err := error(nil); err == nil; {
			_, err = s.next(t.Context())
		}
		must.Equal(t, changes, map[bool][]time.Duration{true: {0}, false: {held + delay + repeatMargin}})
	})
}

func TestGNOMEsRepeatSettings(t *testing.T) {
	const schema = "org.gnome.desktop.peripherals.keyboard "
	must.Equal(t, readRepeatWait(schema+"delay uint32 1500\n"+schema+"repeat true\n"), 1500*time.Millisecond+repeatMargin)
	must.Equal(t, readRepeatWait(schema+"delay uint32 500\n"+schema+"repeat false\n"), 0)
}

func TestTriggerDescriptions(t *testing.T) {
	for description, want := range map[string]string{
		"Meta+Alt+Return":             "alt+super+enter",
		"Ctrl+,, F9":                  "ctrl+comma",
		"Drücken Sie <Control><Alt>c": "ctrl+alt+c",
		"Press F9":                    "f9",
		"Strg+Leertaste":              "Strg+Leertaste",
		"Media\x1b\nPlay":             "Media Play",
		" ":                           "",
		strings.Repeat("键", 500):      strings.Repeat("键", maxTextLength),
	} {
		must.Equal(t, readTrigger(description), want)
	}
}
