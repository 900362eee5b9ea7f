package store

import (
	"errors"
	"strings"
	"time"

	"github.com/zalando/go-keyring"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	keyringService = "earshot"
	maxKeyLength   = 8192
	// secretPrefix has a colon, which no binding's name may have.
	secretPrefix = "secret:"
	// keyringWait leaves time to type a password into the keyring's own prompt.
	keyringWait = 30 * time.Second
)

// SaveKey puts a binding's key in the OS keyring.
func SaveKey(name, key string) error {
	key, err := cleanKey(key)
	if err != nil {
		return err
	}
	_, err = askKeyring(func() (string, error) { return "", keyring.Set(keyringService, fold(name), key) })
	return err
}

// DeleteKey removes a binding's key from the OS keyring. Having none is not an error.
func DeleteKey(name string) error {
	_, err := askKeyring(func() (string, error) { return "", keyring.Delete(keyringService, fold(name)) })
	return err
}

// Key returns a binding's key from its variable, or else from the OS keyring.
// It is empty if the keyring has none or the provider uses none.
func Key(b protocol.Binding) (string, error) {
	if b.KeyEnv != "" {
		key := Variable(b.KeyEnv)
		if key == "" {
			return "", notices.KeyEnvUnset.Errorf("%s", b.KeyEnv)
		}
		return cleanKey(key)
	}
	if _, known := providerChoices[b.Provider]; known && !TakesKey(b) {
		return "", nil
	}
	return askKeyring(func() (string, error) { return keyring.Get(keyringService, fold(b.Name)) })
}

// Secret returns one of Earshot's own entries in the OS keyring, or "" if there is none.
func Secret(name string) (string, error) {
	return askKeyring(func() (string, error) { return keyring.Get(keyringService, secretPrefix+name) })
}

// SaveSecret puts one of Earshot's own entries in the OS keyring.
func SaveSecret(name, secret string) error {
	_, err := askKeyring(func() (string, error) { return "", keyring.Set(keyringService, secretPrefix+name, secret) })
	return err
}

func cleanKey(key string) (string, error) {
	key = trim(key)
	switch {
	case key == "":
		return "", notices.KeyInvalid.Errorf("it is empty")
	case len(key) > maxKeyLength:
		return "", notices.KeyInvalid.Errorf("at most %d characters", maxKeyLength)
	case strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }):
		return "", notices.KeyInvalid.Errorf("it holds a space, a line break or a character outside ASCII")
	}
	return key, nil
}

// askKeyring bounds a call that cannot be cancelled; one that is given up ends when its prompt is closed.
func askKeyring(ask func() (string, error)) (string, error) {
	type answer struct {
		key string
		err error
	}
	done := make(chan answer, 1)
	go func() {
		key, err := ask()
		done <- answer{key, err}
	}()
	select {
	case got := <-done:
		if errors.Is(got.err, keyring.ErrSetDataTooBig) {
			return "", notices.KeyInvalid.Errorf("it is too long for the keyring; use --key-env")
		}
		if got.err != nil && !errors.Is(got.err, keyring.ErrNotFound) {
			return "", notices.KeyringUnavailable.Wrap(got.err)
		}
		return got.key, nil
	case <-time.After(keyringWait):
		return "", notices.KeyringUnavailable.Errorf("no answer in %s", keyringWait)
	}
}
