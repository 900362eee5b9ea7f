//go:build !linux

package mirror

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"earshot/internal/notices"
	"earshot/store"
)

// systemKey uses the Keychain or the Credential Manager. Each runtime folder has an entry of its own,
// and only one tray runs in a folder, so nothing races to make it.
func systemKey(dir string, create bool) ([]byte, error) {
	sum := sha256.Sum256([]byte(dir))
	name := fmt.Sprintf("drafts-%x", sum[:8])
	text, err := store.Secret(name)
	if err != nil {
		return nil, withoutCode(err)
	}
	if key, err := hex.DecodeString(text); err == nil && len(key) == keySize {
		return key, nil
	}
	if !create {
		return nil, nil
	}
	key := newKey()
	if err := store.SaveSecret(name, hex.EncodeToString(key)); err != nil {
		return nil, withoutCode(err)
	}
	return key, nil
}

// withoutCode drops the store's code, whose advice is about a binding's key.
func withoutCode(err error) error {
	coded := notices.AsError(err)
	return cmp.Or(coded.Cause, errors.New(coded.Detail))
}
