package remote

import (
	"os"
	"slices"
	"strings"

	"earshot/agents/internal/proc"
	"earshot/internal/bounded"
)

// clientsOf finds the processes on this computer through which the user has a terminal on a remote. Only they tie a
// far session to a window, so the far side's ports can pick among them, and can name no other.
func clientsOf(command []string, ports []int) (pids []int) {
	var picked []int
	for _, p := range proc.Ours() {
		if p.Name != programName(command[0]) || p.Parent == os.Getpid() || !sameTarget(command, p.Args()) {
			continue
		}
		pids = append(pids, p.PID)
		if len(ports) > 0 && slices.ContainsFunc(p.Ports(), func(port int) bool { return slices.Contains(ports, port) }) {
			picked = append(picked, p.PID)
		}
	}
	if picked != nil { // which a router that changes ports or a shared connection prevents
		return picked
	}
	return pids
}

// sameTarget reports whether command's program goes to the same place with other arguments.
func sameTarget(command, args []string) bool {
	if slices.Equal(bounded.Last(args, 1), []string{"bridge"}) && len(args) > 1 { // a link, and no terminal
		return false
	}
	if programName(command[0]) == "ssh" {
		return sshDestination(command[1:]) == sshDestination(args)
	}
	// The container or the distribution comes last.
	for _, word := range slices.Backward(command[1:]) {
		if !strings.HasPrefix(word, "-") {
			return slices.Contains(args, word)
		}
	}
	return true
}

// sshDestination returns the host that ssh's arguments name, and the port if they name that too.
func sshDestination(args []string) (destination [2]string) {
	const takeValues = "BbcDEeFIiJLlmOoPpQRSWw"
	for i := 0; i < len(args); i++ {
		flags, isOption := strings.CutPrefix(args[i], "-")
		at := strings.IndexAny(flags, takeValues)
		switch {
		case !isOption && destination[0] != "":
			return destination
		case !isOption:
			destination[0] = args[i][strings.LastIndexByte(args[i], '@')+1:]
		case at >= 0:
			value := flags[at+1:]
			if value == "" && i+1 < len(args) {
				i++
				value = args[i]
			}
			if flags[at] == 'p' {
				destination[1] = value
			}
		}
	}
	return destination
}
