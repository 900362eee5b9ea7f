// Package hotkeys keeps the global keys of the settings registered, and turns their presses into commands.
package hotkeys

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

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

// Check refuses a key that should not be chosen for a setting.
func Check(setting string, c hotkey.Combo) error {
	if c.IsModifier() && setting != talkKey {
		return notices.HotkeyInvalid.Errorf("a modifier by itself can only be the talk key")
	}
	return hotkey.Check(c)
}

// keyCommands gives the command of each key that is only tapped.
var keyCommands = map[string]protocol.Op{callKey: protocol.OpCallToggle, sendKey: protocol.OpDraftSend}

// Listener hears from a Registry, on any goroutine.
type Listener interface {
	// KeyCommand is the call key or the send key going down.
	KeyCommand(protocol.Op)
	TalkKey(hotkey.Event)
	// KeysWorking names the keys that work now. The notices in outdated no longer hold.
	KeysWorking(keys protocol.Hotkeys, outdated ...notices.Code)
	// KeyOffered names a free talk key, or withdraws the offer with nil.
	KeyOffered(*protocol.KeyOffer)
	Warn(notices.Notice)
}

// Registry holds the keys. Its methods may be called from any goroutine.
type Registry struct {
	listener Listener
	// catcher is set while the settings page records a key. It is outside mu, which is held while waiting for a key's goroutine.
	catcher    atomic.Pointer[chan string]
	wantEscape atomic.Bool

	mu     sync.Mutex
	slots  map[string]*slot // by setting
	escape *hotkey.Key
	retry  *time.Timer
	portal portalKeys
}

// slot is one setting's key.
type slot struct {
	wanted string
	key    *hotkey.Key // nil unless it can fire
	// failure is why it cannot. It is tried again for as long as this is set.
	failure notices.Code
}

func (s *slot) working() string {
	if s.key == nil {
		return ""
	}
	return s.wanted
}

// New returns a registry that holds no key yet.
func New(listener Listener) *Registry {
	return &Registry{
		listener: listener, slots: map[string]*slot{talkKey: {}, callKey: {}, sendKey: {}},
		portal: portalKeys{wanted: map[string]hotkey.Combo{}},
	}
}

// RegisterAll takes every key, and warns of those that it cannot have. It takes those once it can.
func (r *Registry) RegisterAll(current store.Settings) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for setting, text := range Of(current) {
		r.slots[setting].wanted = text
	}
	// The talk key goes last, so that its failure is the one left on show.
	for _, setting := range slices.Backward(keyOrder) {
		r.takeLocked(setting)
	}
	r.askDesktopLocked()
}

// Rebind refuses a key that cannot be had, and keeps the old one. While the desktop gives no keys at all, any may be stored.
func (r *Registry) Rebind(setting, combination string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.askDesktopLocked()
	return r.rebindLocked(setting, combination)
}

func (r *Registry) rebindLocked(setting, combination string) error {
	if r.slots[setting].working() == combination && combination != "" {
		return nil
	}
	next := &slot{wanted: combination}
	err := r.registerLocked(setting, next)
	if err != nil && notices.CodeOf(err) != notices.HotkeyUnavailable {
		return err
	}
	old := r.slots[setting]
	if old.key != nil {
		old.key.Close()
	}
	next.failure, r.slots[setting] = old.failure, next
	r.publishLocked(setting, err)
	return nil
}

// registerLocked gives a slot its key, or leaves it to the portal.
func (r *Registry) registerLocked(setting string, s *slot) error {
	if s.wanted == "" {
		delete(r.portal.wanted, setting)
		return nil
	}
	combination, err := hotkey.Parse(s.wanted)
	if err != nil {
		return err
	}
	s.key, err = hotkey.Register(combination, func(event hotkey.Event) {
		if event == hotkey.Lost {
			go r.lost(setting, s)
		} else {
			r.heard(setting, event)
		}
	})
	if errors.Is(err, hotkey.ErrWayland) {
		r.portal.wanted[setting] = combination
		return nil
	}
	return err
}

// publishLocked tells the listener how an attempt at a key has ended.
func (r *Registry) publishLocked(setting string, err error) {
	s := r.slots[setting]
	before := s.failure
	s.failure = notices.CodeOf(err)
	if setting == talkKey {
		var offer *protocol.KeyOffer
		if s.failure == notices.HotkeyTaken {
			offer, err = OfferTalkKey(r.namesLocked(func(s *slot) string { return s.wanted }), err)
		}
		r.listener.KeyOffered(offer)
	}
	// On Wayland it is the portal that says which keys work.
	if len(r.portal.asked) == 0 {
		r.listener.KeysWorking(r.namesLocked((*slot).working), before)
	}
	if err != nil {
		r.listener.Warn(notices.Of(err))
		r.retryLocked()
	}
}

func (r *Registry) namesLocked(name func(*slot) string) protocol.Hotkeys {
	return protocol.Hotkeys{Talk: name(r.slots[talkKey]), Call: name(r.slots[callKey]), Send: name(r.slots[sendKey])}
}

func (r *Registry) heard(setting string, event hotkey.Event) {
	switch {
	case event == hotkey.Down && r.offerToCatcher(setting):
	case event == hotkey.ModifierDown && r.catcher.Load() != nil: // the page sees a modifier for itself
	case setting == talkKey:
		r.listener.TalkKey(event)
	case event == hotkey.Down:
		r.listener.KeyCommand(keyCommands[setting])
	}
}

// CatchEscape takes Escape from other programs, or gives it back. It does not wait.
func (r *Registry) CatchEscape(caught bool) {
	r.wantEscape.Store(caught)
	go func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		switch wanted := r.wantEscape.Load(); {
		case wanted && r.escape == nil && r.slots[talkKey].key != nil:
			r.escape, _ = hotkey.CatchEscape(func() { r.listener.TalkKey(hotkey.Escape) }) // fails only with the display
		case !wanted && r.escape != nil:
			r.escape.Close()
			r.escape = nil
		}
	}()
}

// Close gives every key back.
func (r *Registry) Close() {
	r.CatchEscape(false)
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.askDesktopLocked()
	for _, setting := range keyOrder {
		_ = r.rebindLocked(setting, "") // turning a key off cannot fail
	}
}
