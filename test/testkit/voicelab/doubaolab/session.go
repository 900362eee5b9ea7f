package doubaolab

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"earshot/test/testkit/voicelab"
)

const (
	frame = 20 * time.Millisecond
	// The real limits are not published. These leave room for a loaded machine.
	maxLead      = 2 * time.Second
	inputTimeout = 3 * time.Second

	invalidRequest = 45000000
	inputTimedOut  = 52000033
)

// Session is one call. Reach it with Call.Peer.
type Session struct {
	// Muted is what the client last said of its uplink.
	Muted bool
	// ClosedPolitely means that the client sent session.close.
	ClosedPolitely bool

	server   *voicelab.Server
	line     *voicelab.Line
	socket   *voicelab.Socket
	hotwords bool
	badKey   bool
	id       string // "" until the session is created
	over     bool

	heardUntil time.Time // when the audio since the last unmute would have ended, had it come in real time
	lastInput  time.Time

	started      map[string]bool // turns and replies whose start has been sent
	calls        map[string]bool // true while unanswered
	cut          map[string]bool
	reply        string
	announcement bool // the next reply, or the open one, is read verbatim
	// needsAudio holds back the reply to a tool result, and withheld is that reply so far.
	needsAudio bool
	withheld   []object
}

// Send writes any value as JSON.
func (s *Session) Send(event any) { s.socket.Send(event) }

// Fail sends an error event and drops the connection. code is a number or a string.
func (s *Session) Fail(code any, message string) {
	s.over = true
	s.Send(object{"type": "error", "error": object{"code": code, "message": message}})
	s.socket.Leave()
}

// Break plays a fault.
func (s *Session) Break(fault voicelab.Fault) {
	if fault == voicelab.OutOfQuota {
		s.Fail(invalidRequest, "quota exceeded for types: tokens_lifetime. "+voicelab.ErrorText)
		return
	}
	s.over = true
	s.socket.Break(fault)
}

func (s *Session) receive(data []byte) {
	if s.ClosedPolitely {
		s.server.Violation("an event came after session.close")
	}
	if s.over {
		return
	}
	var event clientEvent
	err := voicelab.DecodeStrictly(data, &event)
	if err == nil {
		err = s.apply(event)
	}
	if err != nil {
		s.server.Violation("%v", err)
		s.Fail(invalidRequest, err.Error())
	}
}

func (s *Session) apply(event clientEvent) error {
	if (s.id == "") != (event.Type == "session.create") {
		return errors.New("session.create must come first, and once")
	}
	switch event.Type {
	case "session.create":
		return s.create(event.config)
	case "session.update":
		return s.update(event.config)
	case "session.close":
		s.ClosedPolitely, s.over = true, true
		s.Send(object{"type": "session.closed"})
	case "input_audio_buffer.append":
		return s.hear(event.Audio)
	case "input_audio_buffer.commit":
		s.commit()
	case "input_audio_mute.commit", "input_audio_unmute.commit":
		s.Muted, s.lastInput = event.Type == "input_audio_mute.commit", time.Now()
		s.heardUntil = s.lastInput
	case "speech_text_buffer.commit":
		if s.line.Speaking() != "" {
			return errors.New("an announcement abandons the line that the user is speaking")
		}
		s.announcement = true
		s.line.Record.Announcements = append(s.line.Record.Announcements, event.Text)
	case "response.cancel":
		s.line.Record.Cancels++
		s.Send(object{"type": "response.canceled"})
		s.cut[s.reply] = true
	case "conversation.item.create":
		return s.takeResults(event)
	default:
		return errors.New("unknown event name:" + event.Type)
	}
	return nil
}

func (s *Session) create(c config) error {
	if err := c.check(); err != nil {
		return err
	}
	switch {
	case s.badKey:
		s.Fail("45000010", "invalid X-Api-Key. "+voicelab.ErrorText)
	case !s.hotwords && c.summary().Hints != "":
		s.Fail(invalidRequest, "invalid event payload")
	default:
		s.id, s.lastInput = cmp.Or(c.Session.ID, "lab-session"), time.Now()
		s.heardUntil = s.lastInput
		s.Send(object{"type": "session.created", "session": object{"id": s.id}})
		s.line.Ready(c.summary())
		s.watchInput()
	}
	return nil
}

func (s *Session) update(c config) error {
	for id, unanswered := range s.calls {
		if unanswered {
			return errors.New("session.update orphans the call " + id)
		}
	}
	if c.Session.ID != s.id {
		return errors.New("session.update must repeat the session's id")
	}
	added := strings.TrimPrefix(c.Session.Instructions, s.line.Record.Setup.Instructions)
	s.line.Record.Context = append(s.line.Record.Context, added)
	s.Send(object{"type": "session.updated", "session": object{"id": s.id}})
	return c.check()
}

func (s *Session) watchInput() {
	s.line.After(inputTimeout/4, func() {
		switch {
		case s.over:
		case !s.Muted && time.Since(s.lastInput) > inputTimeout:
			s.server.Violation("the audio stopped without a mute event")
			s.Fail(inputTimedOut, "input timeout")
		default:
			s.watchInput()
		}
	})
}

func (s *Session) hear(data []byte) error {
	s.lastInput, s.heardUntil = time.Now(), s.heardUntil.Add(frame)
	pcm, _ := voicelab.Samples(data)
	switch {
	case s.Muted:
		return errors.New("audio came while muted")
	case len(data) != 640:
		return errors.New("audio must come 20 ms at a time")
	case time.Until(s.heardUntil) > maxLead:
		return errors.New("audio came faster than real time")
	}
	s.needsAudio = false
	for _, event := range s.withheld {
		s.Send(event)
	}
	s.withheld = nil
	s.line.Hear(pcm)
	return nil
}

// commit ends a turn only if there is speech in it.
func (s *Session) commit() {
	if s.line.Speaking() != "" {
		s.line.Commit()
	}
	s.line.Discard()
	s.Send(object{"type": "input_audio_buffer.committed"})
}

func (s *Session) takeResults(event clientEvent) error {
	if len(event.Items) == 0 {
		return errors.New("conversation.item.create needs items")
	}
	for _, item := range event.Items {
		if _, issued := s.calls[item.CallID]; !issued || item.Role != "tool" || len(item.Content) != 1 || item.Content[0].Type != "input_text" {
			return errors.New("a result with this shape or id is dropped without a word")
		}
		s.calls[item.CallID] = false
		s.line.Result(item.CallID, item.Content[0].Text)
	}
	s.needsAudio = true
	s.Send(object{"type": "conversation.item.added", "items": []object{{"id": s.line.NewID("item"), "role": "tool"}}})
	return nil
}
