package geminilab

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"earshot/test/testkit/voicelab"
)

// setupTime is long enough to catch a client that does not wait for setupComplete.
const setupTime = 10 * time.Millisecond

// Session is one call, over all its connections. Reach it with Call.Peer.
type Session struct {
	// Connections counts the setups that have been completed.
	Connections int
	// CutOff counts the replies that were cut off, by anything.
	CutOff int
	// ResumedWith is the handle in the latest setup.
	ResumedWith string

	service   *service
	line      *voicelab.Line
	socket    *voicelab.Socket
	setup     *setup
	ready     bool
	activity  bool
	spoken    bool // the open activity has audio, or has no text
	resumable bool // a handle has been given out
	leaving   bool // the server has ended this connection, or said that it will
	handles   []string
	said      map[string]string // by turn
	generation
}

// OfferHandle sends a handle that resumes this session. An unfinished turn is not part of what it saves.
func (s *Session) OfferHandle() string {
	handle := fmt.Sprintf("%s-%p", s.line.NewID("handle"), s)
	s.service.handles.Store(handle, s)
	s.handles, s.resumable = append(s.handles, handle), true
	s.Send(object{"sessionResumptionUpdate": object{"newHandle": handle, "resumable": true}})
	return handle
}

// ExpireHandles has the handles given out so far refused.
func (s *Session) ExpireHandles() {
	for _, handle := range s.handles {
		s.service.handles.Delete(handle)
	}
	s.resumable = false
}

// GoAway warns that the connection will end.
func (s *Session) GoAway() {
	s.leaving = true
	s.Send(object{"goAway": object{"timeLeft": "50s"}})
}

// Close ends the connection with a close frame.
func (s *Session) Close(code int, reason string) {
	s.leaving = true
	s.socket.Close(code, reason)
}

// Send writes any value as JSON.
func (s *Session) Send(message any) { s.socket.Send(message) }

// Break plays a fault.
func (s *Session) Break(fault voicelab.Fault) {
	switch fault {
	case voicelab.OutOfQuota:
		s.Close(internalError, "You exceeded your current quota. "+voicelab.ErrorText)
	case voicelab.Expired:
		s.GoAway()
		s.Close(internalError, "Deadline expired before operation could complete. "+voicelab.ErrorText)
	default:
		s.leaving = true
		s.socket.Break(fault)
	}
}

func (s *Session) connect(socket *voicelab.Socket, config *setup) {
	s.socket, s.setup, s.ready, s.activity, s.leaving = socket, config, false, false, false
	// A resumed session still waits for the answers to its calls.
	s.said, s.generation = map[string]string{}, generation{calls: s.calls, unanswered: s.unanswered}
	if config.Resumption != nil {
		s.ResumedWith = config.Resumption.Handle
	}
	s.line.Discard()
	s.line.After(setupTime, func() {
		if s.socket == socket {
			s.ready = true
			s.Connections++
			s.Send(object{"setupComplete": object{}})
			s.line.Ready(config.summary())
		}
	})
}

func (s *Session) disconnected(socket *voicelab.Socket) {
	if s.socket == socket && (!s.leaving || !s.resumable) {
		s.line.Record.Ended = true
	}
}

func (s *Session) receive(from *voicelab.Socket, data []byte) {
	if from != s.socket {
		return
	}
	if err := s.apply(data); err != nil {
		s.service.server.Violation("%v", err)
		from.Close(invalidArgument, "Request contains an invalid argument.")
	}
}

func (s *Session) apply(data []byte) error {
	var message clientMessage
	if err := voicelab.DecodeStrictly(data, &message); err != nil {
		return err
	}
	switch {
	case !s.ready:
		return errors.New("a message came before setupComplete")
	case message.kinds() != 1 || message.Setup != nil:
		return errors.New("a message must be one of realtimeInput, clientContent and toolResponse")
	case message.RealtimeInput != nil:
		return s.input(message.RealtimeInput)
	case message.ClientContent != nil:
		if models[s.setup.Model].noClientContent {
			return errors.New("the model takes no clientContent in mid-call")
		}
		for _, turn := range message.ClientContent.Turns {
			if turn.Role != "user" && turn.Role != "model" {
				return fmt.Errorf("there is no role %q", turn.Role)
			}
			s.read(turn.text(), message.ClientContent.TurnComplete)
		}
		return nil
	}
	for _, response := range message.ToolResponse.FunctionResponses {
		if name, issued := s.calls[response.ID]; !issued || name != response.Name {
			return fmt.Errorf("this connection has no call %s to %s", response.ID, response.Name)
		}
		var body struct{ Context string }
		if !strings.HasPrefix(string(response.Response), "{") || json.Unmarshal(response.Response, &body) != nil {
			return errors.New("a response must be an object")
		}
		if body.Context != "" {
			s.line.Record.Context = append(s.line.Record.Context, body.Context)
		}
		s.answered(response.ID)
		s.line.Result(response.ID, string(response.Response))
	}
	return nil
}

func (s *Session) input(in *realtimeInput) error {
	manual := s.setup.manual()
	switch {
	case in.ActivityStart != nil || in.ActivityEnd != nil:
		if !manual {
			return errors.New("activity signals need automatic detection disabled")
		}
		if s.activity == (in.ActivityStart != nil) {
			return errors.New("activityStart and activityEnd must alternate")
		}
		s.activity = !s.activity
		if s.activity {
			s.spoken = true
			s.line.Discard()
			s.bargeIn()
		} else if s.spoken {
			s.line.Commit()
		}
	case in.AudioStreamEnd:
		if manual {
			return errors.New("audioStreamEnd needs automatic detection")
		}
		if s.line.Speaking() != "" {
			s.line.Commit()
		}
	case manual && !s.activity:
		return errors.New("input came outside an activity")
	case in.Audio != nil:
		pcm, whole := voicelab.Samples(in.Audio.Data)
		if !whole || in.Audio.MimeType != "audio/pcm;rate=16000" {
			return errors.New("audio must be whole samples of audio/pcm;rate=16000")
		}
		s.spoken = true
		s.line.Hear(pcm)
	case in.Text != "":
		s.spoken = false
		s.read(in.Text, true)
	default:
		return errors.New("realtimeInput is empty")
	}
	return nil
}

// read files a text. The protocol has no kinds of text, so the labels that Earshot writes tell them apart.
func (s *Session) read(text string, answer bool) {
	s.bargeIn()
	record := &s.line.Record
	if !answer || strings.HasPrefix(text, "[Context") {
		context, rest, _ := strings.Cut(text, "[End of context]\n")
		record.Context, text = append(record.Context, context), rest
	}
	if strings.HasPrefix(text, "[Announcement") {
		record.Announcements = append(record.Announcements, text)
	} else if text != "" {
		record.Typed = append(record.Typed, text)
	}
}
