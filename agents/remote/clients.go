package remote

import (
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"earshot/agents/internal/proc"
	"earshot/internal/bounded"
)

// clientsFresh spans one look at the desktop, which asks once for each session, and ends before the next.
const clientsFresh = 250 * time.Millisecond

// clients are the processes on this computer through which the user has a terminal on a remote. Only they tie a
// far session to a window, so the far side's ports can pick among them, and can name no other.
type clients struct {
	command []string

	mu    sync.Mutex
	ports map[int][]int // by process
	found time.Time
}

// from returns those that have connected from one of the ports or, if none has, all.
func (c *clients) from(ports []int) []int {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.found) > clientsFresh {
		c.ports = map[int][]int{}
		for _, p := range proc.Ours() {
			if p.Name == programName(c.command[0]) && p.Parent != os.Getpid() && sameTarget(c.command, p.Args()) {
				c.ports[p.PID] = p.Ports()
			}
		}
		c.found = time.Now()
	}
	all := slices.Sorted(maps.Keys(c.ports))
	picked := slices.DeleteFunc(slices.Clone(all), func(pid int) bool {
		return !slices.ContainsFunc(c.ports[pid], func(port int) bool { return slices.Contains(ports, port) })
	})
	if len(picked) > 0 { // which a router that changes ports or a shared connection prevents
		return picked
	}
	return all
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
// A tunnel, such as the one through a jump host, shows no terminal there and so has none.
func sshDestination(args []string) (destination [2]string) {
	const takeValues = "BbcDEeFIiJLlmOoPpQRSWw"
	for i := 0; i < len(args); i++ {
		flags, isOption := strings.CutPrefix(args[i], "-")
		at := strings.IndexAny(flags, takeValues)
		switch tunnel := strings.IndexAny(flags, "NW"); {
		case isOption && tunnel >= 0 && (at < 0 || tunnel <= at):
			return [2]string{}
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
