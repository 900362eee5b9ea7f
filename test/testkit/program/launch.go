package program

import "os/exec"

// Launch is Start through a desktop entry, with GLib's launcher.
func (p *Program) Launch(entry string) {
	p.t.Helper()
	launcher := exec.Command("gio", "launch", entry)
	launcher.Env = p.Command().Env
	p.start(launcher)
	// The launcher has left the tray behind, with its output. Only a command can end it.
	p.t.Cleanup(func() { _ = p.Command("quit").Run() })
}
