package agents

import "slices"

// KeptTurns is how many turns a State remembers, so that a reader who was busy still hears how each ended.
const KeptTurns = 4

// State is all that is known of a session. Back ends publish it whole, and Changes tells what is new in it.
// Its methods never write to a slice that a copy may share.
type State struct {
	Info Info `json:"info"`
	// Turns are the latest, oldest first.
	Turns    []Turn    `json:"turns,omitempty"`
	Requests []Request `json:"requests,omitempty"`
	// Commands are the slash commands that Session.Command runs, in lower case and without the slash.
	// None changes a permission.
	Commands []string `json:"commands,omitempty"`
}

// Turn is the agent's work on one prompt.
type Turn struct {
	// Number counts from 1. It is 0 for a turn whose start was missed.
	Number int    `json:"number"`
	Plan   []Step `json:"plan,omitempty"`
	// Ending is empty while it runs. It stays so if another turn begins while background work holds this one open.
	Ending Kind `json:"ending,omitempty"`
	// Text is the agent's last message, or the reason for a failure.
	Text string `json:"text,omitempty"`
	// Again counts the later endings that closed a request, such as Esc on an approval that came after the turn.
	Again int `json:"again,omitempty"`
}

// Request is something that the agent waits for: an answer to its Question or, with none, an approval.
type Request struct {
	ID       string    `json:"id"`
	Text     string    `json:"text,omitempty"`
	Question *Question `json:"question,omitempty"`
}

// Step is one entry of the agent's plan.
type Step struct {
	Text   string     `json:"text"`
	Status StepStatus `json:"status"`
}

// StepStatus is how far a step has come.
type StepStatus string

// The spellings are those that the agents share.
const (
	StepPending    StepStatus = "pending"
	StepInProgress StepStatus = "in_progress"
	StepCompleted  StepStatus = "completed"
)

// Turn returns the latest turn, or the zero one.
func (s State) Turn() Turn {
	if len(s.Turns) == 0 {
		return Turn{}
	}
	return s.Turns[len(s.Turns)-1]
}

// Working reports whether a turn runs.
func (s State) Working() bool { return s.Turn().Number > 0 && s.Turn().Ending == "" }

// Begin starts a turn.
func (s *State) Begin() {
	kept := s.Turns[max(0, len(s.Turns)+1-KeptTurns):]
	s.Turns = append(slices.Clip(kept), Turn{Number: s.Turn().Number + 1})
}

// SetPlan replaces the latest turn's plan.
func (s *State) SetPlan(plan []Step) { s.editTurn().Plan = plan }

// End ends the latest turn, or corrects how it ended, and closes every request.
func (s *State) End(ending Kind, text string) {
	turn := s.editTurn()
	if turn.Ending != "" && len(s.Requests) > 0 {
		turn.Again++
	}
	turn.Ending, turn.Text, s.Requests = ending, text, nil
}

func (s *State) editTurn() *Turn {
	earlier := s.Turns[:max(0, len(s.Turns)-1)]
	s.Turns = append(slices.Clip(earlier), s.Turn())
	return &s.Turns[len(earlier)]
}

// Ask opens a request.
func (s *State) Ask(r Request) { s.Requests = append(slices.Clip(s.Requests), r) }

// Resolve closes a request.
func (s *State) Resolve(id string) {
	s.Requests = slices.DeleteFunc(slices.Clone(s.Requests), func(r Request) bool { return r.ID == id })
}

// Request returns the open request with this id, if there is one.
func (s State) Request(id string) (r Request, open bool) {
	if i := slices.IndexFunc(s.Requests, func(r Request) bool { return r.ID == id }); i >= 0 {
		return s.Requests[i], true
	}
	return Request{}, false
}
