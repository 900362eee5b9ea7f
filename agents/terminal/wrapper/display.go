package wrapper

import (
	"bytes"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/charmbracelet/x/vt"

	"earshot/agents/internal/screen"
	"earshot/agents/link"
)

const (
	escape = 0x1b
	bell   = 0x07

	focusMode, pasteMode, cursorMode = 1004, 2004, 25
	askForFocus                      = "\x1b[?1004h"
	maxParameters                    = 64 // bytes kept of a control sequence
	// maxDigits bounds a count. The emulator would take twenty minutes to repeat a character two billion times.
	maxDigits = 4
)

// leftoverModes are the modes that would trouble the shell if a killed agent left them on:
// cursor keys, the mouse, focus, pastes, held output, theme reports and the other screen.
var leftoverModes = []int{1, 9, 1000, 1002, 1003, 1005, 1006, 1015, 1016, pasteMode, 2026, 2031, 2048, 47, 1047, 1049}

type scanState int

const (
	inText scanState = iota
	afterEscape
	inControl
	inString
)

// display follows what the agent writes, to know its screen and the modes that it has set. It is safe for concurrent use.
type display struct {
	mu       sync.Mutex
	emulator *vt.Emulator

	state      scanState
	parameters []byte
	digits     int // of the number under way
	modes      map[int]bool
	keyboards  int  // levels of the kitty keyboard protocol
	otherKeys  bool // xterm's modifyOtherKeys
}

func newDisplay(columns, rows int) *display {
	d := &display{modes: map[int]bool{cursorMode: true}, emulator: vt.NewEmulator(columns, rows)}
	d.emulator.SetScrollbackSize(1)
	// The real terminal answers the agent's queries.
	go func() { _, _ = io.Copy(io.Discard, d.emulator) }()
	return d
}

// emulate keeps a fault in the emulator from ending the agent. The screen then goes unrecognised until it is redrawn.
func (d *display) emulate(act func()) {
	defer func() { _ = recover() }()
	act()
}

// take returns output as the real terminal must get it: unchanged, but that focus reports stay on.
func (d *display) take(output []byte) (shown []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	drawn := make([]byte, 0, len(output)+1)
	for _, b := range output {
		shown = append(shown, b)
		if b >= '0' && b <= '9' {
			d.digits++
		} else if b > ' ' && b < 0x7f { // the emulator reads on past any other
			d.digits = 0
		}
		switch was := d.state; {
		case b == escape:
			d.state = afterEscape
		case was == afterEscape && strings.IndexByte("]P_^Xk", b) >= 0:
			// Titles and the like draw nothing, and the emulator would end one inside a character such as ✳.
			d.state = inString
		case was == inString:
			if b == bell {
				d.state = inText
			}
		case was == afterEscape:
			drawn, d.state, d.parameters = append(drawn, escape, b), inText, d.parameters[:0]
			switch b {
			case '[':
				d.state = inControl
			case 'c': // a full reset
				d.modes, shown = map[int]bool{cursorMode: true}, append(shown, askForFocus...)
			}
		case was == inControl && b >= '@' && b <= '~':
			drawn, d.state = append(drawn, b), inText
			if d.control(string(d.parameters), b) {
				shown = append(shown, askForFocus...)
			}
		case was == inControl && d.digits > maxDigits && b >= '0' && b <= '9':
		default:
			drawn = append(drawn, b)
			if was == inControl && len(d.parameters) < maxParameters {
				d.parameters = append(d.parameters, b)
			}
		}
	}
	d.emulate(func() { _, _ = d.emulator.Write(drawn) })
	return shown
}

// control notes one control sequence, and reports whether it turned focus reports off.
func (d *display) control(parameters string, final byte) (focusOff bool) {
	if parameters == "" {
		return false
	}
	switch rest := parameters[1:]; string(parameters[0]) + string(final) {
	case "?h", "?l":
		for field := range strings.SplitSeq(rest, ";") {
			if mode, _ := strconv.Atoi(field); mode == focusMode || mode == cursorMode || slices.Contains(leftoverModes, mode) {
				d.modes[mode] = final == 'h'
				focusOff = focusOff || (mode == focusMode && final == 'l')
			}
		}
	case ">u":
		d.keyboards++
	case "<u":
		levels, _ := strconv.Atoi(rest)
		d.keyboards = max(0, d.keyboards-max(levels, 1))
	case ">m":
		d.otherKeys = rest == "4;1" || rest == "4;2"
	}
	return focusOff
}

func (d *display) has(mode int) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.modes[mode]
}

// undo is what puts the real terminal back as it was before the agent.
func (d *display) undo() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	undo := "\x1b[?1004l"
	if d.keyboards > 0 {
		undo += "\x1b[<" + strconv.Itoa(d.keyboards) + "u"
	}
	if d.otherKeys {
		undo += "\x1b[>4m"
	}
	for _, mode := range leftoverModes {
		if d.modes[mode] {
			undo += "\x1b[?" + strconv.Itoa(mode) + "l"
		}
	}
	if !d.modes[cursorMode] {
		undo += "\x1b[?25h"
	}
	return undo
}

func (d *display) resize(columns, rows int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.emulate(func() { d.emulator.Resize(columns, rows) })
}

func (d *display) look() (s screen.Screen) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.emulate(func() {
		cursor := d.emulator.CursorPosition()
		s = screen.Screen{Rows: screen.Rows(d.emulator.Render() + "\n"), CursorRow: cursor.Y, CursorColumn: cursor.X}
	})
	return s
}

var focusIn, focusOut = []byte("\x1b[I"), []byte("\x1b[O")

// focusReports returns the last report in what the terminal sent, and the input as the agent must get it.
func (d *display) focusReports(input []byte) (link.Focus, []byte) {
	in, out := bytes.LastIndex(input, focusIn), bytes.LastIndex(input, focusOut)
	if in < 0 && out < 0 {
		return link.FocusUnknown, input
	}
	if !d.has(focusMode) {
		input = []byte(strings.NewReplacer(string(focusIn), "", string(focusOut), "").Replace(string(input)))
	}
	if in > out {
		return link.FocusIn, input
	}
	return link.FocusOut, input
}
