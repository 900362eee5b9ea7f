package program

import (
	"encoding/json"
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
)

// Seen is a snapshot with the time at which it arrived.
type Seen struct {
	protocol.Snapshot
	At time.Time
}

// tray is one run of the tray program, with all that it has shown and logged.
type tray struct {
	cmd    *exec.Cmd
	exited chan struct{}

	mu   sync.Mutex
	log  strings.Builder
	seen []Seen
}

func (y *tray) Write(text []byte) (int, error) {
	y.mu.Lock()
	defer y.mu.Unlock()
	return y.log.Write(text)
}

// Start runs the tray until Quit, Kill or the end of the test, and returns once it answers.
func (p *Program) Start() {
	p.t.Helper()
	p.start(p.Command())
}

func (p *Program) start(cmd *exec.Cmd) {
	p.t.Helper()
	y := &tray{cmd: cmd, exited: make(chan struct{})}
	y.cmd.Stdout, y.cmd.Stderr = y, y
	if err := y.cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
	go func() {
		_ = y.cmd.Wait()
		close(y.exited)
	}()
	p.tray = y
	p.t.Cleanup(func() {
		if p.t.Failed() && p.tray == y {
			p.t.Logf("the tray showed:\n%s\nand logged:\n%s", strings.Join(p.story(), "\n"), p.Log())
		}
		_ = y.cmd.Process.Signal(syscall.SIGTERM)
		select {
		case <-y.exited:
		case <-time.After(desktop.Patience):
			_ = y.cmd.Process.Kill()
			p.t.Error("the tray did not quit")
		}
		if log := y.log.String(); strings.Contains(log, "DATA RACE") || strings.Contains(log, "\ngoroutine ") {
			p.t.Errorf("the tray crashed or raced:\n%s", log)
		}
	})
	var conn net.Conn
	desktop.Await(p.t, "the control socket", func() bool {
		conn, _ = p.dial(`{"watch":true}`)
		return conn != nil
	})
	go y.record(conn)
	desktop.Await(p.t, "the first snapshot", func() bool { return len(p.History()) > 0 })
}

// story is the end of the history, a line for each change that explains a failure.
func (p *Program) story() (lines []string) {
	for _, s := range p.History() {
		line := fmt.Sprintf("call %s, mic %s, heard %.60q, draft %.60q, send %s", s.Call.State, s.Mic, s.Transcript.User, s.Draft.Text, s.Send.State)
		if s.Session != nil {
			line += fmt.Sprintf(", %s %s", s.Session.ID, s.Session.State)
		}
		if s.Notice != nil {
			line += ", " + string(s.Notice.Code)
		}
		lines = append(lines, line)
	}
	lines = slices.Compact(lines)
	return lines[max(0, len(lines)-25):]
}

func (p *Program) dial(request string) (net.Conn, error) {
	conn, err := net.Dial("unix", filepath.Join(p.Folder, "earshot", "control.sock"))
	if err != nil {
		return nil, err
	}
	_, err = conn.Write([]byte(request + "\n"))
	return conn, err
}

func (y *tray) record(conn net.Conn) {
	defer conn.Close()
	for lines := json.NewDecoder(conn); ; {
		var reply protocol.Reply
		if lines.Decode(&reply) != nil || reply.Snapshot == nil {
			return
		}
		y.mu.Lock()
		y.seen = append(y.seen, Seen{*reply.Snapshot, time.Now()})
		y.mu.Unlock()
	}
}

// Do sends a command over the socket, which is quicker than Run, and returns the code with which it failed, if it did.
func (p *Program) Do(cmd protocol.Command) notices.Code {
	p.t.Helper()
	return p.ask(cmd).Error.Code
}

type answer struct {
	Snapshot *protocol.Snapshot
	Error    notices.Error
}

func (p *Program) ask(cmd protocol.Command) (reply answer) {
	p.t.Helper()
	request, _ := json.Marshal(cmd)
	conn, err := p.dial(string(request))
	if err != nil {
		p.t.Fatal(err)
	}
	defer conn.Close()
	if err := json.NewDecoder(conn).Decode(&reply); err != nil {
		p.t.Fatal(err)
	}
	return reply
}

// Quit ends the tray as the user would.
func (p *Program) Quit() {
	p.t.Helper()
	p.Run("quit")
	<-p.tray.exited
}

// Kill ends the tray with SIGKILL.
func (p *Program) Kill() {
	_ = p.tray.cmd.Process.Kill()
	<-p.tray.exited
}

// Crash ends the tray with SIGQUIT, and moves the dump that it prints out of its Log.
func (p *Program) Crash() (dump string) {
	before := p.Log()
	_ = p.tray.cmd.Process.Signal(syscall.SIGQUIT)
	<-p.tray.exited
	dump = strings.TrimPrefix(p.Log(), before)
	p.tray.log.Reset()
	p.tray.log.WriteString(before)
	return dump
}

// Process is the tray's.
func (p *Program) Process() Process { return Process(p.tray.cmd.Process.Pid) }

// Child waits for the tray to have a child of that name.
func (p *Program) Child(name string) (found Process) {
	p.t.Helper()
	desktop.Await(p.t, "a child called "+name, func() bool {
		return slices.ContainsFunc(p.Process().Children(), func(child Process) bool {
			found = child
			return child.Alive() && strings.HasPrefix(child.Read("comm"), name)
		})
	})
	return found
}

// Log is what the tray has written to its standard streams.
func (p *Program) Log() string {
	p.tray.mu.Lock()
	defer p.tray.mu.Unlock()
	return p.tray.log.String()
}

// History returns every snapshot since Start, or since the one that was the latest at Forget.
func (p *Program) History() []Seen {
	p.tray.mu.Lock()
	defer p.tray.mu.Unlock()
	return slices.Clip(p.tray.seen)
}

// Forget starts the history afresh, so that AwaitNotice waits for a new one. The history may lag behind the tray,
// so it first catches up.
func (p *Program) Forget() {
	p.t.Helper()
	desktop.Await(p.t, "the history to catch up", func() bool {
		from := len(p.History()) - 1
		now := p.ask(protocol.Command{Op: protocol.OpStatus}).Snapshot
		return slices.ContainsFunc(p.History()[from:], func(seen Seen) bool { return reflect.DeepEqual(&seen.Snapshot, now) })
	})
	p.tray.mu.Lock()
	defer p.tray.mu.Unlock()
	p.tray.seen = []Seen{p.tray.seen[len(p.tray.seen)-1]}
}

// Now is the latest snapshot that has arrived. It may lag a moment behind a command that has returned.
func (p *Program) Now() protocol.Snapshot {
	if history := p.History(); len(history) > 0 {
		return history[len(history)-1].Snapshot
	}
	return protocol.Snapshot{}
}

// Status asks the tray for its snapshot, as `earshot status --json` does.
func (p *Program) Status() (snapshot protocol.Snapshot) {
	p.t.Helper()
	if err := json.Unmarshal([]byte(p.Run("status", "--json")), &snapshot); err != nil {
		p.t.Fatal(err)
	}
	return snapshot
}

// Await waits until the latest snapshot, or one that comes later, satisfies met.
func (p *Program) Await(what string, met func(protocol.Snapshot) bool) (found Seen) {
	p.t.Helper()
	next := len(p.History()) - 1
	desktop.Await(p.t, what, func() bool {
		for history := p.History(); next < len(history); next++ {
			found = history[next]
			if met(found.Snapshot) {
				return true
			}
		}
		return false
	})
	return found
}

// AwaitDraft waits for the draft to be exactly text.
func (p *Program) AwaitDraft(text string) {
	p.t.Helper()
	p.Await("the draft "+text, func(s protocol.Snapshot) bool { return s.Draft.Text == text })
}

// AwaitSession waits for the focused session to be alive and in a state.
func (p *Program) AwaitSession(state protocol.SessionState) protocol.Session {
	p.t.Helper()
	return *p.Await("a session that is "+string(state), func(s protocol.Snapshot) bool {
		return s.Session != nil && !s.Session.Gone && s.Session.State == state
	}).Session
}

// raised returns the snapshots in the history that brought a new notice.
func (p *Program) raised() (found []Seen) {
	var serial uint64
	for i, seen := range p.History() {
		if seen.Notice != nil && seen.Notice.Serial != serial {
			serial = seen.Notice.Serial
			if i > 0 {
				found = append(found, seen)
			}
		}
	}
	return found
}

// Notices lists the codes raised since Start or Forget.
func (p *Program) Notices() (codes []notices.Code) {
	for _, seen := range p.raised() {
		codes = append(codes, seen.Notice.Code)
	}
	return codes
}

// AwaitNotice waits for a code to have been raised since Start or Forget, and returns the first snapshot that had it.
func (p *Program) AwaitNotice(code notices.Code) (found Seen) {
	p.t.Helper()
	desktop.Await(p.t, "the notice "+string(code), func() bool {
		for _, found = range p.raised() {
			if found.Notice.Code == code {
				return true
			}
		}
		return false
	})
	return found
}
