package doctor

import (
	"context"
	"errors"
	"strings"

	"earshot/app/hotkeys"
	"earshot/hotkey"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/platform/paths"
	"earshot/internal/protocol"
)

// Hotkeys takes each key for a moment. A tray that is running has them itself, and says in held which it got.
func Hotkeys(ctx context.Context, wanted protocol.Hotkeys, held *protocol.Hotkeys) (findings []Finding) {
	running := held != nil
	if !running {
		held = &protocol.Hotkeys{}
	}
	for _, key := range []struct {
		subject, wanted, held string
		needed                bool
	}{
		{i18n.T("Talk key"), wanted.Talk, held.Talk, true},
		{i18n.T("Call key"), wanted.Call, held.Call, false},
		{i18n.T("Send key"), wanted.Send, held.Send, false},
	} {
		if key.wanted == "" {
			findings = append(findings, Finding{Skipped, key.subject, i18n.T("turned off")})
			continue
		}
		if key.held != "" {
			findings = append(findings, Finding{Passed, key.subject, i18n.Tf("%s: the running Earshot has it", key.held)})
			continue
		}
		err := take(key.wanted)
		if notices.CodeOf(err) == notices.HotkeyUnavailable {
			return append(findings, withoutGrabs(ctx, err, wanted, running, key.needed))
		}
		if notices.CodeOf(err) == notices.HotkeyTaken && key.needed {
			_, err = hotkeys.OfferTalkKey(wanted, err)
		}
		if err == nil && running {
			err = notices.HotkeyNotHeld.Errorf("%s", key.wanted)
		}
		findings = append(findings, Judge(key.subject, key.needed, i18n.Tf("%s: taken and given back", key.wanted), err))
	}
	return findings
}

func take(text string) error {
	combination, err := hotkey.Parse(text)
	if err != nil {
		return err
	}
	key, err := hotkey.Register(combination, func(hotkey.Event) {})
	if err == nil {
		key.Close()
	}
	return err
}

// withoutGrabs gives one finding for all remaining keys. Only the tray binds through the portal, because that may open a dialog.
func withoutGrabs(ctx context.Context, err error, wanted protocol.Hotkeys, running, needed bool) Finding {
	if errors.Is(err, hotkey.ErrWayland) {
		switch err = hotkey.CheckPortal(ctx); {
		case err == nil && running:
			err = notices.HotkeyUnavailable.Errorf("the desktop's portal has not bound the key")
		case err == nil:
			return Finding{Skipped, i18n.T("Hotkeys"), i18n.T("the desktop's portal answers; start Earshot and run this again to see what it binds")}
		}
	}
	program, _ := paths.Executable()
	finding := Judge(i18n.T("Hotkeys"), needed, "", err)
	finding.Text += "\n" + strings.Join(hotkey.CompositorLines(program, wanted), "\n") + "\n" +
		i18n.T("Earshot cannot see such shortcuts. Once they work, turn its own key off: `earshot config set hotkey.talk none`.")
	return finding
}
