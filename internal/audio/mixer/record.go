package mixer

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"
)

// record is what must be unmuted again. It is on disk before anything is muted, because the system remembers a
// switch through a crash of ours, and through a restart of its own.
type record struct {
	Owners []string `json:"owners"`
	// Spared are the ids of channels that the user had muted.
	Spared []string `json:"spared"`
}

// loadRecord takes a missing or damaged file for an empty one.
func loadRecord(path string) (r record) {
	content, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(content, &r) != nil {
		return record{}
	}
	return r
}

func (r *record) save(path string) error {
	if len(r.Owners) == 0 {
		err := os.Remove(path)
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	content, _ := json.Marshal(r) // strings cannot fail
	return atomic.WriteFile(path, bytes.NewReader(content))
}

// add takes channels that have not been seen before, and returns those to mute.
// One that is muted already may have inherited that from us. If not, it is the user's doing.
func (r *record) add(channels []channel) (audible []channel) {
	for _, c := range channels {
		if c.muted && !slices.Contains(r.Owners, c.owner) {
			r.Spared = append(r.Spared, c.id)
		}
	}
	for _, c := range channels {
		if c.muted {
			continue
		}
		audible = append(audible, c)
		if !slices.Contains(r.Owners, c.owner) {
			r.Owners = append(r.Owners, c.owner)
		}
	}
	return audible
}

// undo unmutes all that it can, and keeps the owners for which it could not.
func (r *record) undo(s system) error {
	unmuted, err := r.unmuteChannels(s)
	if err != nil {
		return err
	}
	var left []string
	var failures error
	for _, owner := range r.Owners {
		if slices.Contains(unmuted, owner) {
			continue
		}
		if err := s.unmuteAbsent(owner); err != nil {
			left, failures = append(left, owner), errors.Join(failures, err)
		}
	}
	// A channel that began meanwhile has inherited the mute.
	if _, err := r.unmuteChannels(s); err != nil {
		return err
	}
	r.Owners = left
	return failures
}

// unmuteChannels returns the owners of those that it unmuted.
func (r *record) unmuteChannels(s system) (owners []string, err error) {
	channels, err := s.channels()
	for _, c := range channels {
		ours := c.muted && slices.Contains(r.Owners, c.owner) && !slices.Contains(r.Spared, c.id)
		if ours && s.setMuted(c.id, false) == nil {
			owners = append(owners, c.owner)
		}
	}
	return owners, err
}
