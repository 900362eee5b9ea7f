package doctor

import (
	"context"
	"crypto/rand"
	"errors"

	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/store"
	"earshot/tray"
)

// TrayHost asks the desktop whether it shows tray icons. Standby does not listen without one.
func TrayHost(ctx context.Context, needed bool) Finding {
	err := tray.FindHost(ctx)
	if errors.Is(err, errors.ErrUnsupported) {
		return Finding{Skipped, i18n.T("Tray"), i18n.T("part of the system")}
	}
	return Judge(i18n.T("Tray"), needed, i18n.T("the desktop shows tray icons"), err)
}

// Keyring stores a made-up key, reads it back and deletes it.
func Keyring(needed bool) Finding {
	key := rand.Text()
	name := "doctor " + key // no binding's name has a space, and two doctors may run at once
	err := store.SaveKey(name, key)
	if err == nil {
		read, readErr := store.Key(protocol.Binding{Name: name})
		err = errors.Join(readErr, store.DeleteKey(name))
		if err == nil && read != key {
			err = notices.KeyringUnavailable.Errorf("it did not give back what it was given")
		}
	}
	return Judge(i18n.T("Keyring"), needed, i18n.T("stored, read and deleted a test key"), err)
}
