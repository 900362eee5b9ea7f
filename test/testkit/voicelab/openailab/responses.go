package openailab

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/voicelab"
)

// unclaimedFor is how long a response that the client prompted waits for the test, before it ends empty.
const unclaimedFor = 150 * time.Millisecond

type response struct {
	id        string
	claimed   bool // the test is playing it
	ended     bool
	overtaken bool   // a turn ended while it ran, and is answered once the client cancels it
	spoken    string // the item of its speech
	speaking  bool   // that item is open
	text      string
	length    time.Duration
	output    []object // its finished items
	usage     protocol.Usage
}

func (s *session) createResponse(event struct {
	envelope
	Response struct {
		ToolChoice   string `json:"tool_choice"`
		Instructions string `json:"instructions"`
	} `json:"response"`
}) {
	options, system := event.Response, s.lastSystem
	s.lastSystem = nil
	switch {
	case options.ToolChoice != "" && (s.xai || s.qwen):
		s.refuse("unknown_parameter", "response.tool_choice is not known here")
		return
	case s.active != nil:
		s.complain("conversation_already_has_active_response", "wait until "+s.active.id+" has finished")
		return
	case s.qwen && options.Instructions != "":
		s.line.Record.Announcements = append(s.line.Record.Announcements, options.Instructions)
	case system != nil && (options.ToolChoice == "none" || s.xai):
		s.line.Record.Announcements = append(s.line.Record.Announcements, *system)
	}
	s.requests++
	s.prompt()
}

// prompt begins a response at once, as the service does, unless one is running.
func (s *session) prompt() {
	if s.active != nil {
		s.active.overtaken = s.qwen
		return
	}
	r := s.begin()
	s.line.After(unclaimedFor, func() {
		if !r.claimed && !s.keepsOpen {
			s.end(r, "completed", nil)
		}
	})
}

func (s *session) begin() *response {
	r := &response{id: s.line.NewID("resp")}
	s.active, s.responses[r.id], s.promptDue = r, r, false
	s.emit("response.created", object{"response": s.describeResponse(r, "in_progress", nil)})
	return r
}

func (s *session) describeResponse(r *response, status string, details object) object {
	described := object{
		"id": r.id, "object": "realtime.response", "status": status, "status_details": details, "output": append([]object{}, r.output...), "usage": nil,
	}
	switch {
	case s.xai && details == nil:
		described["status_details"], described["usage"] = "unimplemented", object{}
	case !s.xai && !s.betaNames:
		maps.Copy(described, object{
			"conversation_id": "conv_lab", "max_output_tokens": "inf", "metadata": nil, "output_modalities": []string{s.partKind()},
			"audio": object{"output": object{"format": format{"audio/pcm", outputRate}, "voice": cmp.Or(s.setup.Voice, "alloy")}},
		})
	}
	if r.ended && !s.xai {
		described["usage"] = s.describeUsage(r.usage)
	}
	return described
}

func (s *session) describeUsage(used protocol.Usage) object {
	in, out := object{"text_tokens": used.InputTokens, "audio_tokens": 0}, object{"text_tokens": used.OutputTokens, "audio_tokens": 0}
	described := object{
		"input_tokens": used.InputTokens, "output_tokens": used.OutputTokens, "total_tokens": used.InputTokens + used.OutputTokens,
		"input_token_details": in, "output_token_details": out,
	}
	switch {
	case s.xai:
		in["grok_tokens"], out["grok_tokens"] = 0, 0
		described["output_audio_seconds"], described["billable_audio_seconds"] = used.AudioSeconds, used.AudioSeconds
	case !s.betaNames:
		in["image_tokens"], in["cached_tokens"] = 0, 0
		in["cached_tokens_details"] = object{"text_tokens": 0, "audio_tokens": 0, "image_tokens": 0}
	}
	return described
}

func (s *session) partKind() string {
	if s.writes {
		return "text"
	}
	return "audio"
}

func (s *session) cancel(event struct {
	envelope
	ResponseID string `json:"response_id"`
}) {
	switch {
	case event.ResponseID != "" && (s.xai || s.qwen):
		s.refuse("unknown_parameter", "response_id is not known here")
	case s.active == nil || event.ResponseID != "" && event.ResponseID != s.active.id:
		s.complain("response_cancel_not_active", "no such response is running")
	default:
		s.line.Record.Cancels++
		r := s.active
		s.end(r, "cancelled", object{"type": "cancelled", "reason": "client_cancelled"})
		if r.overtaken {
			s.prompt()
		}
	}
}

func (s *session) PromptDue() bool {
	return s.promptDue && (s.active == nil || !s.active.claimed || s.active.overtaken)
}

func (s *session) BeginReply() string {
	if s.active != nil && s.active.claimed {
		s.end(s.active, "completed", nil)
	}
	if s.active == nil {
		s.begin()
	}
	s.active.claimed = true
	return s.active.id
}

func (s *session) speechItem(r *response, status string, content ...object) object {
	return s.item(r.spoken, "message", object{"role": "assistant", "status": status, "content": append([]object{}, content...)})
}

// words is a reply's text as a part, or as an item's content, of the given type.
func (s *session) words(kind, text string) object {
	if s.writes {
		return object{"type": kind, "text": text}
	}
	return object{"type": kind, "transcript": text}
}

// part is the fields of a content part's event. Azure gives the part under two names.
func (s *session) part(text string) object {
	fields := object{"part": s.words(s.partKind(), text)}
	if s.name == azure.name {
		fields["content"] = fields["part"]
	}
	return fields
}

func (r *response) place() object {
	return object{"response_id": r.id, "item_id": r.spoken, "output_index": 0, "content_index": 0}
}

// outputItem reports an item of a response. xAI leaves the content out here.
func (s *session) outputItem(stage string, r *response, item object) {
	if s.xai {
		item = maps.Clone(item)
		delete(item, "content")
	}
	s.emit("response.output_item."+stage, object{"response_id": r.id, "output_index": len(r.output), "item": item})
}

func (s *session) Say(reply, text string, pcm []int16) {
	r := s.responses[reply]
	if r.spoken == "" {
		r.spoken, r.speaking = s.line.NewID("item"), true
		s.outputItem("added", r, s.speechItem(r, "in_progress"))
		s.itemAdded(s.speechItem(r, "in_progress"))
		s.emit("response.content_part.added", r.place(), s.part(""))
	}
	r.text += text
	if text != "" && s.writes {
		s.emit("response.output_text.delta", r.place(), object{"delta": text})
	} else if text != "" {
		s.emit(s.named("response.output_audio_transcript.delta"), r.place(), object{"delta": text})
	}
	r.length += time.Duration(len(pcm)) * time.Second / outputRate
	size := outputRate / 4
	if s.localAI {
		size = len(pcm) + 1
	}
	for piece := range slices.Chunk(pcm, size) {
		s.emit(s.named("response.output_audio.delta"), r.place(), object{"delta": voicelab.Bytes(piece)})
	}
}

// endSpeech closes a response's spoken item, if it has one open.
func (s *session) endSpeech(r *response, status string) {
	if !r.speaking {
		return
	}
	r.speaking = false
	content, part := s.named("output_audio"), s.part(r.text)
	switch {
	case s.xai:
		content = "audio"
		s.emit("response.output_audio_transcript.done", r.place(), object{"transcript": r.text})
		s.emit("response.content_part.done", r.place())
		s.emit("response.output_audio.done", r.place())
	case s.writes:
		content = "output_text"
		s.emit("response.output_text.done", r.place(), object{"text": r.text})
		s.emit("response.content_part.done", r.place(), part)
	default:
		s.emit(s.named("response.output_audio.done"), r.place())
		s.emit(s.named("response.output_audio_transcript.done"), r.place(), object{"transcript": r.text})
		s.emit("response.content_part.done", r.place(), part)
	}
	s.finishItem(r, s.speechItem(r, status, s.words(content, r.text)))
}

func (s *session) finishItem(r *response, item object) {
	s.itemDone(item)
	s.outputItem("done", r, item)
	r.output = append(r.output, item)
}

func (s *session) CallTools(reply string, calls []providers.ToolCall) {
	r := s.responses[reply]
	s.endSpeech(r, "completed")
	for _, call := range calls {
		s.unanswered[call.ID] = true
		id := s.line.NewID("item")
		item := s.item(id, "function_call", object{"status": "in_progress", "call_id": call.ID, "name": call.Name, "arguments": ""})
		where := object{"response_id": r.id, "item_id": id, "call_id": call.ID}
		index := object{"output_index": len(r.output)}
		deltaIndex, arguments := index, object{"arguments": string(call.Arguments)}
		if s.xai {
			item["role"], deltaIndex = "tool", nil
		}
		if !s.betaNames {
			arguments["name"] = call.Name
		}
		s.outputItem("added", r, item)
		s.itemAdded(item)
		s.emit("response.function_call_arguments.delta", where, deltaIndex, object{"delta": string(call.Arguments)})
		s.emit("response.function_call_arguments.done", where, index, arguments)
		item["status"], item["arguments"] = "completed", string(call.Arguments)
		s.finishItem(r, item)
	}
}

func (s *session) FinishReply(reply string, cancelled bool, usage protocol.Usage) {
	r := s.responses[reply]
	r.usage = usage
	if cancelled {
		s.end(r, "cancelled", object{"type": "cancelled", "reason": "turn_detected"})
	} else {
		s.end(r, "completed", nil)
	}
}

func (s *session) end(r *response, status string, details object) {
	if r.ended {
		return
	}
	r.ended, s.active = true, nil
	s.endSpeech(r, map[bool]string{true: "completed", false: "incomplete"}[status == "completed"])
	done := object{"response": s.describeResponse(r, status, details)}
	if s.xai {
		done["response_id"], done["usage"] = r.id, s.describeUsage(r.usage)
	}
	s.emit("response.done", done)
}
