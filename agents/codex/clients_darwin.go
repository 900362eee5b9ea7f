package codex

import (
	"path/filepath"
	"strings"
	"time"

	"earshot/agents/internal/proc"
)

// findClients leaves out a Codex that runs without the daemon, as one does that was given -c or --no-daemon.
func findClients(socket string) (terminals []terminal, otherClients bool) {
	others := 0
	for _, p := range proc.Ours() {
		connections := countConnections(p, socket)
		if connections > 0 && strings.HasPrefix(p.Name, "codex") && p.DrawsOnTerminal() {
			terminals = append(terminals, terminal{p, p.Folder(), time.UnixMicro(int64(p.Start))})
		} else {
			others += connections
		}
	}
	return terminals, others != 1 // we are that one
}

// countConnections follows links, because the kernel gives the path that the daemon bound, and /tmp and /var are links.
func countConnections(p proc.Process, socket string) (n int) {
	for _, peer := range p.Peers() {
		if filepath.Base(peer) != filepath.Base(socket) {
			continue
		}
		if resolved, _ := filepath.EvalSymlinks(peer); resolved == socket {
			n++
		}
	}
	return n
}
