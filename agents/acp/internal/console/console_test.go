package console

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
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
