package openailab

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"time"

	"earshot/test/testkit/voicelab"
)

// object is a message under construction. The server shares no types with the adapter that it checks.
type object = map[string]any

// transport carries a session's events. *voicelab.Socket is one.
type transport interface {
	Send(value any)
	Close(code int, reason string)
	Break(fault voicelab.Fault)
}

// session is one call. It is the call's voicelab.Peer, and runs under the line's lock.
type session struct {
	flavour
	server    *voicelab.Server
	line      *voicelab.Line
	transport transport

	setup       voicelab.Setup
	configured  bool
	transcribes bool
	transcriber string
	writes      bool // its replies are text
	keepsOpen   bool
	closed      bool
	eventID     string // of the client's message in hand

	heard      map[string]*turnState
	noticed    string // the item of the speech that xAI has reported, until that is committed
	lastItem   any    // the id of the conversation's last item, or nil
	responses  map[string]*response
	active     *response
	unanswered map[string]bool // tool calls
	lastSystem *string         // a system item with no message after it
	promptDue  bool
	requests   int // response.create messages accepted
}

func newSession(server *voicelab.Server, f flavour, transport transport) *session {
	s := &session{
		flavour: f, server: server, transport: transport, setup: voicelab.Setup{DetectTurns: true}, transcribes: f.localAI,
		heard: map[string]*turnState{}, responses: map[string]*response{}, unanswered: map[string]bool{},
	}
	s.line = server.Open(s)
	return s
}

// Requests counts the response.create messages that a call's server has accepted.
func Requests(call *voicelab.Call) (n int) {
	call.Peer(func(peer voicelab.Peer) { n = peer.(*session).requests })
	return n
}

// KeepResponsesOpen has each response of a call wait for the test, however long that takes.
func KeepResponsesOpen(call *voicelab.Call) {
	call.Peer(func(peer voicelab.Peer) { peer.(*session).keepsOpen = true })
}

// Send puts one event on a call's wire, as it is.
func Send(call *voicelab.Call, event string) {
	call.Peer(func(peer voicelab.Peer) { peer.(*session).transport.Send(json.RawMessage(event)) })
}

func (s *session) emit(kind string, fields ...object) {
	event := object{"type": kind, "event_id": s.line.NewID("event")}
	if s.xai && kind != "session.created" {
		event["previous_item_id"] = nil
	}
	for _, more := range fields {
		maps.Copy(event, more)
	}
	s.transport.Send(event)
}

// complain sends an error that a correct client can meet.
func (s *session) complain(code, message string) {
	s.emit("error", object{"error": object{"type": "invalid_request_error", "code": code, "message": message, "param": nil, "event_id": s.eventID}})
}

// refuse sends an error that only a faulty client meets.
func (s *session) refuse(code, format string, args ...any) {
	s.server.Violation(format, args...)
	s.complain(code, fmt.Sprintf(format, args...))
}

func (s *session) hangUp(code string, closeCode int) {
	s.complain(code, voicelab.ErrorText)
	s.transport.Close(closeCode, "invalid_request_error."+code)
	s.closed = true
}

func (s *session) describe() object {
	if s.betaNames {
		return object{"session": object{"id": "sess_lab", "model": s.setup.Model, "input_audio_transcription": nil}}
	}
	if s.xai {
		return object{"session": object{"model": s.setup.Model, "instructions": s.setup.Instructions}}
	}
	input := object{"transcription": nil}
	if s.localAI {
		input["transcription"] = object{"model": "whisper-large-turbo"}
	}
	return object{"session": object{"type": "realtime", "model": s.setup.Model, "instructions": s.setup.Instructions, "audio": object{"input": input}}}
}

func (s *session) greet() {
	s.emit("session.created", s.describe())
	if s.xai {
		s.emit("conversation.created", object{"conversation": object{"id": "conv_lab", "object": "realtime.conversation"}})
		s.emit("ping", object{"timestamp": 1})
	}
}

// item adds the fields that every item has on this server.
func (s *session) item(id, kind string, fields object) object {
	item := object{"id": id, "type": kind}
	if s.betaNames || s.xai {
		item["object"] = "realtime.item"
	}
	maps.Copy(item, fields)
	return item
}

func (s *session) itemAdded(item object) {
	s.emit(s.named("conversation.item.added"), object{"item": item, "previous_item_id": s.lastItem})
	s.lastItem = item["id"]
}

func (s *session) itemDone(item object) {
	if !s.betaNames && !s.xai {
		s.emit("conversation.item.done", object{"item": item, "previous_item_id": nil})
	}
}

type envelope struct {
	Type    string `json:"type"`
	EventID string `json:"event_id"`
}

// handle decodes a message strictly, and runs do on it.
func handle[T any](s *session, message []byte, do func(T)) {
	var event T
	if err := voicelab.DecodeStrictly(message, &event); err != nil {
		s.refuse("unknown_parameter", "%v in %.200s", err, message)
		return
	}
	do(event)
}

func (s *session) receive(message []byte) {
	var head envelope
	if err := json.Unmarshal(message, &head); err != nil {
		s.refuse("invalid_json", "%v", err)
		return
	}
	s.eventID = head.EventID
	defer func() { s.eventID = "" }()
	if head.Type != "input_audio_buffer.append" && head.Type != "response.create" {
		s.lastSystem = nil
	}
	switch {
	case s.closed:
	case head.Type == "session.update":
		handle(s, message, s.update)
	case !s.configured:
		s.refuse("invalid_event", "%s came before session.update", head.Type)
	case head.Type == "input_audio_buffer.append":
		handle(s, message, s.appendAudio)
	case head.Type == "input_audio_buffer.commit":
		handle(s, message, s.commit)
	case head.Type == "input_audio_buffer.clear":
		handle(s, message, s.clear)
	case head.Type == "conversation.item.create":
		handle(s, message, s.createItem)
	case head.Type == "conversation.item.truncate" && !s.qwen:
		handle(s, message, s.truncate)
	case head.Type == "response.create":
		handle(s, message, s.createResponse)
	case head.Type == "response.cancel":
		handle(s, message, s.cancel)
	default:
		s.refuse("invalid_event", "unknown event %q", head.Type)
	}
}

func (s *session) update(event struct {
	envelope
	Session json.RawMessage `json:"session"`
}) {
	switch err := s.configure(s, event.Session); {
	case errors.Is(err, errUnknownVoice):
		s.complain("invalid_value", voicelab.ErrorText)
	case err != nil:
		s.refuse("invalid_value", "session.update: %v", err)
	default:
		s.configured = true
		s.emit("session.updated", s.describe())
		s.line.Ready(s.setup)
	}
}

func (s *session) createItem(event struct {
	envelope
	Item struct {
		Type    string `json:"type"`
		Role    string `json:"role"`
		Content []struct {
			Type string `json:"type"`
			Text string `json:"text"`
		} `json:"content"`
		CallID string `json:"call_id"`
		Output string `json:"output"`
	} `json:"item"`
}) {
	item, record := event.Item, &s.line.Record
	added := s.item(s.line.NewID("item"), item.Type, nil)
	switch {
	case item.Type == "function_call_output" && item.Role == "" && item.Content == nil:
		if !s.unanswered[item.CallID] {
			s.refuse("invalid_tool_call_id", "no open tool call has the id %q", item.CallID)
			return
		}
		delete(s.unanswered, item.CallID)
		s.line.Result(item.CallID, item.Output)
		added["call_id"], added["output"] = item.CallID, item.Output
	case s.qwen || item.Type != "message" || len(item.Content) != 1 || item.Content[0].Type != "input_text" || item.Role != "user" && item.Role != "system":
		s.refuse("invalid_value", "unsupported item %+v", item)
		return
	case item.Role == "user":
		record.Typed = append(record.Typed, item.Content[0].Text)
		added["content"] = item.Content
	default:
		s.lastSystem = &item.Content[0].Text
		record.Context = append(record.Context, *s.lastSystem)
		added["content"] = item.Content
	}
	s.promptDue = s.promptDue || item.Role != "system"
	if item.Role != "" || s.xai {
		added["status"], added["role"] = "completed", cmp.Or(item.Role, "tool")
	}
	s.itemAdded(added)
	s.itemDone(added)
}

func (s *session) truncate(event struct {
	envelope
	ItemID       string `json:"item_id"`
	ContentIndex *int   `json:"content_index"`
	AudioEndMS   *int64 `json:"audio_end_ms"`
}) {
	for _, r := range s.responses {
		if r.spoken != event.ItemID || event.ContentIndex == nil || *event.ContentIndex != 0 || event.AudioEndMS == nil {
			continue
		}
		played := time.Duration(*event.AudioEndMS) * time.Millisecond
		if played >= 0 && played <= r.length {
			r.length = played
			s.line.Record.Truncations = append(s.line.Record.Truncations, voicelab.Truncation{Reply: r.id, Played: played})
			s.emit("conversation.item.truncated", object{"item_id": r.spoken, "content_index": 0, "audio_end_ms": *event.AudioEndMS})
			return
		}
	}
	s.refuse("invalid_value", "a truncation of %q names no audio that the item has", event.ItemID)
}

var betaNames = map[string]string{
	"conversation.item.added":                "conversation.item.created",
	"response.output_audio.delta":            "response.audio.delta",
	"response.output_audio.done":             "response.audio.done",
	"response.output_audio_transcript.delta": "response.audio_transcript.delta",
	"response.output_audio_transcript.done":  "response.audio_transcript.done",
	"output_audio":                           "audio",
}

// named translates a GA name for the flavour.
func (s *session) named(name string) string {
	if s.betaNames {
		return betaNames[name]
	}
	return name
}

func (s *session) Break(fault voicelab.Fault) {
	switch fault {
	case voicelab.OutOfQuota:
		// It hides in a response, with no error event.
		r := s.responses[s.BeginReply()]
		s.end(r, "failed", object{"type": "failed", "error": object{"type": "insufficient_quota", "code": "insufficient_quota", "message": voicelab.ErrorText}})
	case voicelab.Expired:
		s.hangUp(map[bool]string{false: "session_expired", true: "max_duration"}[s.xai], 1001)
	default:
		s.transport.Break(fault)
	}
}
