//go:build linux

package remote_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"earshot/agents"
	"earshot/agents/link"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// standIn is a bridge that says whatever the test likes. It answers the tray's questions for its clock, and no more.
type standIn struct {
	t       *testing.T
	earshot *program.Program
	name    string
	conn    net.Conn
	// said counts the bytes that have been taken from it.
	said atomic.Int64

	mu       sync.Mutex
	received strings.Builder
	requests []link.Request
	marks    int
}

// addStandIn adds a remote whose command only joins its standard streams to this process. It has not greeted yet.
func addStandIn(t *testing.T, earshot *program.Program, name string) *standIn {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must.Equal(t, err, nil)
	defer listener.Close()
	join := fmt.Sprintf(`exec 3<>/dev/tcp/127.0.0.1/%d; cat <&0 >&3 & exec cat <&3`, listener.Addr().(*net.TCPAddr).Port)
	must.Equal(t, earshot.Do(protocol.Command{Op: protocol.OpRemoteAdd, Remote: &protocol.Remote{Name: name, Command: []string{"bash", "-c", join}}}), "")
	s := &standIn{t: t, earshot: earshot, name: name}
	s.conn, err = listener.Accept()
	must.Equal(t, err, nil)
	t.Cleanup(func() { _ = s.conn.Close() })
	go s.listen()
	return s
}

func (s *standIn) listen() {
	for lines := bufio.NewReader(s.conn); ; {
		line, err := lines.ReadString('\n')
		var request link.Request
		_ = json.Unmarshal([]byte(line), &request)
		s.mu.Lock()
		s.received.WriteString(line)
		s.requests = append(s.requests, request)
		s.mu.Unlock()
		if err != nil {
			return
		}
		if request.Op == link.Clock {
			s.say(link.Report{ReplyTo: request.ID, Clock: 1})
		}
	}
}

func (s *standIn) write(text string) bool {
	size, err := io.WriteString(s.conn, text)
	s.said.Add(int64(size))
	return err == nil
}

// say writes each message as a line of JSON.
func (s *standIn) say(messages ...any) bool {
	var lines strings.Builder
	for _, message := range messages {
		_ = json.NewEncoder(&lines).Encode(message)
	}
	return s.write(lines.String())
}

// greet claims to be a process.
func (s *standIn) greet(process int) *standIn {
	s.say(link.Greeting{Version: link.Version, Program: link.BridgeProgram, Process: process})
	awaitLink(s.earshot, s.name)
	return s
}

func idle(id, folder string) *agents.State {
	return &agents.State{Info: agents.Info{ID: id, Agent: "Claude", Folder: "/" + folder}}
}

// open reports an idle session, and returns it as the tray lists it.
func (s *standIn) open(id, folder string) protocol.Session {
	s.say(link.Report{Session: idle(id, folder)})
	return sessionIn(s.earshot, folder)
}

// catchUp returns once the tray has dealt with all that was said.
func (s *standIn) catchUp() {
	s.marks++
	s.open("mark", fmt.Sprintf("%s-mark%d.", s.name, s.marks))
}

// awaitSubmit returns the request that brings a text.
func (s *standIn) awaitSubmit(text string) (found link.Request) {
	desktop.Await(s.t, s.name+" to be sent "+text, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, found = range s.requests {
			if found.Op == link.Submit && found.Text == text {
				return true
			}
		}
		return false
	})
	return found
}

// everything is each byte that it has received.
func (s *standIn) everything() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.received.String()
}
