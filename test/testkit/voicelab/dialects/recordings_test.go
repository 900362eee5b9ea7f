package dialects_test

import (
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/geminilab"
	"earshot/test/testkit/voicelab/openailab"
	"earshot/test/testkit/voicelab/recording"
)

const transcription = "conversation.item.input_audio_transcription."

// leftOut are the real fields that our servers do not send: most of a session's settings, padding, and xAI's timings.
var leftOut = regexp.MustCompile(`^session\.\w+\.session\.|\.(obfuscation|rid|ts|latency|start_time|audio_duration_ms)$`)

// kind names a server's message. Gemini's have no type.
func kind(m recording.Value) string {
	if m.Has("type") {
		return strings.TrimSuffix(m.Text("type")+"/"+m.Text("item.type"), "/")
	}
	for _, part := range m.List("serverContent.modelTurn.parts") {
		if part.Has("thought") {
			return "thought"
		}
	}
	for _, name := range strings.Fields("inputTranscription outputTranscription modelTurn generationComplete turnComplete") {
		if m.Has("serverContent." + name) {
			return name
		}
	}
	for _, name := range []string{"setupComplete", "toolCall"} {
		if m.Has(name) {
			return name
		}
	}
	return string(m.JSON())
}

// traffic is the order and the shape of a server's messages.
type traffic struct {
	// The recogniser runs beside the model, so their orders are kept apart. A run of one kind counts once.
	model, recogniser []string
	shape             recording.Shape
}

func (tr *traffic) add(m recording.Value) {
	name := kind(m)
	if name == "rate_limits.updated" { // one recording has it, after responses like the others'
		return
	}
	tr.shape.Add(name, m)
	if strings.HasPrefix(name, transcription) {
		tr.recogniser = slices.Compact(append(tr.recogniser, name))
	} else {
		tr.model = slices.Compact(append(tr.model, name))
	}
}

// rehearsal gives one of our servers a recorded client's messages, and plays the recorded model and recogniser on it.
type rehearsal struct {
	*testing.T
	server *voicelab.Server
	socket *websocket.Conn
	call   *voicelab.Call
	got    traffic
	counts map[string]int // of the kinds received

	reply      *voicelab.Reply
	turn       *voicelab.Turn
	words      string
	beforeTurn []recording.Message // transcripts that came while the user was still speaking
	results    []recording.Message // sent once their response is done
}

func (r *rehearsal) send(message []byte) {
	must.Code(r, r.socket.WriteMessage(websocket.TextMessage, message), "")
}

// receive reads until the server has sent so many of a kind.
func (r *rehearsal) receive(name string, count int) {
	for r.counts[name] < count {
		_ = r.socket.SetReadDeadline(time.Now().Add(voicelab.Patience)) // the read reports a dead connection
		_, data, err := r.socket.ReadMessage()
		if err != nil {
			r.Fatalf("waiting for %s after %q: %v", name, r.got.model, err)
		}
		m := recording.Parse(r, data)
		r.got.add(m)
		r.counts[kind(m)]++
	}
}

// sound stands in for the recorded audio, most of which was cut short.
func (r *rehearsal) sound(pcm []int16) {
	message := map[string]any{"type": "input_audio_buffer.append", "audio": voicelab.Bytes(pcm)}
	if r.server.Dialect.Name == "gemini" {
		message = map[string]any{"realtimeInput": map[string]any{"audio": map[string]any{"mimeType": "audio/pcm;rate=16000", "data": voicelab.Bytes(pcm)}}}
	}
	r.send(recording.Value{Any: message}.JSON())
}

func (r *rehearsal) startSpeech() {
	r.turn, r.words = nil, ""
	r.sound(voicelab.Tone(r.server.Dialect.InputRate, 400*time.Millisecond))
}

func (r *rehearsal) stopSpeech() {
	r.sound(voicelab.Silence(r.server.Dialect.InputRate, time.Second))
	r.turn = r.call.NextTurn()
	for _, m := range r.beforeTurn {
		r.recognise(m)
	}
	r.beforeTurn = nil
}

func (r *rehearsal) recognise(m recording.Message) {
	switch stage := strings.TrimPrefix(m.Text("type"), transcription); {
	case r.turn == nil:
		r.beforeTurn = append(r.beforeTurn, m)
	case stage == "failed":
		r.turn.Fail()
	case stage == "updated":
		r.turn.Interim(m.Text("transcript"))
	case stage == "completed" && m.Text("status") != "in_progress":
		r.turn.Transcribe(m.Text("transcript"))
	case stage != "completed":
		r.words += m.Text("delta") + m.Text("serverContent.inputTranscription.text")
		r.turn.Interim(r.words)
	}
}

func (r *rehearsal) replying() *voicelab.Reply {
	if r.reply == nil {
		r.reply = r.call.Reply()
		r.reply.Usage = protocol.Usage{InputTokens: 2, OutputTokens: 1}
	}
	return r.reply
}

func (r *rehearsal) act(m recording.Message) {
	switch {
	case m.Has("audio"), m.Has("realtimeInput"):
	case m.Has("item.call_id"):
		r.results = append(r.results, m)
	default:
		for _, result := range r.results {
			r.send(result.JSON())
		}
		r.results = nil
		r.send(m.JSON())
	}
	switch {
	case m.Has("setup"), m.Has("session"):
		r.call = r.server.Accept()
		if m.Has("session") {
			openailab.KeepResponsesOpen(r.call)
		}
	case m.Has("clientContent"):
		r.call.Await("the text", func(seen voicelab.Record) bool { return len(seen.Typed) > r.counts["turnComplete"] })
	case m.Has("toolResponse"):
		r.call.Result(m.List("toolResponse.functionResponses")[0].Text("id"))
	}
}

// play makes the move behind a recorded message. Whatever surrounds that move, our server must send by itself.
func (r *rehearsal) play(m recording.Message, nth int) {
	speech := voicelab.Tone(r.server.Dialect.OutputRate, time.Millisecond)
	switch name := kind(m.Value); name {
	case "input_audio_buffer.speech_started":
		r.startSpeech()
	case "input_audio_buffer.speech_stopped":
		r.stopSpeech()
	case "inputTranscription":
		if r.turn == nil {
			r.startSpeech()
			r.stopSpeech()
		}
		r.recognise(m)
	case "response.created":
		r.receive(name, nth)
		r.replying()
	case "thought":
		r.replying()
		r.call.Peer(func(p voicelab.Peer) { p.(*geminilab.Session).Think("Hm.") })
	case "response.output_audio_transcript.delta", "response.output_text.delta", "outputTranscription":
		r.replying().Say(m.Text("delta")+m.Text("serverContent.outputTranscription.text"), nil)
	case "response.output_audio.delta", "modelTurn":
		r.replying().Say("", speech)
	case "response.function_call_arguments.done":
		r.replying().CallTools(providers.ToolCall{ID: m.Text("call_id"), Name: m.Text("name"), Arguments: []byte(m.Text("arguments"))})
	case "toolCall":
		call := m.List("toolCall.functionCalls")[0]
		r.replying().CallTools(providers.ToolCall{ID: call.Text("id"), Name: call.Text("name"), Arguments: call.At("args").JSON()})
	case "response.done", "turnComplete":
		r.replying().Done()
		r.reply = nil
		r.receive(name, nth)
	default:
		if strings.HasPrefix(name, transcription) {
			r.recognise(m)
		}
	}
}

func dial(t *testing.T, name string) *rehearsal {
	dialect := map[string]voicelab.Dialect{"openai": openailab.GA(), "azure": openailab.Azure(), "xai": openailab.XAI(), "gemini": geminilab.Dialect()}[path.Dir(name)]
	if strings.HasSuffix(name, "requires_deployment") {
		dialect = openailab.AzureWithoutRecogniser()
	}
	server := voicelab.Start(t, dialect)
	address := server.Binding.Account.Endpoint + "?model=any"
	if dialect.Name == "gemini" {
		address = server.Binding.Account.Endpoint + "/ws/google.ai.generativelanguage.v1beta.GenerativeService.BidiGenerateContent"
	}
	header := http.Header{"Authorization": {"Bearer " + voicelab.Key}, "Api-Key": {voicelab.Key}, "X-Goog-Api-Key": {voicelab.Key}}
	socket, response, err := websocket.DefaultDialer.Dial(address, header)
	must.Code(t, err, "")
	response.Body.Close()
	t.Cleanup(func() { socket.Close() })
	return &rehearsal{T: t, server: server, socket: socket, got: traffic{shape: recording.Shape{}}, counts: map[string]int{}}
}

func TestOurServersSendWhatTheRealServicesDid(t *testing.T) {
	for _, name := range recording.Sockets(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, want, counts := dial(t, name), traffic{shape: recording.Shape{}}, map[string]int{}
			// A later connection resumes xAI's session, which Earshot never does.
			for _, m := range recording.Connections(t, name)[0] {
				if m.FromClient {
					r.act(m)
					continue
				}
				want.add(m.Value)
				counts[kind(m.Value)]++
				r.play(m, counts[kind(m.Value)])
			}
			must.Equal(t, len(want.model) > 4, true)
			must.Equal(t, r.got.model, want.model)
			must.Equal(t, r.got.recogniser, want.recogniser)
			if invented := r.got.shape.Beyond(want.shape); len(invented) > 0 {
				t.Errorf("the service does not send %q", invented)
			}
			if missing := slices.DeleteFunc(want.shape.Beyond(r.got.shape), leftOut.MatchString); len(missing) > 0 {
				t.Errorf("our server does not send %q", missing)
			}
		})
	}
}
