package device

import (
	"slices"
	"strings"
)

// choose returns the index of the wanted device; with none wanted, of the default or else the first that is no monitor.
// The server makes a monitor its default source when the last microphone is unplugged.
func (d direction) choose(listed []Info, wanted string) (int, error) {
	wanted = strings.TrimSpace(wanted)
	if wanted != "" {
		index := slices.IndexFunc(listed, func(c Info) bool { return c.Name == wanted || strings.EqualFold(c.Description, wanted) })
		if index < 0 {
			return 0, d.notFound.Errorf("none is called %q", wanted)
		}
		return index, nil
	}
	index := slices.IndexFunc(listed, func(c Info) bool { return c.Default && !c.Monitor })
	if index < 0 {
		index = slices.IndexFunc(listed, func(c Info) bool { return !c.Monitor })
	}
	if index < 0 {
		return 0, d.notFound.Err()
	}
	return index, nil
}
