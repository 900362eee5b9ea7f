package device

import (
	"slices"
	"strings"
)

// candidate is a device that the sound server lists.
type candidate struct {
	id, name  string
	isDefault bool
}

// A monitor records what a speaker plays. It becomes the default source when the last microphone is unplugged.
func (c candidate) isMonitor() bool { return strings.HasSuffix(c.id, ".monitor") }

// choose returns the index of the wanted device; with none wanted, of the default or else the first that is no monitor.
func (d direction) choose(listed []candidate, wanted string) (int, error) {
	if wanted = strings.TrimSpace(wanted); wanted != "" {
		index := slices.IndexFunc(listed, func(c candidate) bool { return c.id == wanted || strings.EqualFold(c.name, wanted) })
		if index < 0 {
			return 0, d.notFound.Errorf("none is called %q", wanted)
		}
		return index, nil
	}
	index := slices.IndexFunc(listed, func(c candidate) bool { return c.isDefault && !c.isMonitor() })
	if index < 0 {
		index = slices.IndexFunc(listed, func(c candidate) bool { return !c.isMonitor() })
	}
	if index < 0 {
		return 0, d.notFound.Err()
	}
	return index, nil
}
