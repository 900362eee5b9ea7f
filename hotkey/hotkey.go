// Package hotkey reports when a global key goes down and comes up. Every error is a *notices.Error.
package hotkey

import (
	"sync"
	"time"

	"earshot/internal/notices"
)

// displayWait bounds a request to a display server that has stopped answering.
const displayWait = 10 * time.Second

// Event is something that a key did.
type Event int

// Each press is one Down or ModifierDown, and then one Up.
const (
	Down Event = iota
	// ModifierDown is a lone modifier going down. It may be the start of a chord that is meant for another program.
	ModifierDown
	// Chord is another key or a button during the press of a lone modifier.
	Chord
	// Escape is that key during the press of a lone modifier, or while CatchEscape has it.
	Escape
	Up
	// Lost says that the key can no longer fire, because its display has gone or the layout has changed. Close it.
	Lost
)

// Key is a registered hotkey.
type Key struct{ release func() }

// Register takes the combination until the Key is closed. A lone modifier is only watched, and goes on working in other programs.
// Calls for all keys come in order from one goroutine, so a slow one delays the rest.
func Register(c Combo, heard func(Event)) (*Key, error) {
	if c.key == "" {
		return nil, notices.HotkeyInvalid.Errorf("it is empty")
	}
	return take(c, heard)
}

// escape stands for that key under whatever modifiers the talk key holds down. Parse never returns it.
var escape = Combo{key: "escape"}

// CatchEscape takes Escape from other programs until the Key is closed.
func CatchEscape(pressed func()) (*Key, error) {
	return take(escape, func(event Event) {
		if event == Down {
			pressed()
		}
	})
}

func take(c Combo, heard func(Event)) (*Key, error) {
	var release func()
	var err error
	done := start(func() { release, err = register(c, heard) })
	select {
	case <-done:
		if err != nil {
			return nil, err
		}
		return &Key{sync.OnceFunc(release)}, nil
	case <-time.After(displayWait):
		go func() {
			<-done
			if err == nil {
				release()
			}
		}()
		return nil, notices.HotkeyUnavailable.Errorf("the display does not answer")
	}
}

// Close gives the key back. A hold under way still gets its up, which Close does not wait for.
// Closing twice is harmless.
func (k *Key) Close() {
	select {
	case <-start(k.release):
	case <-time.After(displayWait):
	}
}

func start(work func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	return done
}
