package remote

import (
	"context"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/time/rate"

	"earshot/agents"
	"earshot/internal/bounded"
)

// A far side that says more than this is read more slowly, until it misses a heartbeat. A real bridge says far less.
const (
	messagesPerSecond = 10
	bytesPerSecond    = 1 << 20
	messageBurst      = 1000
	byteBurst         = 8 << 20
)

// These bound what is kept of a session's state.
const (
	maxID       = 64 // bytes
	maxName     = 40 // characters
	maxLine     = 200
	maxPath     = 1000
	maxReply    = 64 << 10 // bytes
	maxTyped    = 32 << 10
	maxEntries  = 128 // of a plan or the commands
	maxRequests = 16
	maxPorts    = 16
)

// maxValues bounds the memory that a message takes to decode: three bytes of JSON can become a hundred.
const maxValues = 10_000

// values counts the commas between the values of a JSON text.
func values(message []byte) (count int) {
	quoted := false
	for i := 0; i < len(message); i++ {
		switch message[i] {
		case '\\':
			i++
		case '"':
			quoted = !quoted
		case ',':
			if !quoted {
				count++
			}
		}
	}
	return count
}

// allowance is how much a far side may still say.
type allowance struct{ messages, bytes *rate.Limiter }

func newAllowance() allowance {
	return allowance{rate.NewLimiter(messagesPerSecond, messageBurst), rate.NewLimiter(bytesPerSecond, byteBurst)}
}

// metered is one Read or Write that waits for the allowance afterwards.
type metered struct {
	ctx   context.Context
	bytes *rate.Limiter
	move  func([]byte) (int, error)
}

func (m metered) Read(p []byte) (int, error) {
	// Each costs a wake-up, however little it brings.
	const least = 1 << 10
	n, err := m.move(p)
	_ = m.bytes.WaitN(m.ctx, min(max(n, least), byteBurst)) // at the end of ctx the stream ends too
	return n, err
}

func (m metered) Write(p []byte) (int, error) { return m.Read(p) }

func (a allowance) reader(ctx context.Context, r io.Reader) io.Reader {
	return metered{ctx, a.bytes, r.Read}
}

func (a allowance) writer(ctx context.Context, w io.Writer) io.Writer {
	return metered{ctx, a.bytes, w.Write}
}

// line makes a far side's text one short line that cannot move a cursor or reorder what stands beside it.
func line(text string, limit int) string {
	words := strings.FieldsFunc(bounded.Opening(text, limit), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	})
	return strings.Clone(strings.ToValidUTF8(strings.Join(words, " "), ""))
}

// first returns a copy, so that the rest can be freed.
func first[T any](list []T, limit int) []T { return slices.Clone(list[:min(len(list), limit)]) }

// trim bounds every text and list of a state.
func trim(state agents.State) agents.State {
	info := &state.Info
	info.Agent, info.Folder = line(info.Agent, maxName), line(info.Folder, maxPath)
	info.Branch, info.Title = line(info.Branch, maxLine), line(info.Title, maxLine)
	state.Commands = first(state.Commands, maxEntries)
	for i, name := range state.Commands {
		state.Commands[i] = line(name, maxName)
	}
	state.Turns = slices.Clone(bounded.Last(state.Turns, agents.KeptTurns))
	for i := range state.Turns {
		turn := &state.Turns[i]
		turn.Text, turn.Plan = bounded.Ends(turn.Text, maxReply), first(turn.Plan, maxEntries)
		for at, step := range turn.Plan {
			turn.Plan[at] = agents.Step{Text: line(step.Text, maxLine), Status: agents.StepStatus(line(string(step.Status), maxName))}
		}
	}
	state.Requests = first(slices.DeleteFunc(state.Requests, func(r agents.Request) bool { return len(r.ID) > maxLine }), maxRequests)
	for i := range state.Requests {
		r := &state.Requests[i]
		r.Text = bounded.Opening(r.Text, maxPath)
		if r.Question != nil && !r.Question.Fits() {
			r.Question = &agents.Question{Parts: []agents.Part{{Text: line(r.Question.Parts[0].Text, maxLine)}}}
		}
	}
	return state
}
