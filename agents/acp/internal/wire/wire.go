// Package wire is the part of ACP that Earshot reads and writes: JSON-RPC, one message a line.
package wire

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"io"

	"earshot/agents"
	"earshot/internal/notices"
)

// Version is the one protocol version that Earshot writes to.
const Version = 1

// MaxLine bounds one message. It leaves room for images in a prompt.
const MaxLine = 64 << 20

// Methods.
const (
	Initialize    = "initialize"
	NewSession    = "session/new"
	LoadSession   = "session/load"
	ResumeSession = "session/resume"
	ForkSession   = "session/fork"
	CloseSession  = "session/close"
	DeleteSession = "session/delete"
	Prompt        = "session/prompt"
	Cancel        = "session/cancel"
	SessionUpdate = "session/update"
	Permission    = "session/request_permission"
	Elicit        = "elicitation/create"
	CancelRequest = "$/cancel_request"
	// Steer is an extension of the Claude and Codex adapters, which adds a message to the running turn.
	Steer = "_session/steering"
	// Event is Earshot's own, and goes only to the terminal client.
	Event = "_earshot/event"
)

// Kinds of session update.
const (
	UserChunk      = "user_message_chunk"
	AgentChunk     = "agent_message_chunk"
	ThoughtChunk   = "agent_thought_chunk"
	ToolCallStart  = "tool_call"
	ToolCallUpdate = "tool_call_update"
	Plan           = "plan"
	CommandList    = "available_commands_update"
	SessionInfo    = "session_info_update"
)

// Reasons for a turn's end.
const (
	EndTurn   = "end_turn"
	Cancelled = "cancelled"
)

// Outcomes of a Steer. After PromptRequired the agent has kept nothing, as no turn could take the message.
const (
	Injected       = "injected"
	StartedNewTurn = "startedNewTurn"
	PromptRequired = "promptRequired"
	SteerFailed    = "failed"
)

// RequestCancelled is the code of the Error that ends a request with no result.
const RequestCancelled = -32800

// Message is a request, a notification or a reply, with the fields of all the methods that we follow.
type Message struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  *Params         `json:"params,omitempty"`
	Result  *Result         `json:"result,omitempty"`
	Error   *Error          `json:"error,omitempty"`
}

// Params are the arguments of a request or notification.
type Params struct {
	SessionID string                 `json:"sessionId,omitempty"`
	Folder    string                 `json:"cwd,omitempty"`
	Prompt    []Content              `json:"prompt,omitempty"`
	Update    Update                 `json:"update,omitzero"`
	RequestID json.RawMessage        `json:"requestId,omitempty"`
	ToolCall  struct{ Title string } `json:"toolCall,omitzero"`
	Message   string                 `json:"message,omitempty"`
	Schema    json.RawMessage        `json:"requestedSchema,omitempty"`
	Meta      json.RawMessage        `json:"_meta,omitempty"`
	Event     agents.Event           `json:"event,omitzero"`
}

// Result is a successful reply.
type Result struct {
	ProtocolVersion int                          `json:"protocolVersion,omitempty"`
	AgentInfo       struct{ Name, Title string } `json:"agentInfo,omitzero"`
	SessionID       string                       `json:"sessionId,omitempty"`
	StopReason      string                       `json:"stopReason,omitempty"`
	Action          string                       `json:"action,omitempty"`
	Content         map[string]json.RawMessage   `json:"content,omitempty"`
	// Outcome is a string for a Steer, and an object for a Permission.
	Outcome json.RawMessage                             `json:"outcome,omitempty"`
	Meta    struct{ Steering struct{ Supported bool } } `json:"_meta,omitzero"`
}

// Error is a failed reply.
type Error struct {
	Code    int                      `json:"code"`
	Message string                   `json:"message"`
	Data    struct{ Details string } `json:"data,omitzero"`
}

// Reason prefers the details, beside which the message is only "Internal error".
func (e Error) Reason() string { return cmp.Or(e.Data.Details, e.Message) }

// Content is one block of a message.
type Content struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// Update is one session update.
type Update struct {
	Kind      string `json:"sessionUpdate"`
	MessageID string `json:"messageId,omitempty"`
	// Content is decoded for chunks only; that of a tool call is a list.
	Content  Content                 `json:"content,omitzero"`
	Title    string                  `json:"title,omitempty"`
	Entries  []Entry                 `json:"entries,omitempty"`
	Commands []struct{ Name string } `json:"availableCommands,omitempty"`
	RawInput struct {
		Todos []Entry `json:"todos"`
	} `json:"rawInput,omitzero"`
	Meta struct {
		ClaudeCode struct{ ParentToolUseID string }
	} `json:"_meta,omitzero"`
}

// FromSubagent reports a sub-agent's update that came under its parent's session id.
func (u Update) FromSubagent() bool { return u.Meta.ClaudeCode.ParentToolUseID != "" }

// Entry is a step of a plan or of a to-do list.
type Entry struct{ Content, Status string }

// Parse keeps whatever has the expected shape, since agents and versions differ. Params and Result are never nil.
func Parse(line []byte) Message {
	var m Message
	_ = json.Unmarshal(line, &m)
	if m.Params == nil {
		m.Params = &Params{}
	}
	if m.Result == nil {
		m.Result = &Result{}
	}
	return m
}

// Line encodes the message.
func (m Message) Line() []byte {
	m.JSONRPC = "2.0"
	return append(Raw(m), '\n')
}

// Raw encodes a value that cannot fail to encode.
func Raw(value any) json.RawMessage {
	encoded, _ := json.Marshal(value)
	return encoded
}

// Key is the same for every spelling of one request id.
func Key(id json.RawMessage) string {
	var text string
	if json.Unmarshal(id, &text) == nil {
		return `"` + text
	}
	return string(id)
}

// PromptRequest starts a turn with plain text.
func PromptRequest(id json.RawMessage, sessionID, text string) Message {
	return Message{ID: id, Method: Prompt, Params: &Params{SessionID: sessionID, Prompt: []Content{{Type: "text", Text: text}}}}
}

// SteerRequest adds plain text to the running turn. It never starts another, whose end no reply would tell.
func SteerRequest(id json.RawMessage, sessionID, text string) Message {
	m := PromptRequest(id, sessionID, text)
	m.Method, m.Params.Meta = Steer, json.RawMessage(`{"steering":{"idleBehavior":"`+PromptRequired+`"}}`)
	return m
}

// ReadLines hands over each line with its line end, until r ends. Its only error is a line over MaxLine.
func ReadLines(r io.Reader, each func(line []byte)) error {
	reader := bufio.NewReaderSize(r, 64<<10)
	var line []byte
	for {
		piece, err := reader.ReadSlice('\n')
		line = append(line, piece...)
		if len(line) > MaxLine {
			return notices.ACPLineTooLong.Errorf("the limit is %d MiB", MaxLine>>20)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if len(line) > 0 {
			each(line)
		}
		line = nil
		if err != nil {
			return nil //nolint:nilerr // a broken pipe and a closed one both mean that the peer has gone
		}
	}
}
