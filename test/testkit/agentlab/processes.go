package agentlab

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

func procFields(pid int, file string) []string {
	content, _ := os.ReadFile(filepath.Join("/proc", strconv.Itoa(pid), file))
	return strings.Split(string(content), "\x00")
}

// processesWith lists, oldest first, the live processes that have a variable in their environment.
func processesWith(variable string) (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil && slices.Contains(procFields(pid, "environ"), variable) {
			pids = append(pids, pid)
		}
	}
	slices.Sort(pids)
	return pids
}

func kill(pids []int) {
	for _, pid := range pids {
		if process, err := os.FindProcess(pid); err == nil {
			_ = process.Kill()
			_ = process.Release()
		}
	}
}

// killAll ends what this lab has started, daemons included. Nothing else has its HOME.
func (l *Lab) killAll() { kill(processesWith("HOME=" + l.Home)) }

// isAgent reports whether a process is the agent, and neither a wrapper around it nor Codex's daemon.
func (l *Lab) isAgent(pid int) bool {
	args := procFields(pid, "cmdline")
	if filepath.Base(args[0]) == "node" {
		return true
	}
	return filepath.Base(args[0]) == l.agent.Name && !slices.Contains(args, "app-server")
}
