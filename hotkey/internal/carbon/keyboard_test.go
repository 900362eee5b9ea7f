package carbon

import (
	"testing"
	"testing/synctest"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

// mac stands in for the system. Its layout is a few keys by place.
type mac struct {
	layout   map[chord]rune
	reserved []chord
	refused  map[chord]int32
	grabbed  map[chord]uint32

	*keyboard
	heard []bool
}

const (
	placeA, placeQ, placeOne, keypadOne = 0x00, 0x0c, 0x12, 0x53
	space, left                         = 0x31, 0x7b
)

var (
	qwerty = map[chord]rune{{placeA, 0}: 'a', {placeQ, 0}: 'q', {placeOne, 0}: '1'}
	azerty = map[chord]rune{{placeA, 0}: 'q', {placeQ, 0}: 'a', {placeOne, 0}: '&', {placeOne, Shift}: '1', {keypadOne, 0}: '1'}

	talk = Combo{Text: "ctrl+space", Key: "space", Symbol: ' ', Modifiers: Control}
)

func typing(symbol rune, held Modifiers) Combo {
	return Combo{Key: string(symbol), Symbol: symbol, Modifiers: held}
}

func (m *mac) typed(c chord) rune { return m.layout[c] }
func (m *mac) shortcuts() []chord { return m.reserved }

func (m *mac) grab(c chord, id uint32) (func(), int32) {
	if m.grabbed[c] != 0 {
		return nil, statusTaken
	}
	if m.refused[c] != 0 {
		return nil, m.refused[c]
	}
	m.grabbed[c] = id
	return func() { delete(m.grabbed, c) }, 0
}

func (m *mac) take(t *testing.T, c Combo, want notices.Code) uint32 {
	t.Helper()
	id, err := m.add(c, func(down bool) { m.heard = append(m.heard, down) })
	must.Code(t, err, want)
	return id
}

func (m *mac) mustHaveHeard(t *testing.T, want ...bool) {
	t.Helper()
	synctest.Wait()
	must.Equal(t, m.heard, want)
}

func onMac(t *testing.T, test func(*testing.T, *mac)) {
	synctest.Test(t, func(t *testing.T) {
		m := &mac{layout: qwerty, grabbed: map[chord]uint32{}}
		m.keyboard = newKeyboard(m)
		defer close(m.changes)
		test(t, m)
	})
}

func TestAHoldIsOneDownAndOneUp(t *testing.T) {
	onMac(t, func(t *testing.T, m *mac) {
		id := m.take(t, talk, "")
		for _, down := range []bool{false, true, true, true, false, false} {
			m.handle(id, down)
		}
		m.mustHaveHeard(t, true, false)
	})
}

func TestAHoldEndsWhenItsKeyUpCannotCome(t *testing.T) {
	for name, interrupt := range map[string]func(*mac, uint32){
		"the key is given back": func(m *mac, id uint32) { m.remove(id) },
		"the screen locks":      func(m *mac, _ uint32) { m.endHolds() },
		"our menu opens":        func(m *mac, _ uint32) { m.suspend() },
	} {
		t.Run(name, func(t *testing.T) {
			onMac(t, func(t *testing.T, m *mac) {
				id := m.take(t, talk, "")
				m.handle(id, true)
				interrupt(m, id)
				m.mustHaveHeard(t, true, false)
				m.handle(id, false)
				m.mustHaveHeard(t, true, false)
			})
		})
	}
}

func TestKeysRestWhileOurMenuIsOpen(t *testing.T) {
	onMac(t, func(t *testing.T, m *mac) {
		id := m.take(t, talk, "")
		m.suspend()
		must.Equal(t, len(m.grabbed), 0)
		m.handle(id, true)
		m.mustHaveHeard(t)
		m.refresh()
		m.handle(m.grabbed[chord{space, Control}], true)
		m.mustHaveHeard(t, true)
	})
}

func TestKeysFollowTheLayout(t *testing.T) {
	onMac(t, func(t *testing.T, m *mac) {
		a, q, one := m.take(t, typing('a', Control), ""), m.take(t, typing('q', Control), ""), m.take(t, typing('1', Control), "")
		m.handle(one, true)
		for _, m.layout = range []map[chord]rune{azerty, nil} {
			m.refresh()
			must.Equal(t, m.grabbed, map[chord]uint32{{placeQ, Control}: a, {placeA, Control}: q, {placeOne, Control}: one})
		}
		m.mustHaveHeard(t, true)
	})
}

func TestALayoutMayChangeUnderCommand(t *testing.T) {
	onMac(t, func(t *testing.T, m *mac) {
		m.layout = map[chord]rune{{placeA, 0}: 'q', {placeQ, Command}: 'q'}
		with, without := m.take(t, typing('q', Command|Option), ""), m.take(t, typing('q', Control), "")
		must.Equal(t, m.grabbed, map[chord]uint32{{placeQ, Command | Option}: with, {placeA, Control}: without})
	})
}

func TestAKeyThatCannotFireIsRefused(t *testing.T) {
	onMac(t, func(t *testing.T, m *mac) {
		m.reserved = []chord{{space, Control | Option}, {left, Control | fn}, {placeA, Control | fn}}
		m.refused = map[chord]int32{{space, Command}: statusTaken, {space, Option}: -9868}
		m.take(t, Combo{Key: "space", Modifiers: Control | Option}, notices.HotkeyTaken)
		m.take(t, Combo{Key: "left", Modifiers: Control}, notices.HotkeyTaken)
		m.take(t, Combo{Key: "space", Modifiers: Command}, notices.HotkeyTaken)
		m.take(t, Combo{Key: "space", Modifiers: Option}, notices.HotkeyInvalid)
		m.take(t, Combo{Key: "f24", Symbol: 0xffd5}, notices.HotkeyInvalid)
		must.Equal(t, len(m.keys), 0)

		id := m.take(t, typing('a', Control), "")
		m.suspend()
		m.take(t, typing('a', Control), notices.HotkeyTaken)
		m.remove(id)
		m.take(t, typing('a', Control), "")
	})
}
