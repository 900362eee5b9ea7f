package clipboard

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "keyring", "wm") }

func paste(t *testing.T, target string) string {
	return desktop.Run(t, "xclip", "-selection", "clipboard", "-o", "-t", target)
}

func TestX11(t *testing.T) {
	for _, text := range []string{"two\nlines, 两行", strings.Repeat("汉", 24000), strings.Repeat("𠮷", 24000)} {
		if err := Copy(t.Context(), text); err != nil {
			t.Fatal(err)
		}
		for _, target := range []string{"UTF8_STRING", "text/plain;charset=utf-8"} {
			if got := paste(t, target); got != text {
				t.Errorf("pasted %d bytes of %s that differ from the %d copied", len(got), target, len(text))
			}
		}
	}
	if targets := paste(t, "TARGETS"); !strings.HasPrefix(targets, "TARGETS\nUTF8_STRING\n") {
		t.Errorf("targets are %q", targets)
	}
	if exec.Command("xclip", "-selection", "clipboard", "-o", "-t", "image/png").Run() == nil {
		t.Error("a target that was not offered was served")
	}
	if err := Copy(t.Context(), strings.Repeat("a", 1<<20)); notices.CodeOf(err) != notices.ClipboardUnavailable {
		t.Errorf("an oversized text gave %v", err)
	}

	other := exec.Command("xclip", "-quiet", "-selection", "clipboard")
	other.Stdin = strings.NewReader("from elsewhere")
	desktop.Start(t, other)
	desktop.Await(t, "our connections to close", func() bool { return goleak.Find() == nil })
}

func TestShiftInsertPastesInXterm(t *testing.T) {
	pasted := filepath.Join(t.TempDir(), "pasted")
	desktop.Start(t, exec.Command("xterm", "-geometry", "80x24+0+0", "-e", "sh", "-c", `stty raw; exec cat >"$0"`, pasted))
	desktop.Await(t, "the terminal", func() bool { _, err := os.Stat(pasted); return err == nil })
	must.Code(t, Copy(t.Context(), "a 草稿"), "")
	desktop.Run(t, "xdotool", "windowfocus", "--sync", desktop.AwaitWindow(t, "--class", "xterm"), "mousemove", "20", "20", "key", "--window", "0", "shift+Insert")
	desktop.Await(t, "the paste", func() bool { text, _ := os.ReadFile(pasted); return string(text) == "a 草稿" })

	// Selecting something else leaves the clipboard alone.
	other := exec.Command("xclip", "-quiet", "-selection", "primary")
	other.Stdin = strings.NewReader("selected")
	desktop.Start(t, other)
	desktop.Await(t, "the other selection", func() bool { text, _ := exec.Command("xclip", "-o").Output(); return string(text) == "selected" })
	must.Equal(t, paste(t, "UTF8_STRING"), "a 草稿")
	desktop.Start(t, exec.Command("xclip", "-quiet", "-selection", "clipboard"))
	desktop.Await(t, "our connection to close", func() bool { return goleak.Find() == nil })
}

func TestWayland(t *testing.T) {
	desktop.StartSway(t)
	t.Setenv("DISPLAY", "")
	for _, text := range []string{"two\nlines, 两行", strings.Repeat("𠮷", 24000)} {
		must.Code(t, Copy(t.Context(), text), "")
		must.Equal(t, desktop.Run(t, "wl-paste", "--primary") == text, true)
		desktop.Run(t, "sh", "-c", "wl-paste | head -c 1") // a reader that leaves early
		for _, kind := range textTypes {
			if got := desktop.Run(t, "wl-paste", "--type", kind); got != text {
				t.Errorf("pasted %d bytes of %s that differ from the %d copied", len(got), kind, len(text))
			}
		}
	}
	desktop.Run(t, "wl-copy", "--clear")
	desktop.Await(t, "our connections to close", func() bool { return goleak.Find() == nil })
}

func TestWaylandFallsBackToX(t *testing.T) {
	t.Setenv("XDG_SESSION_TYPE", "wayland")
	must.Code(t, Copy(t.Context(), "草稿"), "")
	must.Equal(t, paste(t, "UTF8_STRING"), "草稿")
	desktop.Start(t, exec.Command("xclip", "-quiet", "-selection", "clipboard"))
	t.Setenv("DISPLAY", "")
	must.Code(t, Copy(t.Context(), "草稿"), notices.ClipboardUnavailable)
}

func TestNoDisplay(t *testing.T) {
	t.Setenv("DISPLAY", "")
	if err := Copy(t.Context(), "text"); notices.CodeOf(err) != notices.ClipboardUnavailable {
		t.Errorf("got %v", err)
	}
}
