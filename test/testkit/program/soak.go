package program

import (
	"encoding/json"
	"regexp"
	"strings"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// Offer is Do for a tray that may die meanwhile, from any goroutine. It returns the tray's refusal, or the connection's error.
func (p *Program) Offer(cmd protocol.Command) error {
	request, _ := json.Marshal(cmd)
	conn, err := p.dial(string(request))
	if err != nil {
		return err
	}
	defer conn.Close()
	var reply struct{ Error *notices.Error }
	if err := json.NewDecoder(conn).Decode(&reply); err != nil || reply.Error == nil {
		return err
	}
	return reply.Error
}

// ForgetLog empties the log, so that a failure late in a long run shows only what led to it.
func (p *Program) ForgetLog() {
	p.tray.mu.Lock()
	defer p.tray.mu.Unlock()
	p.tray.log.Reset()
}

// Goroutines ends the tray with SIGQUIT, and counts those in Go's dump by their outermost function.
// The runtime's own are left out.
func (p *Program) Goroutines() map[string]int {
	p.t.Helper()
	counts := map[string]int{}
	for stack := range strings.SplitSeq(p.Crash(), "\n\n") {
		if name := outermost(stack); name != "" {
			counts[name]++
		}
	}
	if len(counts) == 0 {
		p.t.Fatal("the tray left no dump")
	}
	return counts
}

var (
	frame    = regexp.MustCompile(`(?m)^(\S+)\(.*\)\n\t`)
	plumbing = regexp.MustCompile(`^(runtime|sync)\.|\.gowrap\d+$`)
)

func outermost(stack string) (name string) {
	for _, call := range frame.FindAllStringSubmatch(stack, -1) {
		if !plumbing.MatchString(call[1]) {
			name = call[1]
		}
	}
	return name
}
