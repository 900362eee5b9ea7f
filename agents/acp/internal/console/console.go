// Package console is a minimal ACP client for a terminal, for people who run `earshot acp` without an editor.
package console

import (
	"cmp"
	"io"
	"os"
	"strings"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"earshot/agents"
	"earshot/agents/acp/internal/wire"
	"earshot/internal/i18n"
	"earshot/internal/notices"
)

const (
	// pasteGap joins lines that come faster than anyone types, so that a paste is one prompt.
	pasteGap     = 30 * time.Millisecond
	startTimeout = 2 * time.Minute // npx may have to fetch the agent first
)

// Options connect the client to the user and to the proxy.
type Options struct {
	Folder     string
	Keyboard   io.Reader
	Screen     io.Writer
	Log        *Log
	Interrupts <-chan os.Signal
	FromAgent  io.Reader
	ToAgent    io.Writer
}

type client struct {
	Options
	screen     screen
	agentName  string
	sessionID  string
	serial     int
	prompted   bool // our prompt has no reply yet
	working    bool // a turn runs, typed or spoken
	cancelling bool
	queued     []string // typed while the agent was busy
	dialogs    []*dialog
}

// Run talks to the agent until it leaves or the user quits.
func Run(options Options) error {
	c := &client{Options: options, screen: screen{w: harmless(options.Screen)}}
	done := make(chan struct{})
	defer close(done)
	messages, keys := lines(c.FromAgent, done), lines(c.Keyboard, done)

	c.send(outgoing{ID: wire.Raw(wire.Initialize), Method: wire.Initialize, Params: sdk.InitializeRequest{
		ProtocolVersion:    wire.Version,
		ClientCapabilities: sdk.ClientCapabilities{Elicitation: &sdk.ElicitationCapabilities{Form: &sdk.ElicitationFormCapabilities{}}},
	}})
	tooLate := time.After(startTimeout)
	for {
		select {
		case line, ok := <-messages:
			if !ok {
				return c.agentLeft()
			}
			if err := c.receive(line); err != nil {
				return err
			}
		case line, ok := <-keys:
			if !ok {
				return nil
			}
			c.typed(withRestOfPaste(line, keys))
		case <-c.Interrupts:
			if !c.busy() || c.cancelling {
				return nil
			}
			c.cancel()
		case <-tooLate:
			if c.sessionID == "" {
				return notices.ACPNoSession.Errorf("no reply in %v", startTimeout)
			}
		}
		c.sendQueued()
	}
}

func lines(r io.Reader, done <-chan struct{}) <-chan []byte {
	out := make(chan []byte)
	go func() {
		defer close(out)
		_ = wire.ReadLines(r, func(line []byte) {
			select {
			case out <- line:
			case <-done:
			}
		})
	}()
	return out
}

func withRestOfPaste(text []byte, keys <-chan []byte) string {
	for more := true; more; {
		var line []byte
		select {
		case line, more = <-keys:
			text = append(text, line...)
		case <-time.After(pasteGap):
			more = false
		}
	}
	return strings.TrimSpace(string(text))
}

func (c *client) busy() bool { return c.prompted || c.working || len(c.dialogs) > 0 }

func (c *client) agentLeft() error {
	if c.sessionID == "" {
		return notices.ACPNoSession.Err()
	}
	c.screen.line("%s", i18n.Tf("[%s has exited]", c.agentName))
	return nil
}

func (c *client) typed(text string) {
	c.screen.midLine = false
	switch {
	case len(c.dialogs) > 0:
		c.choose(text)
	case text != "":
		c.queued = append(c.queued, text)
		if c.busy() {
			c.screen.line("%s", i18n.T("[will be sent after this turn]"))
		}
	}
}

func (c *client) sendQueued() {
	if c.busy() {
		return
	}
	c.cancelling = false
	if len(c.queued) > 0 && c.sessionID != "" {
		c.serial++
		c.send(outgoing{ID: wire.Raw(c.serial), Method: wire.Prompt, Params: sdk.PromptRequest{
			SessionId: sdk.SessionId(c.sessionID), Prompt: []sdk.ContentBlock{sdk.TextBlock(strings.Join(c.queued, "\n"))},
		}})
		c.prompted, c.queued = true, nil
	}
}

func (c *client) cancel() {
	c.cancelling, c.queued, c.screen.midLine = true, nil, true
	c.screen.line("%s", i18n.T("[cancelling; Ctrl-C again quits]"))
	c.send(outgoing{Method: wire.Cancel, Params: sdk.CancelNotification{SessionId: sdk.SessionId(c.sessionID)}})
	c.dismissDialogs(false)
}

func (c *client) receive(line []byte) error {
	m := wire.Parse(line)
	switch m.Method {
	case "":
		return c.replied(m)
	case wire.SessionUpdate:
		if m.Params.SessionID == c.sessionID && !m.Params.Update.FromSubagent() {
			c.showUpdate(m.Params.Update)
		}
	case wire.Event:
		c.showEvent(m.Params.Event)
	case wire.Permission:
		c.ask(m.ID, permissionDialog(paramsOf[sdk.RequestPermissionRequest](line)))
	case wire.Elicit:
		c.ask(m.ID, questionDialog(m.Params))
	case wire.CancelRequest:
		c.withdraw(m.Params.RequestID)
	default:
		if m.ID != nil {
			c.send(outgoing{ID: m.ID, Error: sdk.NewMethodNotFound(m.Method)})
		}
	}
	return nil
}

func (c *client) replied(m wire.Message) error {
	switch key := wire.Key(m.ID); {
	case m.ID == nil: // not JSON-RPC, such as a banner
	case c.sessionID != "":
		c.prompted = false
	case m.Error != nil:
		c.screen.line("%s", m.Error.Message)
		return notices.ACPNoSession.Err()
	case key == wire.Key(wire.Raw(wire.Initialize)):
		if m.Result.ProtocolVersion != wire.Version {
			return notices.ACPNoSession.Errorf("it does not speak ACP version %d", wire.Version)
		}
		c.agentName = cmp.Or(m.Result.AgentInfo.Title, m.Result.AgentInfo.Name, i18n.T("The agent"))
		c.send(outgoing{ID: wire.Raw(wire.NewSession), Method: wire.NewSession, Params: sdk.NewSessionRequest{Cwd: c.Folder, McpServers: []sdk.McpServer{}}})
	default:
		c.sessionID = m.Result.SessionID
		c.Log.hush()
		c.screen.line("%s", i18n.Tf("%s is ready in %s.\nTalk to it through Earshot, or type here. Ctrl-C cancels a turn and Ctrl-D quits.", c.agentName, c.Folder))
	}
	return nil
}

func (c *client) showUpdate(u wire.Update) {
	switch u.Kind {
	case wire.UserChunk:
		c.screen.line("> %s", strings.ReplaceAll(u.Content.Text, "\n", "\n> "))
	case wire.AgentChunk:
		c.screen.stream(u.Content.Text)
	case wire.ToolCallStart:
		c.screen.line("· %s", u.Title)
	}
}

var stepMarks = map[agents.StepStatus]string{agents.StepPending: " ", agents.StepInProgress: ">", agents.StepCompleted: "x"}

func (c *client) showEvent(event agents.Event) {
	switch event.Kind {
	case agents.TurnStarted:
		c.working = true
	case agents.PlanUpdated:
		for _, step := range event.Plan {
			c.screen.line("  [%s] %s", stepMarks[step.Status], step.Text)
		}
	case agents.TurnCompleted:
		c.endTurn(i18n.T("done"))
	case agents.TurnInterrupted:
		c.endTurn(i18n.T("cancelled"))
	case agents.TurnFailed:
		c.endTurn(i18n.Tf("failed: %s", event.Text))
	}
}

func (c *client) endTurn(how string) {
	c.working = false
	c.dismissDialogs(true)
	c.screen.line("[%s]\n", how)
	c.showDialog()
}
