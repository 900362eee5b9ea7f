package sdkcheck

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"google.golang.org/genai"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/gemini"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/geminilab"
)

const (
	geminiModel    = "gemini-3.8-live"
	geminiThinking = "gemini-3.8-live-extended-thinking"
	geminiLegacy   = "gemini-3.1-flash-live-preview"
)

var geminiWords = voicelab.Tone(16000, 400*time.Millisecond)

func geminiSetup(mode protocol.CallMode) providers.Setup {
	return providers.Setup{Mode: mode, Instructions: "Be brief.", Language: "en", Vocabulary: []string{"bbolt"}, Tools: []providers.Tool{
		{Name: "submit", Description: "Send."},
		{Name: "answer", Description: "Pick.", Parameters: &providers.Schema{Type: "object", Required: []string{"labels"}, Properties: map[string]*providers.Schema{
			"labels": {Type: "array", Description: "Which.", Items: &providers.Schema{Type: "string"}},
		}}},
	}}
}

// geminiConfig says the same as geminiSetup, in the SDK's terms.
func geminiConfig(model string, mode protocol.CallMode) *genai.LiveConnectConfig {
	behavior := map[string]genai.Behavior{geminiModel: genai.BehaviorBlocking, geminiThinking: genai.BehaviorNonBlocking}[model]
	config := &genai.LiveConnectConfig{
		ResponseModalities: []genai.Modality{genai.ModalityAudio},
		SpeechConfig:       &genai.SpeechConfig{VoiceConfig: &genai.VoiceConfig{PrebuiltVoiceConfig: &genai.PrebuiltVoiceConfig{VoiceName: "Puck"}}},
		SystemInstruction:  &genai.Content{Parts: []*genai.Part{{Text: "Be brief."}}},
		Tools: []*genai.Tool{{FunctionDeclarations: []*genai.FunctionDeclaration{
			{Name: "submit", Description: "Send.", Behavior: behavior},
			{Name: "answer", Description: "Pick.", Behavior: behavior, Parameters: &genai.Schema{Type: genai.TypeObject, Required: []string{"labels"}, Properties: map[string]*genai.Schema{
				"labels": {Type: genai.TypeArray, Description: "Which.", Items: &genai.Schema{Type: genai.TypeString}},
			}}},
		}}},
		InputAudioTranscription:  &genai.AudioTranscriptionConfig{LanguageCodes: []string{"en"}, CustomVocabulary: []string{"bbolt"}},
		OutputAudioTranscription: &genai.AudioTranscriptionConfig{},
		SessionResumption:        &genai.SessionResumptionConfig{},
		ContextWindowCompression: &genai.ContextWindowCompressionConfig{SlidingWindow: &genai.SlidingWindow{}},
	}
	if model == geminiThinking {
		config.ThinkingConfig = &genai.ThinkingConfig{ThinkingLevel: genai.ThinkingLevelLow}
	}
	if mode == protocol.ModeHold {
		config.RealtimeInputConfig = &genai.RealtimeInputConfig{AutomaticActivityDetection: &genai.AutomaticActivityDetection{Disabled: true}}
	}
	return config
}

func connectGenAI(t *testing.T, url, model string, config *genai.LiveConnectConfig) *genai.Session {
	t.Helper()
	client, err := genai.NewClient(t.Context(), &genai.ClientConfig{
		Backend: genai.BackendGeminiAPI, APIKey: voicelab.Key, HTTPOptions: genai.HTTPOptions{BaseURL: url, APIVersion: "v1beta"},
	})
	must.Code(t, err, "")
	session, err := client.Live.Connect(t.Context(), model, config)
	must.Code(t, err, "")
	stuck := time.AfterFunc(voicelab.Patience, func() { session.Close() })
	t.Cleanup(func() {
		stuck.Stop()
		session.Close()
	})
	return session
}

func dialGemini(t *testing.T, url, model string, mode protocol.CallMode) providers.Conn {
	t.Helper()
	provider, err := gemini.New(providers.Account{Endpoint: url, Key: voicelab.Key, Model: model})
	must.Code(t, err, "")
	conn, err := provider.Dial(t.Context(), geminiSetup(mode))
	must.Code(t, err, "")
	t.Cleanup(func() { conn.Close() })
	return conn
}

func expectSameGeminiJSON(t *testing.T, ours, sdks []byte) {
	t.Helper()
	var a, b any
	must.Code(t, errors.Join(json.Unmarshal(ours, &a), json.Unmarshal(sdks, &b)), "")
	if !reflect.DeepEqual(a, b) {
		t.Errorf("we write\n%.900s\nand the SDK writes\n%.900s", ours, sdks)
	}
}

// throughGenAI passes a message through the SDK's type, which loses any field that is unknown, misspelt or misplaced.
func throughGenAI[T any](t *testing.T, message []byte) (decoded T) {
	t.Helper()
	must.Code(t, json.Unmarshal(message, &decoded), "")
	again, err := json.Marshal(&decoded)
	must.Code(t, err, "")
	expectSameGeminiJSON(t, message, again)
	return decoded
}

// The SDK is made to say each thing that the adapter said, and must put the same JSON on the wire.
func TestGeminiAdapterWritesWhatTheSDKWrites(t *testing.T) {
	for _, model := range []string{geminiModel, geminiThinking, geminiLegacy} {
		for _, mode := range []protocol.CallMode{protocol.ModeHold, protocol.ModeHandsFree} {
			t.Run(model+"/"+string(mode), func(t *testing.T) {
				ours := converseWithGemini(t, model, mode)
				server := voicelab.Start(t, geminilab.Dialect())
				tap := newTap(t, server.Binding.Account.Endpoint)
				session := connectGenAI(t, tap.url, model, geminiConfig(model, mode))
				call := server.Accept()
				call.Reply().CallTools(providers.ToolCall{ID: "a", Name: "submit", Arguments: []byte("{}")})
				for _, message := range ours[1:] {
					must.Code(t, sayWithGenAI(t, session, message), "")
				}
				call.Await("the last text", func(seen voicelab.Record) bool { return len(seen.Typed) > 0 })
				must.Code(t, session.SendToolResponse(genai.LiveToolResponseInput{FunctionResponses: []*genai.FunctionResponse{
					{ID: "a", Name: "submit", Response: map[string]any{"last": true}},
				}}), "")
				call.Await("everything", func(seen voicelab.Record) bool { return len(seen.Results) == 2 })
				sdks, _ := tap.messages()
				must.Equal(t, len(sdks), len(ours)+1)
				for i := range ours {
					expectSameGeminiJSON(t, ours[i], sdks[i])
				}
			})
		}
	}
}

// converseWithGemini has the adapter send every kind of message that it has.
func converseWithGemini(t *testing.T, model string, mode protocol.CallMode) [][]byte {
	server := voicelab.Start(t, geminilab.Dialect())
	tap := newTap(t, server.Binding.Account.Endpoint)
	conn := dialGemini(t, tap.url, model, mode)
	call := server.Accept()
	must.Code(t, conn.Inform("The draft is empty."), "")
	if mode == protocol.ModeHold {
		must.Code(t, errors.Join(conn.BeginHold("hold"), conn.SendAudio(geminiWords), conn.EndHold()), "")
	} else {
		must.Code(t, errors.Join(conn.SendAudio(geminiWords), conn.SetMuted(true)), "")
	}
	call.NextTurn()
	call.Reply().CallTools(providers.ToolCall{ID: "a", Name: "submit", Arguments: []byte("{}")})
	for event := range conn.Events() {
		if _, called := event.(providers.ToolCalls); called {
			break
		}
	}
	result := providers.ToolResult{ID: "a", Name: "submit", Output: providers.Outcome{OK: true, Status: "SENT", Revision: new(uint64(2))}}
	must.Code(t, errors.Join(conn.SendResults([]providers.ToolResult{result}), conn.SendText("thanks")), "")
	call.Await("the text", func(seen voicelab.Record) bool { return len(seen.Typed) > 0 })
	conn.Close()
	call.AwaitEnd()
	ours, _ := tap.messages()
	return ours
}

func sayWithGenAI(t *testing.T, session *genai.Session, data []byte) error {
	// LiveClientMessage's own realtimeInput lacks the audio field.
	message := throughGenAI[struct {
		Input    *genai.LiveRealtimeInput      `json:"realtimeInput,omitempty"`
		Content  *genai.LiveClientContent      `json:"clientContent,omitempty"`
		Response *genai.LiveClientToolResponse `json:"toolResponse,omitempty"`
	}](t, data)
	switch {
	case message.Input != nil:
		return session.SendRealtimeInput(*message.Input)
	case message.Content != nil:
		return session.SendClientContent(genai.LiveClientContentInput{Turns: message.Content.Turns, TurnComplete: &message.Content.TurnComplete})
	default:
		return session.SendToolResponse(genai.LiveToolResponseInput{FunctionResponses: message.Response.FunctionResponses})
	}
}

func TestGeminiServerSpeaksWhatTheSDKReads(t *testing.T) {
	server := voicelab.Start(t, geminilab.Dialect())
	tap := newTap(t, server.Binding.Account.Endpoint)
	config := geminiConfig(geminiThinking, protocol.ModeHold)
	session := connectGenAI(t, tap.url, geminiThinking, config)
	call := server.Accept()
	start := genai.LiveRealtimeInput{ActivityStart: &genai.ActivityStart{}}
	must.Code(t, errors.Join(
		session.SendRealtimeInput(start),
		session.SendRealtimeInput(genai.LiveRealtimeInput{Audio: &genai.Blob{MIMEType: "audio/pcm;rate=16000", Data: voicelab.Bytes(geminiWords)}}),
		session.SendRealtimeInput(genai.LiveRealtimeInput{ActivityEnd: &genai.ActivityEnd{}}),
	), "")
	turn := call.NextTurn()
	must.Equal(t, slices.Equal(turn.Audio, geminiWords), true)
	turn.Transcribe("send")
	speech := voicelab.Tone(24000, 20*time.Millisecond)
	reply := call.Reply()
	reply.Say("Yes.", speech)
	reply.Usage = protocol.Usage{InputTokens: 5, OutputTokens: 2}
	reply.Done()
	cancelled := call.Reply()
	id := cancelled.CallTool("answer", `{"labels":["A"]}`)
	cancelled.Cancel()
	call.Peer(func(p voicelab.Peer) {
		p.(*geminilab.Session).OfferHandle()
		p.(*geminilab.Session).GoAway()
	})

	// Each field is kept from the last message that had it.
	var got genai.LiveServerMessage
	for got.GoAway == nil {
		message, err := session.Receive()
		must.Code(t, err, "")
		again, err := json.Marshal(message)
		must.Code(t, errors.Join(err, json.Unmarshal(again, &got)), "")
	}
	content := got.ServerContent
	must.Equal(t, content.InputTranscription.Text+"/"+content.OutputTranscription.Text, "send/Yes.")
	must.Equal(t, content.ModelTurn.Parts[0].InlineData.Data, voicelab.Bytes(speech))
	must.Equal(t, content.GenerationComplete && content.Interrupted && content.TurnComplete, true)
	must.Equal(t, content.InteractionStatus, genai.InteractionStatusIdle)
	must.Equal(t, *got.ToolCall.FunctionCalls[0], genai.FunctionCall{ID: id, Name: "answer", Args: map[string]any{"labels": []any{"A"}}})
	must.Equal(t, got.ToolCallCancellation.IDs, []string{id})
	must.Equal(t, got.UsageMetadata.TotalTokenCount, 7)
	must.Equal(t, got.GoAway.TimeLeft, 50*time.Second)
	_, said := tap.messages()
	for _, message := range said {
		throughGenAI[genai.LiveServerMessage](t, message)
	}

	config.SessionResumption.Handle = got.SessionResumptionUpdate.NewHandle
	connectGenAI(t, tap.url, geminiThinking, config)
	call.Peer(func(p voicelab.Peer) { must.Equal(t, p.(*geminilab.Session).Connections, 2) })
}
