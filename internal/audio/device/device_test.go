package device

import (
	"testing"
	"testing/synctest"
	"time"

	"earshot/internal/notices"
)

func TestChoose(t *testing.T) {
	monitor, desk, headset := describe("speaker.monitor", "", false), describe("usb-1", "Desk Mic", false), describe("usb-2", "", false)
	asDefault := func(c Info) Info { c.Default = true; return c }
	const none = -1
	for name, c := range map[string]struct {
		listed []Info
		wanted string
		want   int
	}{
		"the default":         {[]Info{monitor, desk, asDefault(headset)}, "", 2},
		"a default monitor":   {[]Info{asDefault(monitor), desk}, "", 1},
		"only a monitor":      {[]Info{asDefault(monitor)}, "", none},
		"a monitor asked for": {[]Info{asDefault(desk), monitor}, "speaker.monitor", 1},
		"a name as typed":     {[]Info{asDefault(headset), desk}, " desk mic ", 1},
		"a name that is gone": {[]Info{asDefault(headset)}, "Desk Mic", none},
	} {
		got, err := input.choose(c.listed, c.wanted)
		if notices.CodeOf(err) == notices.LiveMicNotFound {
			got = none
		}
		if got != c.want {
			t.Errorf("%s: chose %d, want %d", name, got, c.want)
		}
	}
}

func TestWatchdog(t *testing.T) {
	for name, c := range map[string]struct {
		transfers       int
		listed          bool
		earliest, limit time.Duration
	}{
		"stopped":           {1000, true, stallLimit, time.Second},
		"never started":     {1, true, startLimit, startLimit + checkInterval},
		"unplugged at once": {1, false, stallLimit, time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			dog, stalled := newWatchdog(), make(chan time.Time, 1)
			go dog.watch(func() bool { return c.listed }, func() { stalled <- time.Now() })
			defer dog.stop()
			for range c.transfers {
				time.Sleep(11 * time.Millisecond)
				dog.feed()
			}
			last := time.Now()
			if after := (<-stalled).Sub(last); after < c.earliest || after > c.limit {
				t.Errorf("%s: reported %v after the last transfer", name, after)
			}
		})
	}
}
