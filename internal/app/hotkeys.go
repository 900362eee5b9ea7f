package app

import (
	"log/slog"
	"sync"

	"earshot/hotkey"
	"earshot/internal/view"
	"earshot/store"
)

const (
	talkKey = "hotkey.talk"
	callKey = "hotkey.call"
	sendKey = "hotkey.send"
)

func hotkeysOf(s store.Settings) map[string]string {
	return map[string]string{talkKey: s.TalkKey, callKey: s.CallKey, sendKey: s.SendKey}
}

// keyCommands gives each key's command for going down and for coming up.
var keyCommands = map[string]map[bool]view.Op{
	talkKey: {true: view.OpTalkDown, false: view.OpTalkUp},
	callKey: {true: view.OpCallToggle},
	sendKey: {true: view.OpDraftSend},
}

// hotkeys keeps the global keys registered.
type hotkeys struct {
	core *core

	mu    sync.Mutex
	keys  map[string]*hotkey.Key
	names map[string]string
}

func (h *hotkeys) registerAll(current store.Settings) {
	h.keys, h.names = map[string]*hotkey.Key{}, map[string]string{}
	// The talk key goes last, so that its failure is the one left on show.
	for _, setting := range []string{sendKey, callKey, talkKey} {
		if err := h.register(setting, hotkeysOf(current)[setting]); err != nil {
			h.core.warn(err)
		}
	}
}

// rebind refuses a key that is taken. One that merely cannot work on this desktop may still be stored.
func (h *hotkeys) rebind(setting, combination string) error {
	err := h.register(setting, combination)
	if err != nil && view.CodeOf(err) != view.HotkeyTaken {
		slog.Warn(err.Error())
		return nil
	}
	return err
}

func (h *hotkeys) register(setting, text string) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.names[setting] == text {
		return nil
	}
	var key *hotkey.Key
	if text != "" {
		combination, err := hotkey.Parse(text)
		if err != nil {
			return err
		}
		if key, err = hotkey.Register(combination, func(down bool) { h.pressed(setting, down) }); err != nil {
			return err
		}
	}
	if old := h.keys[setting]; old != nil {
		old.Close()
	}
	h.keys[setting], h.names[setting] = key, text
	working := view.Hotkeys{Talk: h.names[talkKey], Call: h.names[callKey], Send: h.names[sendKey]}
	h.core.loop.Post(func() { h.core.workingKeys = working })
	return nil
}

func (h *hotkeys) pressed(setting string, down bool) {
	if op := keyCommands[setting][down]; op != "" {
		h.core.loop.Post(func() {
			// A locked screen lets no key through, and some lockers never say that they are done.
			h.core.away = h.core.away && !down
			h.core.assistant.Do(view.Command{Op: op}, func(view.Reply, error) {})
		})
	}
}

func (h *hotkeys) close() {
	for setting := range keyCommands {
		_ = h.register(setting, "") // turning a key off cannot fail
	}
}
