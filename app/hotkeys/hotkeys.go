// Package hotkeys keeps the global keys of the settings registered, and turns their presses into commands.
package hotkeys

import (
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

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

// Of returns the key combinations by the name of their setting.
func Of(s store.Settings) map[string]string {
	return map[string]string{talkKey: s.TalkKey, callKey: s.CallKey, sendKey: s.SendKey}
}

// keyCommands gives each key's command for going down and for coming up.
var keyCommands = map[string]map[bool]protocol.Op{
	talkKey: {true: protocol.OpTalkDown, false: protocol.OpTalkUp},
	callKey: {true: protocol.OpCallToggle},
	sendKey: {true: protocol.OpDraftSend},
}

// Listener hears from a Registry, on any goroutine.
type Listener interface {
	// KeyCommand is a key going down or coming up.
	KeyCommand(op protocol.Op, down bool)
	// KeysWorking names the keys that work now. The notices in outdated no longer hold.
	KeysWorking(keys protocol.Hotkeys, outdated ...notices.Code)
	Warn(notices.Notice)
}

// Registry holds the keys. Its methods may be called from any goroutine.
type Registry struct {
	listener Listener
	// catcher is set while the settings page records a key. It is outside mu, which is held while waiting for a key's goroutine.
	catcher atomic.Pointer[chan string]

	mu     sync.Mutex
	keys   map[string]*hotkey.Key
	names  map[string]string
	portal portalKeys
}

// New returns a registry that holds no key yet.
func New(listener Listener) *Registry {
	return &Registry{
		listener: listener, keys: map[string]*hotkey.Key{}, names: map[string]string{},
		portal: portalKeys{wanted: map[string]hotkey.Combo{}},
	}
}

// RegisterAll takes every key, and warns of those that it cannot have.
func (r *Registry) RegisterAll(current store.Settings) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.askDesktopLocked()
	// The talk key goes last, so that its failure is the one left on show.
	for _, setting := range slices.Backward(keyOrder) {
		if err := r.registerLocked(setting, Of(current)[setting]); err != nil {
			r.listener.Warn(notices.Of(err))
		}
	}
}

// Rebind refuses a key that is taken. One that merely cannot work on this desktop may still be stored.
func (r *Registry) Rebind(setting, combination string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.askDesktopLocked()
	err := r.registerLocked(setting, combination)
	if err != nil && notices.CodeOf(err) != notices.HotkeyTaken {
		slog.Warn(err.Error())
		return nil
	}
	return err
}

func (r *Registry) registerLocked(setting, text string) error {
	delete(r.portal.wanted, setting)
	if r.names[setting] == text {
		return nil
	}
	var key *hotkey.Key
	if text != "" {
		combination, err := hotkey.Parse(text)
		if err != nil {
			return err
		}
		key, err = hotkey.Register(combination, func(down bool) { r.pressed(setting, down) })
		if errors.Is(err, hotkey.ErrWayland) {
			r.portal.wanted[setting] = combination
			return nil
		}
		if err != nil {
			return err
		}
	}
	if old := r.keys[setting]; old != nil {
		old.Close()
	}
	r.keys[setting], r.names[setting] = key, text
	r.listener.KeysWorking(protocol.Hotkeys{Talk: r.names[talkKey], Call: r.names[callKey], Send: r.names[sendKey]})
	return nil
}

func (r *Registry) pressed(setting string, down bool) {
	if down && r.offerToCatcher(setting) {
		return
	}
	if op := keyCommands[setting][down]; op != "" {
		r.listener.KeyCommand(op, down)
	}
}

// Close gives every key back.
func (r *Registry) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.askDesktopLocked()
	for setting := range keyCommands {
		_ = r.registerLocked(setting, "") // turning a key off cannot fail
	}
}
