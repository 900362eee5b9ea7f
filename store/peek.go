package store

import (
	"os"
	"time"

	bolt "go.etcd.io/bbolt"
)

const peekWait = 200 * time.Millisecond

// Peek returns the stored settings without creating or changing anything.
// For a file that is missing, in use or unreadable it returns the defaults, and leaves it to Open to report the error.
func Peek(path string) Settings {
	settings, s := Defaults(), &Store{path: path}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return settings
	}
	_ = s.guard(func() error {
		db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: peekWait, ReadOnly: true})
		if err != nil {
			return err
		}
		defer db.Close()
		return db.View(func(tx *bolt.Tx) error {
			err = s.verify(tx)
			if err == nil {
				settings = readSettings(tx)
			}
			return err
		})
	})
	return settings
}
