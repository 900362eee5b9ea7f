package hotkeys

import (
	"context"
	"maps"

	"earshot/assets"
	"earshot/hotkey"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// portalKeys are the hotkeys on Wayland, where the desktop binds them all at once and answers when it likes.
type portalKeys struct {
	wanted, asked map[string]hotkey.Combo // by setting
	withdraw      func()
}

// askDesktopLocked replaces the request to the portal if the wanted keys have changed.
func (r *Registry) askDesktopLocked() {
	p := &r.portal
	if maps.Equal(p.wanted, p.asked) {
		return
	}
	if p.withdraw != nil {
		p.withdraw()
	}
	asked := maps.Clone(p.wanted)
	p.asked, p.withdraw = asked, nil
	r.showBound(nil, nil, nil)
	names := map[string]string{
		talkKey: i18n.T(assets.TextShortcutTalk), callKey: i18n.T(assets.TextShortcutCall), sendKey: i18n.T(assets.TextShortcutSend),
	}
	var shortcuts []hotkey.Shortcut
	for _, setting := range keyOrder {
		if combination, on := asked[setting]; on {
			shortcuts = append(shortcuts, hotkey.Shortcut{
				Preferred: combination, Description: names[setting],
				Changed: func(down bool) { r.heard(setting, map[bool]hotkey.Event{true: hotkey.Down, false: hotkey.Up}[down]) },
			})
		}
	}
	if shortcuts == nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		hotkey.Request(ctx, shortcuts, func(keys map[hotkey.Combo]string, err error) { r.showBound(asked, keys, err) })
	}()
	p.withdraw = func() {
		cancel()
		<-ended
	}
}

// showBound publishes the keys that the desktop really bound, and says what is missing.
func (r *Registry) showBound(asked map[string]hotkey.Combo, keys map[hotkey.Combo]string, err error) {
	for _, setting := range keyOrder {
		if combination, on := asked[setting]; on && err == nil && keys[combination] == "" {
			err = notices.HotkeyUnbound.Errorf("%s", combination)
		}
	}
	working := protocol.Hotkeys{Talk: keys[asked[talkKey]], Call: keys[asked[callKey]], Send: keys[asked[sendKey]]}
	r.listener.KeysWorking(working, notices.HotkeyUnavailable, notices.HotkeyRefused, notices.HotkeyUnbound)
	// Turning the talk key off is how users say that their compositor runs Earshot's commands instead.
	if _, on := asked[talkKey]; err != nil && (on || len(keys) > 0) {
		r.listener.Warn(notices.Of(err))
	}
}
