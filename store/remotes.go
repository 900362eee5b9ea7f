package store

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/internal/shellword"
)

const (
	maxRemotes      = 16
	maxCommandWords = 64
)

// remotesBucket is made by the first remote, so a store without it is whole.
var remotesBucket = []byte("remotes")

// Remotes returns the remotes by name.
func (s *Store) Remotes() (remotes []protocol.Remote, err error) {
	if s.db == nil {
		return nil, nil
	}
	err = s.view(func(tx *bolt.Tx) error {
		bucket := tx.Bucket(remotesBucket)
		if bucket == nil {
			return nil
		}
		return bucket.ForEach(func(_, record []byte) error {
			var remote protocol.Remote
			if err := json.Unmarshal(record, &remote); err != nil || len(remote.Command) == 0 {
				return s.failure(notices.StoreCorrupt, err)
			}
			remotes = append(remotes, remote)
			return nil
		})
	})
	return remotes, err
}

// Remote returns one remote. Names ignore case.
func (s *Store) Remote(name string) (protocol.Remote, error) {
	remotes, err := s.Remotes()
	if err != nil {
		return protocol.Remote{}, err
	}
	var names []string
	for _, remote := range remotes {
		if remote.Name == fold(name) {
			return remote, nil
		}
		names = append(names, remote.Name)
	}
	return protocol.Remote{}, unknown(notices.RemoteUnknown, fold(name), names)
}

// PutRemote adds or replaces a remote, in the form that CheckRemote gives it.
func (s *Store) PutRemote(remote protocol.Remote) error {
	remote, err := CheckRemote(remote)
	if err != nil {
		return err
	}
	return s.update(func(tx *bolt.Tx) error {
		bucket, err := tx.CreateBucketIfNotExists(remotesBucket)
		if err != nil {
			return err
		}
		if bucket.Get([]byte(remote.Name)) == nil && bucket.Stats().KeyN >= maxRemotes {
			return notices.RemoteInvalid.Errorf("at most %d remotes; remove one first", maxRemotes)
		}
		record, err := json.Marshal(remote)
		if err != nil {
			return err
		}
		return bucket.Put([]byte(remote.Name), record)
	})
}

// RemoveRemote forgets a remote.
func (s *Store) RemoveRemote(name string) error {
	remote, err := s.Remote(name)
	if err != nil {
		return err
	}
	return s.update(func(tx *bolt.Tx) error { return tx.Bucket(remotesBucket).Delete([]byte(remote.Name)) })
}

// CheckRemote returns a remote as it would be stored, or says why it cannot be. No error repeats the command.
func CheckRemote(r protocol.Remote) (protocol.Remote, error) {
	name, err := parseName(r.Name)
	switch {
	case err != nil:
		return r, notices.RemoteInvalid.Errorf("its name is 1 to %d letters, digits, dots, dashes or underscores, and starts with a letter or digit", maxNameLength)
	case len(r.Command) == 0 || trim(r.Command[0]) == "" || len(r.Command) > maxCommandWords:
		return r, notices.RemoteInvalid.Errorf("its command is 1 to %d words", maxCommandWords)
	case r.Program != "" && !shellword.IsPlainPath(r.Program): // ssh gives it to a shell, and docker does not
		return r, notices.RemoteInvalid.Errorf("the path of Earshot there has a space or a special character")
	case holdsSecret(r.Command):
		return r, notices.RemoteInvalid.Errorf("its command seems to hold a password or a key, and Earshot stores none")
	}
	for _, word := range r.Command {
		if err := checkLine(word, maxLineLength); err != nil {
			return r, notices.RemoteInvalid.Errorf("each word of its command: %v", err)
		}
	}
	return protocol.Remote{Name: name, Command: r.Command, Program: r.Program}, nil
}

// holdsSecret knows the usual ways to put one on a command line.
func holdsSecret(command []string) bool {
	secret := regexp.MustCompile(`(?i)^(-pw|--password|--token)$|(password|passwd|sshpass|token|secret|[_-]key)=.`)
	for i, word := range command {
		afterSshpass := i > 0 && filepath.Base(command[i-1]) == "sshpass"
		if afterSshpass && strings.HasPrefix(word, "-p") {
			return true
		}
	}
	return slices.ContainsFunc(command, secret.MatchString)
}
