package terminal

import (
	"encoding/json"
	"io"
	"os"
	"slices"
	"time"

	"earshot/agents/internal/proc"
	"earshot/internal/bounded"
	"earshot/internal/platform/paths"
)

const (
	maxPayload = 16 << 20 // bytes; it may hold a whole file
	// maxText keeps a message within a socket's buffer, so that a hook need not wait for the tray to read it.
	maxText = 16 << 10
	// maxPrompt leaves the longest draft whole, so that the tray can tell it from any other prompt.
	maxPrompt   = 128 << 10
	maxMessage  = 1 << 20
	payloadWait = time.Second
	// writeWait runs out only if the tray has hung. It allows for a hook that a busy machine holds up before it can write.
	writeWait = time.Second
)

// message is what a hook tells the tray.
type message struct {
	Report
	Agent string    `json:"agent"`
	PID   int       `json:"pid"`
	Start uint64    `json:"start"`
	At    time.Time `json:"at"`
	// Waits means that the hook stays for the labels that answer its question.
	Waits bool `json:"waits,omitempty"`
}

// launchers stand between an agent and its hook.
var launchers = []string{"sh", "bash", "dash", "ash", "zsh", "fish", "ksh", "env", "timeout", "nice", "cmd", "powershell", "pwsh"}

// Hook passes one payload on to the tray, and cannot fail. It does not wait for the tray to read it,
// and prints nothing but the answer to a question.
func Hook(agent Agent, stdin io.Reader, stdout io.Writer) {
	defer func() { _ = recover() }() // a panic exits with 2, which to an agent means "block this"
	now := time.Now()
	payload := readPayload(stdin)
	report, ok := agent.Parse(payload)
	if !ok {
		return
	}
	process, ok := caller()
	if !ok {
		return
	}
	folder, err := paths.MakeHooks()
	if err != nil {
		return
	}
	if report.What != Prompted || len(report.Text) > maxPrompt {
		report.Text = bounded.Ends(report.Text, maxText) // its start is the summary, and its end may ask something
	}
	m := message{Report: report, Agent: agent.Name(), PID: process.PID, Start: process.Start, At: now}
	leaveMark(folder, m)
	conn, err := dialHub(folder)
	if err != nil {
		return
	}
	defer conn.Close()

	// The hook waits for an answer only if the agent shows its own dialog meanwhile, so that waiting blocks nothing.
	answerer, answers := agent.(HookAnswerer)
	m.Waits = answers && report.Question != nil && !report.SubAgent && !headless(agent, process)
	encoded, _ := json.Marshal(m)
	_ = conn.SetWriteDeadline(time.Now().Add(writeWait))
	if _, err := conn.Write(encoded); err != nil || !m.Waits {
		return
	}
	var labels [][]string
	if json.NewDecoder(io.LimitReader(conn, maxMessage)).Decode(&labels) == nil {
		_, _ = stdout.Write(answerer.Reply(payload, labels))
	}
}

// readPayload returns the first JSON value, or nothing.
func readPayload(stdin io.Reader) []byte {
	read := make(chan []byte, 1)
	go func() {
		var payload json.RawMessage
		if json.NewDecoder(io.LimitReader(stdin, maxPayload)).Decode(&payload) != nil {
			_, _ = io.Copy(io.Discard, stdin) // or the agent's write would fail
		}
		read <- payload
	}()
	select {
	case payload := <-read:
		return payload
	case <-time.After(payloadWait):
		return nil
	}
}

// caller finds the agent that ran this hook. Under `earshot acp` there is none, as the proxy has the session already.
func caller() (agent proc.Process, found bool) {
	self, _ := proc.Find(os.Getpid())
	for p := range proc.Lineage(self.Parent) {
		if p.Name == self.Name && slices.Index(p.Args(), "acp") == 0 {
			return proc.Process{}, false
		}
		if !found && !slices.Contains(launchers, p.Name) {
			agent, found = p, true
		}
	}
	return agent, found
}

func readsKeyboard(agent Agent, p proc.Process) bool {
	return p.DrawsOnTerminal() && !agent.Headless(p)
}

// headless reports whether nobody is looking at the agent.
func headless(agent Agent, p proc.Process) bool {
	embeddable, ok := agent.(Embeddable)
	return !readsKeyboard(agent, p) && (!ok || !embeddable.InEditor(p))
}
