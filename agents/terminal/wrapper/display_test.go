package wrapper

import (
	"bytes"
	"strings"
	"testing"

	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

func TestOutputMayBeCutAnywhere(t *testing.T) {
	const output = "\x1b]0;✳ title\a\x1b[?1004h\x1b[c中文\x1b[2m hint\x1b[m\x1b[?2004;1004l!"
	for cut := range len(output) {
		d := newDisplay(20, 2)
		shown := append(d.take([]byte(output[:cut])), d.take([]byte(output[cut:]))...)
		must.Equal(t, string(shown), strings.Replace(output, "l!", "l"+askForFocus+"!", 1))
		s := d.look()
		must.Equal(t, []string{s.Rows[0].Text, s.Rows[0].Solid, s.Rows[1].Text}, []string{"中文 hint!", "中文!", ""})
	}
}

func TestAnAbsurdCountIsCut(t *testing.T) {
	d := newDisplay(2000, 2)
	d.take([]byte("a\x1b[2000\x00123b"))
	must.Equal(t, d.look().Rows[1].Text, "a")
}

func TestFocusReportsReachOnlyAnAgentThatAsked(t *testing.T) {
	d := newDisplay(20, 2)
	for _, want := range []string{"ab", "a\x1b[I\x1b[Ob"} {
		focus, input := d.focusReports([]byte("a\x1b[I\x1b[Ob"))
		must.Equal(t, focus, link.FocusOut)
		must.Equal(t, string(input), want)
		d.take([]byte(askForFocus))
	}
}

func TestNoTextIsTypedUnbracketed(t *testing.T) {
	var typed bytes.Buffer
	u := &trayLink{display: newDisplay(20, 2), keyboard: &typed}
	for _, op := range []link.Op{link.Paste, link.Submit} {
		must.Code(t, u.carryOut(link.Request{Op: op, Text: "a\nb"}).Error, notices.SendFailed)
	}
	must.Equal(t, typed.String(), "")
}
