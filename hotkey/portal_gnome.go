package hotkey

import (
	"context"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// repeatMargin is how late a key's repeat may be before the key counts as up.
const repeatMargin = 400 * time.Millisecond

func onGNOME() bool { return slices.Contains(currentDesktops(), "gnome") }

// repeatWait is the longest silence that a held shortcut can keep, or zero if silence tells nothing.
//
// GNOME reports a release only if the modifiers are still down. But it activates a shortcut again
// at each repeat of its key, and stops as soon as any part of the combination is up.
func repeatWait(ctx context.Context) time.Duration {
	if !onGNOME() {
		return 0
	}
	ctx, cancel := context.WithTimeout(ctx, displayWait)
	defer cancel()
	// Without an answer, GNOME's defaults apply.
	listed, _ := exec.CommandContext(ctx, "gsettings", "list-recursively", "org.gnome.desktop.peripherals.keyboard").Output()
	return readRepeatWait(string(listed))
}

// readRepeatWait reads lines such as "org.gnome.desktop.peripherals.keyboard delay uint32 500".
func readRepeatWait(listed string) time.Duration {
	milliseconds := map[string]int{"delay": 500, "repeat-interval": 30}
	for line := range strings.Lines(listed) {
		words := strings.Fields(line)
		if len(words) < 3 {
			continue
		}
		name, value := words[1], words[len(words)-1]
		if name == "repeat" && value == "false" {
			return 0
		}
		if n, err := strconv.Atoi(value); err == nil {
			milliseconds[name] = n
		}
	}
	return time.Duration(max(milliseconds["delay"], milliseconds["repeat-interval"]))*time.Millisecond + repeatMargin
}
