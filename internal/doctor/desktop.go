package doctor

import (
	"context"
	"crypto/rand"
	"errors"

	"earshot/internal/view"
	"earshot/store"
	"earshot/tray"
)

// TrayHost asks the desktop whether it shows tray icons. Standby does not listen without one.
func TrayHost(ctx context.Context, needed bool) Finding {
	err := tray.FindHost(ctx)
	if errors.Is(err, errors.ErrUnsupported) {
		return Finding{Skipped, view.T("Tray"), view.T("part of the system")}
	}
	return Judge(view.T("Tray"), needed, view.T("the desktop shows tray icons"), err)
}

// Keyring stores a made-up key, reads it back and deletes it.
func Keyring(needed bool) Finding {
	key := rand.Text()
	name := "doctor " + key // no binding's name has a space, and two doctors may run at once
	err := store.SaveKey(name, key)
	if err == nil {
		read, readErr := store.Key(view.Binding{Name: name})
		if err = errors.Join(readErr, store.DeleteKey(name)); err == nil && read != key {
			err = view.KeyringUnavailable.Errorf("it did not give back what it was given")
		}
	}
	return Judge(view.T("Keyring"), needed, view.T("stored, read and deleted a test key"), err)
}
