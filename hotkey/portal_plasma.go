package hotkey

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"
)

// listWait is short because Plasma 5 behind portal 1.18 is reported never to answer.
const listWait = 2 * time.Second

// errUnconfirmed asks for a second session. Plasma 5 tells the first that it has every key that it preferred,
// even one that another program holds. Only the next one hears what was saved.
var errUnconfirmed = errors.New("the keys have yet to be read back")

// keptByPlasma returns the shortcuts of an earlier run if they are the ones wanted now. Plasma 6 has then
// already put them into use, and up to 6.3 it would open System Settings if they were bound again.
func (s *session) keptByPlasma(ctx context.Context) ([]portalShortcut, bool) {
	if !slices.Contains(currentDesktops(), "kde") {
		return nil, false
	}
	ctx, cancel := context.WithTimeout(ctx, listWait)
	defer cancel()
	if version, err := portalVersion(ctx, s.bus); err != nil || version > 1 {
		return nil, false
	}
	results, _ := s.ask(ctx, "ListShortcuts", s.handle, vardict{}) // BindShortcuts will fail in the same way, and that error is reported
	kept := readShortcuts(results["shortcuts"].Value())
	return kept, len(kept) == len(s.shortcuts) && !slices.ContainsFunc(s.shortcuts, func(wanted Shortcut) bool {
		return !slices.ContainsFunc(kept, func(entry portalShortcut) bool { return entry.ID == wanted.Preferred.String() })
	})
}

func currentDesktops() []string {
	return strings.Split(strings.ToLower(os.Getenv("XDG_CURRENT_DESKTOP")), ":")
}
