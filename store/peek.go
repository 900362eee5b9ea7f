package store

import (
	"os"
	"time"

	bolt "go.etcd.io/bbolt"
)

const peekWait = 200 * time.Millisecond

// Peek returns the stored settings without creating or changing anything.
// For a file that is missing, in use or unreadable it returns the defaults, and leaves the complaint to Open.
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
			if err = s.verify(tx); err == nil {
				settings = readSettings(tx)
			}
			return err
		})
	})
	return settings
}
