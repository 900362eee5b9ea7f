package install_test

import (
	"bufio"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

func TestATerminalIsToldThatTheTrayRuns(t *testing.T) {
	screen, terminal, err := pty.Open()
	must.Equal(t, err, nil)
	defer screen.Close()
	tray := program.New(t).Command()
	tray.Stderr = terminal
	desktop.Start(t, tray)
	_ = terminal.Close()
	defer time.AfterFunc(desktop.Patience, func() { _ = tray.Process.Kill() }).Stop() // which ends the reading
	for lines := bufio.NewScanner(screen); lines.Scan(); {
		if strings.Contains(lines.Text(), "Earshot is running in the tray.") {
			return
		}
		t.Log(lines.Text())
	}
	t.Fatal("the tray did not say that it runs")
}

func TestAMisspeltModelIsRefused(t *testing.T) {
	earshot := program.New(t)
	for _, args := range [][]string{
		{"config", "set", "speech.model", "smal"},
		{"config", "set", "speech.model", "wake"},
		{"binding", "add", "big", "--provider", "local", "--model", "large"},
	} {
		_, code := earshot.Try(args...)
		must.Equal(t, code, notices.ModelUnknown)
	}
	must.Equal(t, earshot.Run("config", "get", "speech.model"), "speech")
	earshot.Run("config", "set", "speech.model", "small") // it may be installed later
}
