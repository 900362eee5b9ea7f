// Package tmux reads and writes the panes of a running tmux server.
package tmux

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"earshot/agents/internal/proc"
	"earshot/agents/internal/screen"
)

const commandLimit = 5 * time.Second

// Server is one running tmux server.
type Server struct {
	PID    int
	socket string
}

// Pane is a screen.Terminal.
type Pane struct {
	Server
	ID    string
	first int // the process that tmux started in it
}

// PaneOf returns the pane in which child is the first process, if parent is a tmux server.
// Variables alone would not do: a terminal or an editor that was opened from a pane inherits them.
func PaneOf(child, parent proc.Process) (Pane, bool) {
	if !strings.HasPrefix(parent.Name, "tmux") {
		return Pane{}, false
	}
	socket, _, found := strings.Cut(child.Getenv("TMUX"), fmt.Sprintf(",%d,", parent.PID))
	id := child.Getenv("TMUX_PANE")
	return Pane{Server{parent.PID, socket}, id, child.PID}, found && id != ""
}

// command uses the server's own program, which need not be on our PATH and speaks its version of the protocol.
func (s Server) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, proc.Process{PID: s.PID}.Executable(), append([]string{"-u", "-S", s.socket}, args...)...)
	cmd.Args[0] = "tmux"
	cmd.WaitDelay = time.Second // the client hands its pipes to the server, which may be hung
	return cmd
}

func (s Server) run(ctx context.Context, input string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandLimit)
	defer cancel()
	cmd := s.command(ctx, args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("tmux %s: %w", args[0], err)
	}
	return string(out), nil
}

// Look captures the pane.
func (p Pane) Look(ctx context.Context) (screen.Screen, error) {
	out, err := p.run(ctx, "", "display-message", "-p", "-t", p.ID, "#{pane_pid} #{cursor_y} #{cursor_x} #{pane_in_mode} #{pane_input_off}",
		";", "capture-pane", "-p", "-e", "-t", p.ID)
	if err != nil {
		return screen.Screen{}, err
	}
	facts, capture, _ := strings.Cut(out, "\n")
	var first, modes, inputOff int
	s := screen.Screen{Rows: screen.Rows(capture)}
	if _, err := fmt.Sscan(facts, &first, &s.CursorRow, &s.CursorColumn, &modes, &inputOff); err != nil || first != p.first {
		return screen.Screen{}, errors.New("the pane no longer holds the agent")
	}
	s.Covered = modes+inputOff > 0
	return s, nil
}

// Paste passes text on standard input, since every user can read a process's arguments.
func (p Pane) Paste(ctx context.Context, text string) error { return p.write(ctx, text, "-drp") }

// Press avoids send-keys, which with synchronize-panes would press the key in the neighbouring panes too.
func (p Pane) Press(ctx context.Context, key screen.Key) error {
	return p.write(ctx, string(key), "-dr")
}

func (p Pane) write(ctx context.Context, text, flags string) error {
	buffer := "earshot-" + rand.Text()
	_, err := p.run(ctx, text, "load-buffer", "-b", buffer, "-", ";", "paste-buffer", flags, "-b", buffer, "-t", p.ID)
	if err != nil {
		_, _ = p.run(context.WithoutCancel(ctx), "", "delete-buffer", "-b", buffer)
	}
	return err
}
