// Package hotkey reports when a global key goes down and comes up. Every error is a *notices.Error.
package hotkey

import (
	"sync"
	"time"

	"earshot/internal/notices"
)

// displayWait bounds a request to a display server that has stopped answering.
const displayWait = 10 * time.Second

// Key is a registered hotkey.
type Key struct{ release func() }

// Register takes the combination until the Key is closed. changed gets exactly one down and one up
// per hold. Calls for all keys come in order from one goroutine, so a slow one delays the rest.
func Register(c Combo, changed func(down bool)) (*Key, error) {
	if c.key == "" {
		return nil, notices.HotkeyInvalid.Errorf("it is empty")
	}
	var release func()
	var err error
	done := start(func() { release, err = register(c, changed) })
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
