package link

import (
	"slices"
	"strconv"

	"earshot/agents"
	"earshot/agents/internal/apisession"
	"earshot/agents/internal/identity"
	"earshot/internal/bounded"
	"earshot/internal/notices"
)

const (
	// MaxSessions is how many sessions of one program the tray follows.
	MaxSessions = 64
	maxRequests = 64 // open in one session
)

// session is one of a program's sessions as the tray sees it.
type session struct {
	*apisession.Session
	conversation string
	history      int // turns that were over before the tray came are not news
}

func (p *peer) applySession(report Report) {
	state, key := *report.Session, report.subject()
	s := p.sessions[key]
	switch {
	case s != nil && report.Gone:
		delete(p.sessions, key)
		s.Close()
		return
	case s == nil && (report.Gone || len(p.sessions) == MaxSessions):
		return
	case s == nil:
		// The process is part of the id, so that two programs that choose the same one are kept apart.
		id := identity.ID(key, strconv.Itoa(p.process))
		s = &session{Session: apisession.New(id, state.Info.Agent, state.Info.Folder, p.sessionRequests, p.Notify), history: History(state)}
		s.Place(p.process)
		p.sessions[key] = s
		defer p.Attach(s.Session)
	}
	if report.Unrecognised {
		s.Degrade()
		if s.State().Working() { // we shall not see that turn end
			s.Update(func(state *agents.State) { state.End(agents.TurnInterrupted, "") })
		}
		return
	}
	s.conversation = report.Conversation
	state = Accept(state, s.history)
	state.Info.Branch = identity.Branch(state.Info.Folder)
	s.Update(func(current *agents.State) {
		state.Info.ID, state.Info.CopyOnly = current.Info.ID, state.Info.CopyOnly || current.Info.CopyOnly
		*current = state
	})
}

// History is the number of the last turn that is over in a session's first report.
func History(first agents.State) int {
	if first.Working() || len(first.Turns) == 0 { // turn 0 is one whose start was missed, and may still end
		return first.Turn().Number - 1
	}
	return first.Turn().Number
}

// Accept makes what a program has reported keep the rules of a State, and leaves its History out.
func Accept(state agents.State, history int) agents.State {
	state.Info.Title = apisession.Title(state.Info.Title)
	state.Turns = slices.DeleteFunc(bounded.Last(state.Turns, agents.KeptTurns), func(turn agents.Turn) bool { return turn.Number <= history })
	for i, turn := range state.Turns {
		if turn.Ending != "" && !turn.Ending.EndsTurn() {
			state.Turns[i].Ending = agents.TurnInterrupted
		}
	}
	state.Requests = state.Requests[:min(len(state.Requests), maxRequests)]
	for i, r := range state.Requests {
		if r.Question == nil {
			continue
		}
		parts := r.Question.Parts
		for at, part := range parts {
			if len(part.Descriptions) != len(part.Options) {
				parts[at].Descriptions = nil
			}
		}
		if at := slices.IndexFunc(parts, func(part agents.Part) bool { return agents.IsApproval(part, part.Header) }); at >= 0 {
			state.Requests[i] = agents.Request{ID: r.ID, Text: parts[at].Text}
		}
	}
	return state
}

// forward passes on what a session has been asked.
func (p *peer) forward(r apisession.Request) {
	for key, s := range p.sessions {
		if s.Session != r.Session {
			continue
		}
		request := Request{Op: Op(r.Op), Session: key, Conversation: s.conversation, Text: r.Text, Question: r.Question, Labels: r.Labels}
		if r.Op == apisession.Answer {
			asked, _ := s.State().Request(r.Question)
			if err := asked.Question.Check(r.Labels); err != nil {
				r.Settle(err)
				return
			}
		}
		p.start(call{request, r.Deadline, r.Late, func(reply Report) { r.Settle(reply.err()) }})
		return
	}
	r.Settle(notices.AgentGone.Err())
}

// err believes only the codes which say that nothing reached the agent.
func (r Report) err() error {
	if r.Error == nil {
		return nil
	}
	switch r.Error.Code {
	case notices.AgentBusy, notices.AgentGone, notices.AgentUnrecognised, notices.QuestionGone,
		notices.AnswerInvalid, notices.ACPAnswerInvalid, notices.SendFailed,
		notices.AgentCannot, notices.NothingToStop, notices.AgentDialogOpen:
		return r.Error
	default:
		return notices.SendUnknown.Err()
	}
}
