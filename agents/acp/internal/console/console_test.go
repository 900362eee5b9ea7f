package console

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"earshot/agents"
	"earshot/agents/acp/internal/wire"
	"earshot/test/testkit/must"
)

func TestPasteIsOnePromptAndTypingIsNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys := make(chan []byte, 3)
		keys <- []byte("\n")
		keys <- []byte("  两行\n")
		time.AfterFunc(2*pasteGap, func() { keys <- []byte("typed\n") })
		if got := withRestOfPaste([]byte("pasted\n"), keys); got != "pasted\n\n  两行" {
			t.Errorf("got %q", got)
		}
	})
}

func TestAPermissionShowsWhatWouldBeAllowed(t *testing.T) {
	for call, want := range map[string]string{
		`"content":[{"type":"diff","path":"/a.txt","oldText":null,"newText":"one\ntwo\n"}],"rawInput":{"a":1}`: "\n  | /a.txt:\n  | one\n  | two",
		`"content":[{"type":"new kind"}],"kind":"new kind","rawInput":{"command":"ls"}`:                        "\n  | " + `{"command":"ls"}`,
		`"rawInput":null`: "",
	} {
		line := `{"params":{"toolCall":{"title":"Do it",` + call + `},"options":[{"optionId":"y","name":"Yes","kind":"new kind"}]}}`
		d := permissionDialog(paramsOf[sdk.RequestPermissionRequest]([]byte(line)))
		must.Equal(t, d.parts, []agents.Part{{Text: "Permission needed: Do it" + want, Options: []string{"Yes"}}})
		must.Equal(t, string(wire.Raw(d.accept([]answer{{picked: []int{0}}}))), `{"outcome":{"optionId":"y","outcome":"selected"}}`)
	}
}

func TestLogIsHeldBackOnceTheSessionIsOpen(t *testing.T) {
	var shown strings.Builder
	log := NewLog(&shown)
	for _, b := range []byte("登录\x1b\n") { // a character may be split between writes
		_, _ = log.Write([]byte{b})
	}
	log.hush()
	_, _ = io.WriteString(log, strings.Repeat("noise", keptLog)+"crash")
	if shown.String() != "登录\ufffd\n" {
		t.Errorf("shown: %q", shown.String())
	}
	shown.Reset()
	log.ShowKept()
	if shown.Len() != keptLog || !strings.HasSuffix(shown.String(), "crash") {
		t.Errorf("%d bytes were kept", shown.Len())
	}
}
