// Package store keeps settings and bindings in a bbolt file, and keys in the OS keyring.
// Every error is a *notices.Error. A file that cannot be understood is never written to.
package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/platform/paths"
)

const (
	formatVersion = 1
	// lockWait lets a settings command that has the file open finish first.
	lockWait = 2 * time.Second
)

var (
	metaBucket     = []byte("meta")
	settingsBucket = []byte("settings")
	bindingsBucket = []byte("bindings")
	versionKey     = []byte("version")
)

// Store is an open settings file. It is safe for concurrent use, and keeps other processes out until closed.
type Store struct {
	db   *bolt.DB // nil if OpenToRead found none
	path string
}

// DefaultPath is the user's settings file. It is empty if the user has no home folder.
func DefaultPath() string { return paths.Settings() }

// Open opens the file, creating it for its owner alone if it is missing.
func Open(path string) (*Store, error) { return openWith(path, (*Store).open) }

// OpenToRead creates and changes nothing, so it works in a read-only folder. A missing file reads as an empty store.
func OpenToRead(path string) (*Store, error) { return openWith(path, (*Store).openToRead) }

func openWith(path string, open func(*Store) error) (*Store, error) {
	if path == "" {
		return nil, notices.StoreFailed.Errorf("set HOME, or XDG_CONFIG_HOME to an absolute path")
	}
	s := &Store{path: path}
	if err := s.guard(func() error { return open(s) }); err != nil {
		if s.db != nil {
			_ = s.db.Close()
		}
		return nil, err
	}
	return s, nil
}

// Close releases the file. Closing twice is harmless.
func (s *Store) Close() error {
	if s.db == nil {
		return nil
	}
	return s.guard(s.db.Close)
}

func (s *Store) openToRead() error {
	formatted, err := s.inspect()
	if err == nil && formatted {
		s.db, err = bolt.Open(s.path, 0o600, &bolt.Options{Timeout: lockWait, ReadOnly: true})
	}
	return err
}

func (s *Store) open() error {
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	if _, err := os.Lstat(s.path); errors.Is(err, os.ErrNotExist) {
		if err := createWhole(s.path); err != nil {
			return err
		}
	}
	formatted, err := s.inspect()
	if err != nil {
		return err
	}
	s.db, err = bolt.Open(s.path, 0o600, &bolt.Options{Timeout: lockWait})
	if err != nil {
		return err
	}
	if info, err := os.Stat(s.path); err == nil && info.Mode().Perm()&0o077 != 0 {
		if err := os.Chmod(s.path, 0o600); err != nil {
			return err
		}
	}
	if formatted {
		return nil
	}
	return s.db.Update(func(tx *bolt.Tx) error {
		for _, name := range [][]byte{metaBucket, settingsBucket, bindingsBucket} {
			if _, err := tx.CreateBucketIfNotExists(name); err != nil {
				return err
			}
		}
		return tx.Bucket(metaBucket).Put(versionKey, []byte(strconv.Itoa(formatVersion)))
	})
}

// createWhole makes an empty database appear in one step. A kill or a full disk can cut bbolt's first write short,
// and what that leaves would count as a damaged store for good.
func createWhole(path string) error {
	temp, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	db, err := bolt.Open(temp.Name(), 0o600, &bolt.Options{OpenFile: func(string, int, os.FileMode) (*os.File, error) { return temp, nil }})
	if err != nil {
		return err
	}
	if err := db.Close(); err != nil {
		return err
	}
	// Unlike a rename, a link never replaces a store that another process has just made. Without hard links, bbolt creates it in place.
	_ = os.Link(temp.Name(), path)
	return nil
}

// inspect reads the whole file without the right to write, and reports whether it holds a store yet.
func (s *Store) inspect() (formatted bool, err error) {
	info, err := os.Stat(s.path)
	if errors.Is(err, os.ErrNotExist) || err == nil && info.Size() == 0 {
		return false, nil
	}
	if err == nil && !info.Mode().IsRegular() {
		return false, i18n.Reasonf("%s is not a file", s.path)
	}
	db, err := bolt.Open(s.path, 0o600, &bolt.Options{Timeout: lockWait, ReadOnly: true, PreLoadFreelist: true})
	if _, system := errors.AsType[syscall.Errno](err); system || errors.Is(err, bolterrors.ErrTimeout) {
		return false, err
	} else if err != nil {
		return false, s.failure(notices.StoreCorrupt, err)
	}
	defer db.Close()
	err = db.View(func(tx *bolt.Tx) error {
		if first, _ := tx.Cursor().First(); first == nil {
			return nil
		}
		formatted = true
		return s.verify(tx)
	})
	return formatted, err
}

func (s *Store) verify(tx *bolt.Tx) error {
	version := 0
	if meta := tx.Bucket(metaBucket); meta != nil {
		version, _ = strconv.Atoi(string(meta.Get(versionKey)))
	}
	if version > formatVersion {
		return notices.StoreTooNew.Errorf("%s has format %d; this Earshot reads %d", s.path, version, formatVersion)
	}
	if version != formatVersion || tx.Bucket(settingsBucket) == nil || tx.Bucket(bindingsBucket) == nil {
		return s.failure(notices.StoreCorrupt, errors.New("not an Earshot store"))
	}
	if err := tx.Bucket(settingsBucket).ForEach(func(_, _ []byte) error { return nil }); err != nil {
		return err
	}
	_, err := s.readBindings(tx)
	return err
}

func (s *Store) view(read func(*bolt.Tx) error) error {
	return s.guard(func() error { return s.db.View(read) })
}

func (s *Store) update(write func(*bolt.Tx) error) error {
	return s.guard(func() error { return s.db.Update(write) })
}

// guard gives every failure a code. On a damaged page bbolt panics, or faults in its memory map.
func (s *Store) guard(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = s.failure(notices.StoreCorrupt, fmt.Errorf("%v", cause))
		}
	}()
	err = use()
	if _, coded := errors.AsType[*notices.Error](err); coded || err == nil {
		return err
	}
	if errors.Is(err, bolterrors.ErrTimeout) {
		return s.failure(notices.StoreLocked, err)
	}
	return notices.StoreFailed.Causef(err, "%v", err)
}

func (s *Store) failure(code notices.Code, cause error) error {
	return &notices.Error{Code: code, Detail: s.path, Cause: cause}
}
