package quartz

import (
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

func listen(heard *[]string) Listener {
	note := func(word string) { *heard = append(*heard, word) }
	return Listener{
		Set:   func(down bool) { note(map[bool]string{true: "down", false: "up"}[down]) },
		Chord: func() { note("chord") }, Escape: func() { note("escape") },
	}
}

func TestRightOption(t *testing.T) {
	const right, left, shift = 0x80040, 0x80020, 0x20002
	down, up := event{kind: flagsChanged, flags: right, key: 0x3d}, event{kind: flagsChanged, key: 0x3d}
	for _, c := range []struct {
		want   string
		events []event
	}{
		{"down up", []event{down, {kind: scrollWheel, flags: right, gliding: true}, up}},
		{"down chord up", []event{down, {kind: keyDown, flags: right}, up}},
		{"down chord up", []event{down, {kind: leftMouseDown, flags: right}, up}},
		{"down escape up", []event{down, {kind: keyDown, flags: right, key: escapeKey}, up}},
		{"down up", []event{down, {kind: tapTimedOut}}},
		{"up", []event{{kind: flagsChanged, flags: left, key: 0x3a}}},
		{"up", []event{{kind: flagsChanged, flags: right, key: 0x3d, hidden: true}}},
		// Shift went down first, and comes up first.
		{"chord chord", []event{{kind: flagsChanged, flags: right | shift, key: 0x3d}, {kind: flagsChanged, flags: right, key: 0x38}}},
	} {
		var heard []string
		for _, e := range c.events {
			must.Equal(t, modifierTap{listen(&heard), sideFlags["rightalt"]}.handle(e), false)
		}
		must.Equal(t, strings.Join(heard, " "), c.want)
	}
}

func TestOnlyTheChosenButtonIsSwallowed(t *testing.T) {
	var heard []string
	back := buttonTap{listen(&heard), 4}
	must.Equal(t, back.handle(event{kind: otherMouseDown, button: 2}), false)
	must.Equal(t, back.handle(event{kind: otherMouseDown, button: 3}), true)
	must.Equal(t, back.handle(event{kind: otherMouseUp, button: 3}), true)
	must.Equal(t, heard, []string{"down", "up"})
}
