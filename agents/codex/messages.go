package codex

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"earshot/agents"
	"earshot/agents/internal/apisession"
	"earshot/internal/notices"
)

// outgoing is a JSON-RPC request, notification or response. Codex leaves the version field out.
type outgoing struct {
	ID     json.RawMessage `json:"id,omitempty"`
	Method string          `json:"method,omitempty"`
	Params any             `json:"params,omitempty"`
	Result *answers        `json:"result,omitempty"`
}

// hello names us as Codex names its own helpers. The daemon would put any other name on the user's own threads
// and model requests, as their origin.
var hello = json.RawMessage(`{
	"clientInfo": {"name": "codex_app_server_daemon", "title": "Earshot", "version": "1"},
	"capabilities": {"optOutNotificationMethods": [
		"item/started", "item/agentMessage/delta", "item/plan/delta", "item/commandExecution/outputDelta",
		"item/fileChange/outputDelta", "item/fileChange/patchUpdated", "item/reasoning/summaryTextDelta",
		"item/reasoning/summaryPartAdded", "item/reasoning/textDelta", "turn/diff/updated",
		"thread/tokenUsage/updated", "account/rateLimits/updated"
	]}
}`)

// call has the parameters of every other method that we use. None of them overrides a setting of the thread's.
type call struct {
	ThreadID      string       `json:"threadId,omitempty"`
	ExcludeTurns  bool         `json:"excludeTurns,omitempty"`
	Limit         int          `json:"limit,omitempty"`
	Input         []input      `json:"input,omitempty"`
	TurnID        *string      `json:"turnId,omitempty"`
	SortDirection string       `json:"sortDirection,omitempty"`
	Target        reviewTarget `json:"target,omitzero"`
}

type reviewTarget struct {
	Type string `json:"type"`
}

type input struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// answers is the only response that we can give, and holds labels by the id of their part.
type answers struct {
	Answers map[string]labels `json:"answers"`
}

// notePrefix marks the user's own words among the labels, as Codex's terminal does.
const notePrefix = "user_note: "

type labels struct {
	Answers []string `json:"answers"`
}

type incoming struct {
	ID     json.RawMessage
	Method string
	Params params
	Result json.RawMessage
	Error  *failure
}

type failure struct {
	Code    int
	Message string
}

// unrecognised reports whether the daemon did not understand a call, as opposed to refusing it.
func (f *failure) unrecognised() bool {
	const methodNotFound, invalidParams = -32601, -32602
	return f != nil && (f.Code == methodNotFound || f.Code == invalidParams || strings.HasPrefix(f.Message, "Invalid request:"))
}

// asCannot is the outcome of a call that the session can do without.
func (f *failure) asCannot() error {
	if f == nil {
		return nil
	}
	return notices.AgentCannot.Err()
}

// params has the fields of every notification and request that we read.
type params struct {
	ThreadID  string
	RequestID json.RawMessage
	Thread    threadInfo
	Status    status
	Turn      turn
	Item      item
	Plan      []struct{ Step, Status string }
	Questions []struct {
		ID, Header, Question string
		IsSecret             bool
		Options              []struct{ Label, Description string }
	}
	Reason, Message string
}

func (p params) steps() (steps []agents.Step) {
	for _, step := range p.Plan {
		status := agents.StepStatus(step.Status)
		if status == "inProgress" {
			status = agents.StepInProgress
		}
		steps = append(steps, agents.Step{Text: step.Step, Status: status})
	}
	return steps
}

// question is the request for the user's input that has this id, with its text if it is really an approval.
func (p params) question(id json.RawMessage) (r *request, text string) {
	r = &request{id: id, question: &agents.Question{}}
	for _, asked := range p.Questions {
		part := agents.Part{Text: asked.Question, FreeText: !asked.IsSecret}
		for _, option := range asked.Options {
			if !asked.IsSecret {
				part.Options, part.Descriptions = append(part.Options, option.Label), append(part.Descriptions, option.Description)
			}
		}
		if agents.IsApproval(part, asked.ID) || agents.IsApproval(part, asked.Header) {
			return &request{id: id}, part.Text
		}
		r.question.Parts, r.parts = append(r.question.Parts, part), append(r.parts, asked.ID)
	}
	return r, ""
}

type threadInfo struct {
	ID, Name, Preview, Cwd, ParentThreadID, ThreadSource string
	Ephemeral                                            bool
	Status                                               status
}

// hidden is true for Codex's own side jobs, such as writing a title or a memory.
func (t threadInfo) hidden() bool {
	return t.Ephemeral || t.ParentThreadID != "" || (t.ThreadSource != "" && t.ThreadSource != "user")
}

// title is empty while the name is only the first prompt's opening, which Codex uses when it cannot write one.
func (t threadInfo) title() string {
	if apisession.Repeats(t.Name, t.Preview) {
		return ""
	}
	return apisession.Title(t.Name)
}

// created reads the time in a UUIDv7. The createdAt field of an unused thread is always now.
func (t threadInfo) created() time.Time {
	const hexDigits = 12
	id := strings.ReplaceAll(t.ID, "-", "")
	millis, _ := strconv.ParseInt(id[:min(len(id), hexDigits)], 16, 64)
	return time.UnixMilli(millis)
}

type status struct {
	Type        string
	ActiveFlags []string
}

func (s status) active() bool { return s.Type == "active" }

type turn struct {
	ID, Status string
	Items      []item
	Error      struct{ Message string }
}

type item struct {
	ID, Type, Text string
	Content        []struct{ Text string } // of a user's message
	Questions      []struct {
		Title   string
		Options []string
	}
}

func (i item) asks() bool { return i.Type == "agentMessage" && i.ID != "" && len(i.Questions) > 0 }

// message is what the item says to the user, if anything, other than a question.
func (i item) message() string {
	switch {
	case i.Type == "agentMessage" && !i.asks():
		return i.Text
	case i.Type == "plan": // the terminal itself asks whether to go ahead, and the daemon never hears of it
		return "A plan waits for your approval in the terminal.\n\n" + i.Text
	default:
		return ""
	}
}
