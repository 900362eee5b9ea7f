package remote

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"time"

	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	// greetingWait allows for a jump host, a slow login and a WSL that has to boot.
	greetingWait = 20 * time.Second
	maxNoise     = 1000 // lines
)

func dialBridge(ctx context.Context, remote protocol.Remote, allowed allowance) (*conn, error) {
	c := newConn()
	p, err := start(c.ended, remote.Command, allowed, program(remote), "bridge")
	if err != nil {
		c.hangUp()
		return nil, err
	}
	c.close = func() {
		c.hangUp()
		p.wait()
	}
	waiting, cancel := context.WithTimeout(ctx, greetingWait)
	defer cancel()
	giveUp := context.AfterFunc(waiting, c.hangUp)
	lines := bufio.NewReader(p.stdout)
	greeting, noise, err := readGreeting(lines)
	switch {
	case err != nil:
		err = p.diagnose(noise)
	case !giveUp():
		err = notices.RemoteNoAnswer.Err()
	case greeting.Version != link.Version:
		err = notices.RemoteVersion.Err()
	}
	if err != nil {
		c.close()
		return nil, err
	}
	c.build = line(greeting.Build, maxLine)
	if noise != "" {
		c.warning = notices.RemoteNoisy.Noticef("%s", noise)
	}
	c.carry(lines, p.stdin, allowed)
	return c, nil
}

func program(remote protocol.Remote) string { return cmp.Or(remote.Program, "earshot") }

// readGreeting skips what a login script prints, and returns the last line of that.
func readGreeting(lines *bufio.Reader) (greeting link.Greeting, noise string, err error) {
	for range maxNoise {
		message, err := link.NextMessage(lines)
		if json.Unmarshal(message, &greeting) == nil && greeting.Version != 0 && greeting.Program != "" {
			return greeting, noise, nil
		}
		greeting = link.Greeting{}
		if len(bytes.TrimSpace(message)) > 0 {
			noise = line(string(message), maxLine)
		}
		if err != nil {
			return greeting, noise, err
		}
	}
	return greeting, noise, io.ErrNoProgress
}
