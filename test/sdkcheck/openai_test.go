package sdkcheck

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/packages/respjson"
	"github.com/openai/openai-go/v3/realtime"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/openai"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openailab"
)

const setupSDKs = "../../scripts/setup-sdks"

var openAIWords = voicelab.Tone(24000, 400*time.Millisecond)

// openAITraffic holds one call of each mode, in which the adapter and the server say everything that they can.
func openAITraffic(t *testing.T, dialect voicelab.Dialect) (client, server [][]byte) {
	lab := voicelab.Start(t, dialect)
	tapped := newTap(t, "ws"+strings.TrimPrefix(lab.URL, "http"))
	account := lab.Binding.Account
	account.Endpoint, account.Model = tapped.url, "gpt-realtime"
	provider, err := openai.New(account)
	must.Code(t, err, "")
	for _, mode := range []protocol.CallMode{protocol.ModeHold, protocol.ModeHandsFree} {
		conn, err := provider.Dial(t.Context(), providers.Setup{
			Mode: mode, Instructions: "Keep the draft.", Language: "zh-Hans", Vocabulary: []string{"bbolt"},
			Tools: []providers.Tool{
				{Name: "submit", Description: "Send it."},
				{Name: "update", Description: "Replace it.", Parameters: &providers.Schema{Type: "object", Properties: map[string]*providers.Schema{"draft": {Type: "string"}}}},
			},
		})
		must.Code(t, err, "")
		converseWithOpenAI(t, conn, lab.Accept(), mode)
	}
	client, server = tapped.messages()
	// Neither SDK declares the message of a failed response. Ours has one, to show that it never reaches the screen.
	for i, message := range server {
		if bytes.Contains(message, []byte(`"status":"failed"`)) {
			server[i] = bytes.Replace(message, fmt.Appendf(nil, `"message":%q,`, voicelab.ErrorText), nil, 1)
		}
	}
	for _, kind := range strings.Fields(`session.update input_audio_buffer.append input_audio_buffer.commit input_audio_buffer.clear
		conversation.item.create conversation.item.truncate response.create response.cancel`) {
		must.Contain(t, string(bytes.Join(client, nil)), fmt.Sprintf(`"type":%q`, kind))
	}
	return client, server
}

func converseWithOpenAI(t *testing.T, conn providers.Conn, call *voicelab.Call, mode protocol.CallMode) {
	defer conn.Close()
	ok := func(errs ...error) {
		t.Helper()
		for _, err := range errs {
			must.Code(t, err, "")
		}
	}
	say := func(id string) *voicelab.Turn {
		if mode == protocol.ModeHold {
			ok(conn.BeginHold(id+"-tap"), conn.EndHold(), conn.BeginHold(id), conn.SendAudio(openAIWords), conn.EndHold())
		} else {
			ok(conn.SendAudio(slices.Concat(openAIWords, voicelab.Silence(24000, time.Second))))
		}
		return call.NextTurn()
	}
	ok(conn.Inform("The draft is empty."))
	say("first").Fail()
	turn := say("second")
	turn.Interim("fix")
	turn.Transcribe("fix it")
	id := call.CallTool("update", `{"draft":"Fix it."}`)
	nextEvent[providers.ToolCalls](t, conn)
	ok(conn.SendResults([]providers.ToolResult{{ID: id, Name: "update"}}))
	call.Result(id)
	call.Reply().Say("Drafted.", openAIWords)
	ok(conn.Interrupt(providers.Heard{Item: nextEvent[providers.ReplyAudio](t, conn).Item}), conn.Announce("Done."))
	call.Await("the announcement", func(seen voicelab.Record) bool { return len(seen.Announcements) > 0 })
	call.Speak("Done.", openAIWords)
	ok(conn.SendText("thanks"))
	call.Await("the typed turn", func(seen voicelab.Record) bool { return len(seen.Typed) > 0 })
	call.Break(map[protocol.CallMode]voicelab.Fault{protocol.ModeHold: voicelab.OutOfQuota, protocol.ModeHandsFree: voicelab.Expired}[mode])
	nextEvent[providers.Closed](t, conn)
}

func nextEvent[E providers.Event](t *testing.T, conn providers.Conn) E {
	t.Helper()
	defer time.AfterFunc(voicelab.Patience, func() { conn.Close() }).Stop()
	for event := range conn.Events() {
		if found, ok := event.(E); ok {
			return found
		}
	}
	t.Fatalf("no %T came", *new(E))
	panic("unreachable")
}

// lostInSDK reports whether the SDK's types drop or change any part of a client's message.
func lostInSDK(t *testing.T, message []byte) bool {
	// A literal null does not survive the SDK's decoder. TestOpenAIServerServesTheSDK has the SDK write one.
	message = bytes.Replace(message, []byte(`,"turn_detection":null`), nil, 1)
	var event realtime.RealtimeClientEventUnionParam
	if json.Unmarshal(message, &event) != nil {
		return true
	}
	again, err := json.Marshal(event)
	must.Code(t, err, "")
	var ours, theirs any
	must.Code(t, json.Unmarshal(message, &ours), "")
	must.Code(t, json.Unmarshal(again, &theirs), "")
	return !reflect.DeepEqual(ours, theirs)
}

// departures lists the missing, mistyped and unknown fields that the SDK's lenient decoder has noted in a value.
func departures(value reflect.Value, path string) (found []string) {
	switch value.Kind() {
	case reflect.Slice:
		for _, element := range value.Seq2() {
			found = append(found, departures(element, path)...)
		}
	case reflect.Struct:
		notes := value.FieldByName("JSON")
		if !notes.IsValid() {
			return nil
		}
		if extra := notes.FieldByName("ExtraFields"); extra.IsValid() {
			for name := range extra.Seq2() {
				found = append(found, fmt.Sprintf("%s.%s is unknown", path, name))
			}
		}
		var variants [][]string // of a union, one of which must fit
		for declared, field := range value.Fields() {
			noted := notes.FieldByName(declared.Name)
			if !noted.IsValid() || !declared.IsExported() {
				continue
			}
			note, where := noted.Interface().(respjson.Field), path+"."+declared.Name
			switch {
			case strings.HasPrefix(declared.Name, "Of"):
				if note.Valid() {
					variants = append(variants, departures(field, where))
				}
			case declared.Name == "StatusDetails":
				// This SDK declares a string. The one for Python has the object, and TestCompatTrafficFitsTheSDK checks it.
			case note.Valid():
				found = append(found, departures(field, where)...)
			case note.Raw() == respjson.Omitted && declared.Tag.Get("api") == "required":
				found = append(found, where+" is missing")
			case note.Raw() != respjson.Omitted && note.Raw() != respjson.Null:
				found = append(found, where+" cannot be "+note.Raw())
			}
		}
		if len(variants) > 0 {
			found = append(found, slices.MinFunc(variants, func(a, b []string) int { return len(a) - len(b) })...)
		}
	}
	return found
}

func misreadBySDK(t *testing.T, message []byte) []string {
	var event realtime.RealtimeServerEventUnion
	must.Code(t, json.Unmarshal(message, &event), "")
	if event.AsAny() == nil {
		return []string{event.Type + " is unknown"}
	}
	return departures(reflect.ValueOf(event.AsAny()), event.Type)
}

func TestOpenAITrafficFitsTheSDK(t *testing.T) {
	client, server := openAITraffic(t, openailab.GA())
	for _, message := range client {
		if lostInSDK(t, message) {
			t.Errorf("the SDK would not write %.600s", message)
		}
	}
	for _, message := range server {
		if found := misreadBySDK(t, message); len(found) > 0 {
			t.Errorf("%s", strings.Join(found, "; "))
		}
	}
}

// betaDepartures asks the SDK for Python about one side's messages.
func betaDepartures(t *testing.T, side string, messages ...[]byte) string {
	check := exec.Command(setupSDKs, "testdata/check_beta.py", side)
	check.Stdin = bytes.NewReader(bytes.Join(messages, []byte("\n")))
	out, err := check.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

func TestCompatTrafficFitsTheSDK(t *testing.T) {
	if out, err := exec.Command(setupSDKs).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	client, server := openAITraffic(t, openailab.Compat())
	// Each list ends in one planted mistake, which must be all that is found.
	client = append(client, []byte(`{"type":"session.update","session":{"output_modalities":["audio"]}}`))
	must.Equal(t, betaDepartures(t, "client", client...), "session.update.session.output_modalities is unknown\n")
	server = append(server, []byte(`{"type":"input_audio_buffer.cleared"}`))
	must.Equal(t, betaDepartures(t, "server", server...), "input_audio_buffer.cleared.event_id: Field required\n")
}

func TestOpenAIChecksNoticeMistakes(t *testing.T) {
	for _, message := range []string{
		`{"type":"response.cancelled"}`,
		`{"type":"session.update","session":{"type":"realtime","voice":"marin"}}`,
		`{"type":"session.update","session":{"type":"realtime","tools":[{"type":"function","name":"n","strict":true}]}}`,
	} {
		if !lostInSDK(t, []byte(message)) {
			t.Errorf("%s passed", message)
		}
	}
	for _, message := range []string{
		`{"type":"response.cancelled"}`,
		`{"type":"input_audio_buffer.committed","event_id":"e"}`,
		`{"type":"response.done","event_id":"e","response":{"usage":{"tokens":1}}}`,
	} {
		if len(misreadBySDK(t, []byte(message))) == 0 {
			t.Errorf("%s passed", message)
		}
	}
}

func TestOpenAIServerServesTheSDK(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), voicelab.Patience)
	defer cancel()
	lab := voicelab.Start(t, openailab.GA())
	service := realtime.NewRealtimeService(option.WithBaseURL(lab.URL+"/v1/"), option.WithAPIKey(voicelab.Key))
	conn, err := service.Connect(ctx, realtime.RealtimeConnectionOptions{}, option.WithQuery("model", "gpt-realtime"))
	must.Code(t, err, "")
	defer conn.Close()
	receive := func(kind string) realtime.RealtimeServerEventUnion {
		t.Helper()
		for {
			event, err := conn.Recv(ctx)
			must.Code(t, err, "")
			if event.Type == kind {
				return event
			}
		}
	}

	receive("session.created")
	session := realtime.RealtimeSessionCreateRequestParam{Instructions: param.NewOpt("Keep the draft.")}
	session.Audio.Input.Transcription.Model = "whisper-1"
	session.Audio.Input.TurnDetection = param.NullStruct[realtime.RealtimeAudioInputTurnDetectionUnionParam]()
	for _, event := range []realtime.RealtimeClientEventUnionParam{
		{OfSessionUpdate: &realtime.SessionUpdateEventParam{Session: realtime.SessionUpdateEventSessionUnionParam{OfRealtime: &session}}},
		{OfInputAudioBufferAppend: &realtime.InputAudioBufferAppendEventParam{Audio: base64.StdEncoding.EncodeToString(voicelab.Bytes(openAIWords))}},
		{OfInputAudioBufferCommit: &realtime.InputAudioBufferCommitEventParam{}},
		{OfResponseCreate: &realtime.ResponseCreateEventParam{}},
	} {
		must.Code(t, conn.Send(ctx, event), "")
	}
	call := lab.Accept()
	turn := call.NextTurn()
	must.Equal(t, call.Seen().Setup.DetectTurns, false)
	must.Equal(t, turn.Audio, openAIWords)
	turn.Transcribe("fix it")
	call.Speak("Yes.", openAIWords[:2400])
	must.Equal(t, receive("conversation.item.input_audio_transcription.completed").AsConversationItemInputAudioTranscriptionCompletedEvent().Transcript, "fix it")
	must.Equal(t, receive("response.output_audio.delta").AsResponseAudioDeltaEvent().Delta, base64.StdEncoding.EncodeToString(voicelab.Bytes(openAIWords[:2400])))
	must.Equal(t, receive("response.done").AsResponseDoneEvent().Response.Status, "completed")
}
