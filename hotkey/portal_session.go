package hotkey

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"earshot/internal/notices"
)

// appID is the name that the portal knows us by. It must be that of an installed desktop entry, and GNOME wants a dot in it.
const appID = "earshot.Earshot"

const (
	portalName         = "org.freedesktop.portal.Desktop"
	portalPath         = "/org/freedesktop/portal/desktop"
	backendNames       = "org.freedesktop.impl.portal.desktop"
	shortcutsInterface = "org.freedesktop.portal.GlobalShortcuts"
	// sessionToken never changes: Plasma 5 keeps the user's choice of keys under it.
	sessionToken = "earshot"

	responseSuccess, responseCancelled = 0, 1
)

var (
	errPortalChanged = errors.New("the portal has come or gone")
	errBackendFailed = errors.New("the portal's backend failed")
)

type vardict = map[string]dbus.Variant

// portalShortcut's id is the preferred key. A desktop heeds the preference only for an id that is new to it,
// and goes on reserving the keys of ids that it has seen.
type portalShortcut struct {
	ID         string
	Properties vardict
}

// session is one GlobalShortcuts session. It ends when the portal restarts.
type session struct {
	bus       *dbus.Conn
	shortcuts []Shortcut
	bound     func(map[Combo]string, error)
	// confirming is true if the session before ended in errUnconfirmed.
	confirming bool
	// retryBackend is true if a backend that fails to make a session should be retried, because it may still be starting.
	retryBackend bool

	signals chan *dbus.Signal
	handle  dbus.ObjectPath
	// held says when each shortcut that is down was last activated. If repeatWait is set, a longer silence is a release.
	held       map[Combo]time.Time
	repeatWait time.Duration
	// awaitingPortal is true after a failure other than the user's refusal. A portal that starts later is then tried.
	awaitingPortal bool
}

// run returns when ctx ends or it is time to ask again.
func (s *session) run(ctx context.Context) error {
	s.signals = make(chan *dbus.Signal)
	s.bus.Signal(s.signals)
	defer s.close()
	s.repeatWait = repeatWait(ctx)
	err := s.bind(ctx)
	for ctx.Err() == nil && !errors.Is(err, errUnconfirmed) {
		if err != nil {
			s.releaseAll()
			s.bound(nil, notices.HotkeyUnavailable.Wrap(err))
			s.awaitingPortal = notices.CodeOf(err) != notices.HotkeyRefused
			if errors.Is(err, errPortalChanged) || s.retryBackend && s.handle == "" && errors.Is(err, errBackendFailed) {
				break
			}
		}
		_, err = s.next(ctx)
		if s.awaitingPortal && errors.Is(err, errPortalChanged) {
			break
		}
	}
	return err
}

func (s *session) bind(ctx context.Context) error {
	ownerChanged := dbus.WithMatchMember("NameOwnerChanged")
	if err := errors.Join(
		s.bus.AddMatchSignalContext(ctx, ownerChanged, dbus.WithMatchArg(0, portalName)),
		s.bus.AddMatchSignalContext(ctx, ownerChanged, dbus.WithMatchArg0Namespace(backendNames)),
		s.bus.AddMatchSignalContext(ctx, dbus.WithMatchSender(portalName), dbus.WithMatchPathNamespace(portalPath)),
	); err != nil {
		return err
	}
	// Portals before 1.20 have no registry, and need none.
	s.call(ctx, portalPath, "org.freedesktop.host.portal.Registry.Register", appID, vardict{})

	var wanted []portalShortcut
	for _, shortcut := range s.shortcuts {
		wanted = append(wanted, portalShortcut{shortcut.Preferred.String(), vardict{
			"description":       dbus.MakeVariant(shortcut.Description),
			"preferred_trigger": dbus.MakeVariant(shortcut.Preferred.spell("+", "CTRL", "ALT", "SHIFT", "LOGO")),
		}})
	}
	// Plasma 5 reads the shortcuts here and nowhere else.
	results, err := s.ask(ctx, "CreateSession", vardict{"session_handle_token": dbus.MakeVariant(sessionToken), "shortcuts": dbus.MakeVariant(wanted)})
	if err != nil {
		return err
	}
	if err := results["session_handle"].Store(&s.handle); err != nil {
		return err
	}
	if _, boundAlready := results["shortcuts"]; boundAlready && !s.confirming {
		return errUnconfirmed
	} else if !boundAlready {
		if kept, enough := s.keptByPlasma(ctx); enough {
			s.report(kept)
			return nil
		}
		results, err = s.ask(ctx, "BindShortcuts", s.handle, wanted, "", vardict{})
		if err != nil {
			return err
		}
	}
	s.report(readShortcuts(results["shortcuts"].Value()))
	return nil
}

func (s *session) call(ctx context.Context, path dbus.ObjectPath, method string, args ...any) *dbus.Call {
	ctx, cancel := context.WithTimeout(ctx, portalWait)
	defer cancel()
	return s.bus.Object(portalName, path).CallWithContext(ctx, method, 0, args...)
}

// ask has no deadline for the answer, because the desktop may be asking the user.
func (s *session) ask(ctx context.Context, method string, args ...any) (results vardict, err error) {
	var request dbus.ObjectPath
	if err := s.call(ctx, portalPath, shortcutsInterface+"."+method, args...).Store(&request); err != nil {
		return nil, err
	}
	for {
		signal, err := s.next(ctx)
		if err != nil {
			return nil, err
		}
		var response uint32
		switch {
		case signal.Path != request || dbus.Store(signal.Body, &response, &results) != nil:
		// GNOME 48 leaves the code unset when it succeeds, and lists no shortcuts when it fails.
		case response == responseSuccess, onGNOME() && len(readShortcuts(results["shortcuts"].Value())) > 0:
			return results, nil
		case response == responseCancelled:
			return nil, notices.HotkeyRefused.Err()
		default:
			return nil, errBackendFailed
		}
	}
}

// next waits for a signal, and acts on it unless it is the answer to a request.
func (s *session) next(ctx context.Context) (*dbus.Signal, error) {
	signal, err := s.receive(ctx)
	if err != nil {
		return nil, err
	}
	member := signal.Name[strings.LastIndex(signal.Name, ".")+1:]
	switch body := signal.Body; {
	case member == "NameOwnerChanged" && len(body) == 3:
		if gone := body[1] != ""; gone || s.awaitingPortal {
			return nil, errPortalChanged
		}
	case member == "Closed" && signal.Path == s.handle:
		s.handle = ""
		return nil, notices.HotkeyRefused.Err()
	case len(body) < 2 || body[0] != s.handle:
	case member == "ShortcutsChanged":
		s.releaseAll()
		s.report(readShortcuts(body[1]))
	case member == "Activated", member == "Deactivated":
		for _, shortcut := range s.shortcuts {
			if body[1] == shortcut.Preferred.String() {
				s.setHeld(shortcut, member == "Activated")
			}
		}
	}
	return signal, nil
}

// receive waits for a signal, and meanwhile ends the holds that have stopped repeating.
func (s *session) receive(ctx context.Context) (*dbus.Signal, error) {
	for {
		var silent Shortcut
		var overdue <-chan time.Time
		for _, shortcut := range s.shortcuts {
			if last, held := s.held[shortcut.Preferred]; held && s.repeatWait > 0 && (overdue == nil || last.Before(s.held[silent.Preferred])) {
				silent, overdue = shortcut, time.After(time.Until(last.Add(s.repeatWait)))
			}
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-overdue:
			s.setHeld(silent, false)
		case signal := <-s.signals:
			if signal == nil {
				return nil, errPortalChanged // the bus connection has closed
			}
			return signal, nil
		}
	}
}

func readShortcuts(list any) (listed []portalShortcut) {
	if list != nil {
		_ = dbus.Store([]any{list}, &listed) // an unreadable list counts as no shortcuts
	}
	return listed
}

// report passes on the keys in a list from the portal. Hyprland's names none, and binds none by itself.
func (s *session) report(listed []portalShortcut) {
	keys := map[Combo]string{}
	for _, entry := range listed {
		description, _ := entry.Properties["trigger_description"].Value().(string)
		if combo, err := Parse(entry.ID); err == nil && readTrigger(description) != "" {
			keys[combo] = readTrigger(description)
		}
	}
	s.bound(keys, nil)
}

// setHeld drops repeats: KDE and GNOME activate a shortcut again and again while its key is down.
func (s *session) setHeld(shortcut Shortcut, down bool) {
	_, wasDown := s.held[shortcut.Preferred]
	if down {
		s.held[shortcut.Preferred] = time.Now()
	} else {
		delete(s.held, shortcut.Preferred)
	}
	if down != wasDown {
		shortcut.Changed(down)
	}
}

// releaseAll ends every hold whose up may never come, so that the microphone is not left open.
func (s *session) releaseAll() {
	for _, shortcut := range s.shortcuts {
		s.setHeld(shortcut, false)
	}
}

// close waits for the portal's reply. A late close could otherwise release the keys of the next session.
func (s *session) close() {
	s.releaseAll()
	if s.handle != "" {
		ctx, cancel := context.WithTimeout(context.Background(), closeWait)
		defer cancel()
		s.bus.Object(portalName, s.handle).CallWithContext(ctx, "org.freedesktop.portal.Session.Close", dbus.FlagNoAutoStart)
		s.handle = ""
	}
}
