package mirror

import (
	"crypto/rand"
	"time"
)

const (
	keySize = 32
	// askAgainWait keeps a keyring that refused from opening its prompt at every word.
	askAgainWait = 5 * time.Minute
)

// keySource returns the key for a runtime folder. If there is none, it makes one or returns nil, as create says.
// An error means that the keyring cannot tell.
type keySource func(dir string, create bool) ([]byte, error)

// keyCache remembers the keyring's answer, so that writes go on when it locks later.
type keyCache struct {
	source   keySource
	key      []byte
	err      error
	askAgain time.Time
}

func (c *keyCache) get(dir string, create bool) ([]byte, error) {
	if c.key == nil && !time.Now().Before(c.askAgain) {
		c.key, c.err = c.source(dir, create)
		if c.err != nil {
			c.key, c.askAgain = nil, time.Now().Add(askAgainWait)
		}
	}
	return c.key, c.err
}

func newKey() []byte {
	key := make([]byte, keySize)
	rand.Read(key)
	return key
}
