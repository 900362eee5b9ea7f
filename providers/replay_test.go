package providers_test

import (
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/gemini"
	"earshot/providers/openai"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/recording"
)

// recorded counts what each recording holds, so that a misread file cannot pass as an empty conversation.
var recorded = map[string]struct {
	turns, replies, calls int
	ends                  notices.Code
}{
	"openai/audio_in_server_vad_turn":                                  {turns: 1, replies: 1},
	"openai/input_audio_retention_segments_three_server_vad_turns":     {turns: 3, replies: 3},
	"openai/text_in_audio_out_turn":                                    {replies: 1},
	"openai/tool_call_round":                                           {replies: 1, calls: 1},
	"azure/audio_in_server_vad_transcribes":                            {turns: 1, replies: 1},
	"azure/audio_in_server_vad_transcription_requires_deployment":      {ends: notices.LiveRecogniserRefused},
	"azure/spoken_turn_transcribed_drives_a_tool_and_answers_in_audio": {turns: 1, replies: 1, calls: 1},
	"azure/text_in_audio_out_turn":                                     {replies: 1},
	"azure/tool_call_round":                                            {replies: 1, calls: 1},
	"xai/audio_in_server_vad_turn":                                     {turns: 1, replies: 1},
	"xai/session_resumption_after_drop":                                {replies: 1},
	"xai/text_in_audio_out_turn":                                       {replies: 1},
	"xai/thinking_disabled":                                            {replies: 1},
	"xai/tool_call_round":                                              {replies: 2, calls: 1},
	"gemini/asap_enqueue_waits_for_response_boundary":                  {replies: 2, calls: 1},
	"gemini/audio_in_server_vad_turn":                                  {turns: 1, replies: 1},
	"gemini/text_in_audio_out_turn":                                    {replies: 1},
	"gemini/tool_call_round":                                           {replies: 1, calls: 1},
}

// outcome is what a conversation came to.
type outcome struct {
	Turns, Replies, Calls []string
	Audio                 []byte
	Usage                 protocol.Usage
}

func describeCall(t *testing.T, id, name string, arguments []byte) string {
	return id + " " + name + " " + string(recording.Parse(t, arguments).JSON())
}

// stated reads the outcome off a recording, where it can from the summaries that an adapter does not rely on.
func stated(t *testing.T, messages []recording.Message) (o outcome) {
	var heard, said string // Gemini's have no summaries
	bill := func(input, output, seconds float64) {
		o.Usage.InputTokens, o.Usage.OutputTokens = o.Usage.InputTokens+int(input), o.Usage.OutputTokens+int(output)
		o.Usage.AudioSeconds += seconds
	}
	for _, m := range messages {
		switch m.Text("type") {
		case "conversation.item.input_audio_transcription.completed":
			if m.Text("status") != "in_progress" {
				o.Turns = append(o.Turns, m.Text("transcript"))
			}
		case "response.output_audio.delta":
			o.Audio = append(o.Audio, m.Bytes("delta")...)
		}
		for _, item := range m.List("response.output") {
			if item.Has("call_id") {
				o.Calls = append(o.Calls, describeCall(t, item.Text("call_id"), item.Text("name"), []byte(item.Text("arguments"))))
			}
			for _, part := range item.List("content") {
				o.Replies = append(o.Replies, part.Text("transcript")+part.Text("text"))
			}
		}
		for _, used := range []recording.Value{m.At("usage"), m.At("response.usage")} {
			bill(used.Number("input_tokens"), used.Number("output_tokens"), used.Number("seconds")+used.Number("billable_audio_seconds"))
		}

		heard, said = heard+m.Text("serverContent.inputTranscription.text"), said+m.Text("serverContent.outputTranscription.text")
		for _, part := range m.List("serverContent.modelTurn.parts") {
			o.Audio = append(o.Audio, part.Bytes("inlineData.data")...)
		}
		for _, call := range m.List("toolCall.functionCalls") {
			o.Calls = append(o.Calls, describeCall(t, call.Text("id"), call.Text("name"), call.At("args").JSON()))
		}
		bill(m.Number("usageMetadata.promptTokenCount"), m.Number("usageMetadata.responseTokenCount")+m.Number("usageMetadata.thoughtsTokenCount"), 0)
		if m.Has("serverContent.turnComplete") {
			o.Replies, said = append(o.Replies, said), ""
		}
	}
	if heard != "" {
		o.Turns = append(o.Turns, strings.TrimSpace(heard))
	}
	return o
}

// reported is the outcome as the adapter's events have it so far. A reply counts once it is done.
func reported(c *client) (o outcome) {
	texts := map[string]string{}
	events, _ := c.watch()
	for _, event := range events {
		switch e := event.(type) {
		case providers.Transcript:
			if e.Final {
				o.Turns = append(o.Turns, e.Text+map[bool]string{true: " (unsure)"}[e.Unsure])
			}
		case providers.ReplyText:
			texts[e.Reply] = e.Text
		case providers.ReplyDone:
			if text := texts[e.Reply]; text != "" {
				o.Replies = append(o.Replies, text)
			}
		case providers.ReplyAudio:
			o.Audio = append(o.Audio, voicelab.Bytes(e.PCM)...)
		case providers.ToolCalls:
			for _, call := range e.Calls {
				o.Calls = append(o.Calls, describeCall(c.t, call.ID, call.Name, call.Arguments))
			}
		case providers.Usage:
			o.Usage = e.Total
		}
	}
	return o
}

func speechIn(m recording.Value) []byte {
	return slices.Concat(m.Bytes("audio"), m.Bytes("realtimeInput.audio.data"))
}

// cue names a client's message that the recorded server had waited for, and weighs it. Audio weighs its bytes.
func cue(m recording.Value) (name string, weight int) {
	switch {
	case len(speechIn(m)) > 0:
		return "audio", len(speechIn(m))
	case m.Has("setup"), m.Text("type") == "session.update":
		return "setup", 1
	case m.Has("toolResponse"), m.Has("clientContent.turnComplete"), m.Text("type") == "response.create":
		return "request", 1
	}
	return "", 0
}

// replaying is a server that sends a connection's recorded messages, each once the client has given the cues that came before it.
func replaying(messages []recording.Message, thenClose bool) voicelab.Dialect {
	return voicelab.Dialect{Mount: func(server *voicelab.Server) (http.Handler, voicelab.Binding) {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			socket, given, rest := server.Upgrade(w, r), map[string]int{}, messages
			advance := func() {
				for ; len(rest) > 0; rest = rest[1:] {
					if !rest[0].FromClient {
						socket.SendRaw(rest[0].JSON())
					} else if name, weight := cue(rest[0].Value); given[name] >= weight {
						given[name] -= weight
					} else {
						return
					}
					if len(rest) == 1 && thenClose {
						socket.Close(1011, "")
					}
				}
			}
			advance()
			socket.Serve(func(message []byte) {
				name, weight := cue(recording.Parse(server.T, message))
				given[name] += weight
				advance()
			})
		}), voicelab.Binding{}
	}}
}

// actAsRecorded does through the adapter what the recorded client did.
func actAsRecorded(c *client, messages []recording.Message) {
	for i, m := range messages {
		if !m.FromClient {
			continue
		}
		var typed string
		for _, part := range m.List("item.content") {
			typed += part.Text("text")
		}
		for _, turn := range m.List("clientContent.turns") {
			typed += turn.List("parts")[0].Text("text")
		}
		answered := m.Text("item.call_id")
		for _, response := range m.List("toolResponse.functionResponses") {
			answered = response.Text("id")
		}
		switch pcm, _ := voicelab.Samples(speechIn(m.Value)); {
		case len(pcm) > 0:
			must.Code(c.t, c.conn.SendAudio(pcm), "")
		case typed != "":
			earlier := stated(c.t, messages[:i]).Usage
			c.until("the earlier turn's end", func() bool { return reported(c).Usage == earlier })
			must.Code(c.t, c.conn.SendText(typed), "")
		case answered != "":
			call := await(c, func(e providers.ToolCalls) bool { return e.Calls[0].ID == answered }).Calls[0]
			must.Code(c.t, c.conn.SendResults([]providers.ToolResult{{ID: call.ID, Name: call.Name}}), "")
		}
	}
}

func replay(t *testing.T, name string, messages []recording.Message, closes bool) {
	service := path.Dir(name)
	account := providers.Account{Endpoint: voicelab.Start(t, replaying(messages, closes)).URL, Key: voicelab.Key}
	adapter := constructor(openai.New)
	switch service {
	case "azure":
		account.Endpoint += "/openai/v1/realtime"
	case "xai":
		account.Model = "grok-voice-latest"
	case "gemini":
		adapter = gemini.New
	}
	provider, err := adapter(account)
	must.Code(t, err, "")
	conn, err := provider.Dial(t.Context(), providers.Setup{Mode: protocol.ModeHandsFree})
	must.Code(t, err, "")
	c := newClient(t, conn, protocol.ModeHandsFree)
	actAsRecorded(c, messages)

	holds := recorded[name]
	if holds.ends != "" {
		failure := await[providers.Closed](c, nil).Err
		must.Code(t, failure, holds.ends)
		must.Contain(t, failure.Error(), "gpt-transcribe")
		must.Equal(t, reported(c).Turns, []string{" (unsure)"})
		return
	}
	want := stated(t, messages)
	must.Equal(t, []int{len(want.Turns), len(want.Replies), len(want.Calls)}, []int{holds.turns, holds.replies, holds.calls})
	must.Equal(t, want.Usage.OutputTokens > 0 || service == "xai", true)
	c.until("the end of the conversation", func() bool {
		got := reported(c)
		return len(got.Turns) >= holds.turns && len(got.Replies) >= holds.replies && got.Usage.OutputTokens >= want.Usage.OutputTokens
	})
	must.Equal(t, reported(c), want)
	must.Equal(t, len(all[providers.SpeechStarted](c)), holds.turns)
	must.Equal(t, len(all[providers.Interrupted](c)), 0)
	if closes {
		must.Code(t, await[providers.Closed](c, nil).Err, notices.LiveNetwork)
	}
}

func TestTheAdaptersFollowTheRealServicesRecordings(t *testing.T) {
	must.Equal(t, recording.Sockets(t), slices.Sorted(maps.Keys(recorded)))
	together(t, func(run func(string, func(*testing.T))) {
		for name := range recorded {
			connections := recording.Connections(t, name)
			for i, messages := range connections {
				run(name, func(t *testing.T) { replay(t, name, messages, i < len(connections)-1) })
			}
		}
	})
}
