package doctor

import (
	"context"
	"errors"
	"strings"

	"earshot/hotkey"
	"earshot/internal/self"
	"earshot/internal/view"
)

// Hotkeys takes each key for a moment. A tray that is running has them itself, and says in held which it got.
func Hotkeys(ctx context.Context, wanted view.Hotkeys, held *view.Hotkeys) (findings []Finding) {
	running := held != nil
	if !running {
		held = &view.Hotkeys{}
	}
	for _, key := range []struct {
		subject, wanted, held string
		needed                bool
	}{
		{view.T("Talk key"), wanted.Talk, held.Talk, true},
		{view.T("Call key"), wanted.Call, held.Call, false},
		{view.T("Send key"), wanted.Send, held.Send, false},
	} {
		if key.wanted == "" {
			findings = append(findings, Finding{Skipped, key.subject, view.T("turned off")})
			continue
		}
		if key.held != "" {
			findings = append(findings, Finding{Passed, key.subject, view.Tf("%s: the running Earshot has it", key.held)})
			continue
		}
		err := take(key.wanted)
		if view.CodeOf(err) == view.HotkeyUnavailable {
			return append(findings, withoutGrabs(ctx, err, wanted, running, key.needed))
		}
		if err == nil && running {
			err = view.HotkeyNotHeld.Errorf("%s", key.wanted)
		}
		findings = append(findings, Judge(key.subject, key.needed, view.Tf("%s: taken and given back", key.wanted), err))
	}
	return findings
}

func take(text string) error {
	combination, err := hotkey.Parse(text)
	if err != nil {
		return err
	}
	key, err := hotkey.Register(combination, func(bool) {})
	if err == nil {
		key.Close()
	}
	return err
}

// withoutGrabs speaks for all the keys that are left. Only the tray binds through the portal, because that may open a dialog.
func withoutGrabs(ctx context.Context, err error, wanted view.Hotkeys, running, needed bool) Finding {
	if errors.Is(err, hotkey.ErrWayland) {
		switch err = hotkey.CheckPortal(ctx); {
		case err == nil && running:
			err = view.HotkeyUnavailable.Errorf("the desktop's portal has not bound the key")
		case err == nil:
			return Finding{Skipped, view.T("Hotkeys"), view.T("the desktop's portal answers; start Earshot and run this again to see what it binds")}
		}
	}
	program, _ := self.Path()
	finding := Judge(view.T("Hotkeys"), needed, "", err)
	finding.Text += "\n" + strings.Join(hotkey.CompositorLines(program, wanted), "\n") + "\n" +
		view.T("Earshot cannot see such shortcuts. Once they work, turn its own key off: `earshot config set hotkey.talk none`.")
	return finding
}
