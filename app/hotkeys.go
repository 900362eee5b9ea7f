package app

import (
	"errors"
	"log/slog"
	"slices"
	"sync"

	"earshot/hotkey"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/store"
)

const (
	talkKey = "hotkey.talk"
	callKey = "hotkey.call"
	sendKey = "hotkey.send"
)

var keyOrder = []string{talkKey, callKey, sendKey}

func hotkeysOf(s store.Settings) map[string]string {
	return map[string]string{talkKey: s.TalkKey, callKey: s.CallKey, sendKey: s.SendKey}
}

// keyCommands gives each key's command for going down and for coming up.
var keyCommands = map[string]map[bool]protocol.Op{
	talkKey: {true: protocol.OpTalkDown, false: protocol.OpTalkUp},
	callKey: {true: protocol.OpCallToggle},
	sendKey: {true: protocol.OpDraftSend},
}

// hotkeys keeps the global keys registered.
type hotkeys struct {
	core *core

	mu     sync.Mutex
	keys   map[string]*hotkey.Key
	names  map[string]string
	portal portalKeys
}

func (h *hotkeys) registerAll(current store.Settings) {
	h.mu.Lock()
	defer h.mu.Unlock()
	defer h.askDesktopLocked()
	h.keys, h.names, h.portal.wanted = map[string]*hotkey.Key{}, map[string]string{}, map[string]hotkey.Combo{}
	// The talk key goes last, so that its failure is the one left on show.
	for _, setting := range slices.Backward(keyOrder) {
		if err := h.registerLocked(setting, hotkeysOf(current)[setting]); err != nil {
			h.core.warn(notices.Of(err))
		}
	}
}

// rebind refuses a key that is taken. One that merely cannot work on this desktop may still be stored.
func (h *hotkeys) rebind(setting, combination string) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	defer h.askDesktopLocked()
	err := h.registerLocked(setting, combination)
	if err != nil && notices.CodeOf(err) != notices.HotkeyTaken {
		slog.Warn(err.Error())
		return nil
	}
	return err
}

func (h *hotkeys) registerLocked(setting, text string) error {
	delete(h.portal.wanted, setting)
	if h.names[setting] == text {
		return nil
	}
	var key *hotkey.Key
	if text != "" {
		combination, err := hotkey.Parse(text)
		if err != nil {
			return err
		}
		key, err = hotkey.Register(combination, func(down bool) { h.pressed(setting, down) })
		if errors.Is(err, hotkey.ErrWayland) {
			h.portal.wanted[setting] = combination
			return nil
		}
		if err != nil {
			return err
		}
	}
	if old := h.keys[setting]; old != nil {
		old.Close()
	}
	h.keys[setting], h.names[setting] = key, text
	working := protocol.Hotkeys{Talk: h.names[talkKey], Call: h.names[callKey], Send: h.names[sendKey]}
	h.core.loop.Post(func() { h.core.workingKeys = working })
	return nil
}

func (h *hotkeys) pressed(setting string, down bool) {
	if op := keyCommands[setting][down]; op != "" && (!down || !h.core.catchKey(setting)) {
		h.core.loop.Post(func() {
			// A locked screen lets no key through, and some lockers never say that they are done.
			h.core.away = h.core.away && !down
			h.core.assistant.Do(protocol.Command{Op: op}, func(protocol.Reply, error) {})
		})
	}
}

func (h *hotkeys) close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	defer h.askDesktopLocked()
	for setting := range keyCommands {
		_ = h.registerLocked(setting, "") // turning a key off cannot fail
	}
}
