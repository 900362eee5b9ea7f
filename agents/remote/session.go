package remote

import (
	"context"
	"slices"
	"sync"

	"earshot/agents"
	"earshot/agents/internal/feed"
	"earshot/agents/internal/identity"
	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/speech/words"
)

// session is a far session as the tray sees it. It outlives a link, so that its draft, focus and news do.
type session struct {
	*feed.Feed
	key     sessionKey
	history int
	clients *clients
	retry   func()

	mu      sync.Mutex
	conn    *conn // nil while offline
	viewers link.Viewers
}

// sessionID begins with the host's name, so no choice of the far side's can make it another's.
func sessionID(host, farID string) string { return host + ":" + identity.ID(farID) }

func newSession(h *host, key sessionKey, history int) *session {
	return &session{
		Feed: feed.New(agents.Info{ID: sessionID(h.Name, key.id), Host: h.Name}), key: key, history: history,
		clients: &h.clients, retry: h.retry,
	}
}

func (s *session) update(c *conn, report link.Report) (moved bool) {
	viewers := link.Viewers{Any: report.Viewers.Any, Ports: first(report.Viewers.Ports, maxPorts)}
	s.mu.Lock()
	moved = !viewers.Equal(s.viewers)
	s.conn, s.viewers = c, viewers
	s.mu.Unlock()
	state := link.Accept(trim(*report.Session), s.history)
	s.Update(func(current *agents.State) {
		state.Info.ID, state.Info.Host, state.Info.Offline = current.Info.ID, current.Info.Host, false
		*current = state
	})
	return moved
}

func (s *session) goOffline() {
	s.mu.Lock()
	s.conn = nil
	s.mu.Unlock()
	s.Update(func(state *agents.State) { state.Info.Offline = true })
}

func (s *session) Submit(ctx context.Context, text string) error {
	return s.submit(ctx, link.Request{Op: link.Submit, Text: text})
}

func (s *session) Append(ctx context.Context, typed, text string) error {
	return s.submit(ctx, link.Request{Op: link.Append, Typed: typed, Text: text})
}

func (s *session) submit(ctx context.Context, request link.Request) error {
	if s.Info().CopyOnly {
		return agents.ErrCopyOnly
	}
	_, err := s.perform(ctx, request)
	if notices.CodeOf(err) == notices.AgentUnrecognised {
		return agents.ErrCopyOnly
	}
	return err
}

func (s *session) Answer(ctx context.Context, questionID string, labels [][]string) error {
	asked, _ := s.State().Request(questionID)
	if err := asked.Question.Check(labels); err != nil {
		return err
	}
	_, err := s.perform(ctx, link.Request{Op: link.Answer, Question: questionID, Labels: labels})
	return err
}

func (s *session) Stop(ctx context.Context) error {
	_, err := s.perform(ctx, link.Request{Op: link.Stop})
	return err
}

func (s *session) Command(ctx context.Context, name string) error {
	_, err := s.perform(ctx, link.Request{Op: link.Command, Text: name})
	return err
}

func (s *session) Uncover(ctx context.Context) error {
	_, err := s.perform(ctx, link.Request{Op: link.Uncover})
	if err != nil {
		return notices.RaiseFailed.Errorf("its host could not show it in a terminal")
	}
	return nil
}

func (s *session) Words(ctx context.Context) (*words.Index, error) {
	reply, err := s.perform(ctx, link.Request{Op: link.Words})
	if err != nil {
		return nil, err
	}
	return words.Import(reply.Words), nil
}

func (s *session) Processes() []int {
	s.mu.Lock()
	viewers := s.viewers
	s.mu.Unlock()
	if !viewers.Any {
		return nil
	}
	return s.clients.from(viewers.Ports)
}

func (s *session) perform(ctx context.Context, request link.Request) (link.Report, error) {
	s.mu.Lock()
	c := s.conn
	s.mu.Unlock()
	if c == nil {
		s.retry() // the user is here, and wants it
		return link.Report{}, notices.RemoteOffline.Err()
	}
	request.Session, request.Conversation = s.key.id, s.key.conversation
	reply, err := c.perform(ctx, request)
	if err != nil {
		return reply, err
	}
	return reply, refusal(reply)
}

// refusals are the codes with which a back end says that its agent took nothing.
var refusals = []notices.Code{
	notices.AgentBusy, notices.AgentGone, notices.AgentUnrecognised, notices.AgentCannot, notices.AgentDialogOpen, notices.AgentPromptInUse,
	notices.AgentNotInFront, notices.AgentScreenUnknown, notices.SendFailed, notices.SendNotEntered, notices.DraftEmpty,
	notices.QuestionGone, notices.AnswerInvalid, notices.ACPAnswerInvalid, notices.AnswerNotTaken, notices.NothingToStop, notices.StopFailed,
}

// refusal takes only the code of a reply's error, so that the far side words no notice of ours.
func refusal(reply link.Report) error {
	switch {
	case reply.Error == nil:
		return nil
	case !slices.Contains(refusals, reply.Error.Code):
		return notices.SendUnknown.Err()
	case reply.Error.Code == notices.AgentPromptInUse && reply.Typed != "" && len(reply.Typed) <= maxTyped:
		return notices.AgentPromptInUse.Wrap(agents.HalfTyped(reply.Typed))
	}
	return reply.Error.Code.Err()
}
