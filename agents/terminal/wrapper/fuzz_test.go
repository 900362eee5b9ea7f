package wrapper

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"earshot/agents/link"
	"earshot/test/testkit/must"
)

func FuzzOutputPassesUnchanged(f *testing.F) {
	f.Add("\x1b]0;✳\a\x1b[?2004;1004l中\x1b[2m\x1b[2;3r\x1b[>1u\x1b[<u\x1b[3b\x1b[2S\x1b[2I\x1bc\x1bP+q\x1b\\\r\n", uint8(9))
	f.Fuzz(func(t *testing.T, output string, cut uint8) {
		d, at := newDisplay(20, 4), min(int(cut), len(output))
		defer d.emulator.InputPipe().(io.Closer).Close()
		shown := string(d.take([]byte(output[:at]))) + string(d.take([]byte(output[at:])))
		must.Equal(t, strings.ReplaceAll(shown, askForFocus, ""), strings.ReplaceAll(output, askForFocus, ""))
		must.Equal(t, len(d.look().Rows) <= 4, true)
	})
}

func FuzzFocusReportsTakeNoKeys(f *testing.F) {
	f.Add([]byte("a\x1b[I\x1b[A\x1b[Ob"), false)
	f.Fuzz(func(t *testing.T, input []byte, agentAsked bool) {
		focus, passed := (&display{modes: map[int]bool{focusMode: agentAsked}}).focusReports(input)
		reports := bytes.Count(input, focusIn) + bytes.Count(input, focusOut)
		must.Equal(t, focus == link.FocusUnknown, reports == 0)
		if agentAsked {
			reports = 0
		}
		must.Equal(t, len(passed), len(input)-reports*len(focusIn))
	})
}
