package providers_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/voicelab"
)

func hasTools(d voicelab.Dialect) bool { return d.Can.Tools }

var conversationScenarios = []scenario{
	{"setup reaches the server", nil, setupArrives},
	{"a voice-only call offers no tools", nil, voiceOnly},
	{"a hold is one utterance", nil, holdIsOneUtterance},
	{"a backlog arrives sample for sample", func(d voicelab.Dialect) bool { return d.Exact }, backlogArrives},
	{"empty holds end empty", nil, emptyHolds},
	{"a hold begins before the last transcript", nil, overlappingHolds},
	{"a transcript never comes", nil, transcriptNeverComes},
	{"hands-free turns", nil, handsFreeTurns},
	{"muting finishes an utterance", nil, mutingFinishes},
	{"a reply in one burst", nil, replyBurst},
	{"a tool call before its transcript", hasTools, toolCallBeforeTranscript},
	{"a batch of tool calls", hasTools, toolBatch},
	{"a tool call from a cancelled reply", func(d voicelab.Dialect) bool { return d.Can.CancelledCalls }, cancelledToolCall},
	{"a delegation before its transcript", func(d voicelab.Dialect) bool { return !d.Can.Tools }, delegation},
	{"an interruption drops the rest", nil, interruption},
	{"an interruption of nothing", nil, idleInterruption},
	{"speech barges in", nil, bargeIn},
	{"a typed turn", func(d voicelab.Dialect) bool { return d.Can.TypedTurns }, typedTurn},
	{"context and announcements", nil, contextAndAnnouncement},
	{"context leaves a reply alone", nil, contextDuringReply},
	{"usage", nil, usage},
	{"hanging up", nil, hangUp},
	{"hanging up with events unread", nil, hangUpUnread},
}

func setupArrives(r *rig) {
	traits, can := r.provider.Traits(), r.dialect.Can
	if traits.InputRate != r.dialect.InputRate || traits.OutputRate != r.dialect.OutputRate || traits.Tools != can.Tools || traits.TypedTurns != can.TypedTurns {
		r.Errorf("traits %+v do not fit the dialect", traits)
	}
	r.dial(protocol.ModeHandsFree)
	setup := r.call.Seen().Setup
	if !strings.Contains(setup.Instructions, instructions) || !setup.DetectTurns || setup.Model == "" {
		r.Errorf("setup = %+v", setup)
	}
	if can.Tools && !slices.Equal(setup.Tools, []string{draftTool, submitTool}) {
		r.Errorf("tools = %q", setup.Tools)
	}
	if can.Hints && (!strings.Contains(setup.Hints, "goleak") || !strings.Contains(setup.Hints, "en")) {
		r.Errorf("hints = %q", setup.Hints)
	}
}

func voiceOnly(r *rig) {
	r.tools = nil
	r.ask().Transcribe(request)
	r.settle()
	r.expectFinal("first", request)
	if tools := r.call.Seen().Setup.Tools; len(tools) > 0 {
		r.Errorf("tools = %q", tools)
	}
}

// expectSound compares audio exactly where the dialect allows, and otherwise by how much of it is loud.
func (r *rig) expectSound(what string, got, want []int16, rate int) {
	r.Helper()
	if !slices.Equal(got, want) && (r.dialect.Exact || !nearlyAsLong(got, want, rate)) {
		r.Errorf("%s: %d samples differ from the %d sent", what, len(got), len(want))
	}
}

func nearlyAsLong(got, want []int16, rate int) bool {
	loud, threshold := 0, voicelab.RMS(want)/2
	for frame := range slices.Chunk(got, rate/100) {
		if voicelab.RMS(frame) > threshold {
			loud += len(frame)
		}
	}
	return max(loud-len(want), len(want)-loud) <= rate*60/1000
}

func (r *rig) expectFinal(utterance, text string) {
	r.Helper()
	if got := r.final(utterance); got.Text != text || got.Unsure {
		r.Errorf("final = %+v, want %q", got, text)
	}
}

func holdIsOneUtterance(r *rig) {
	turn := r.ask()
	r.expectSound("the turn", turn.Audio, r.speech(), r.dialect.InputRate)
	turn.Interim("fix the")
	await(r.client, func(e providers.Transcript) bool {
		return e == providers.Transcript{Utterance: "first", Text: "fix the"}
	})
	turn.Transcribe(request)
	r.settle()
	r.expectFinal("first", request)
}

func backlogArrives(r *rig) {
	r.dial(protocol.ModeHold)
	backlog := voicelab.Tone(r.dialect.InputRate, 10*time.Second)
	r.ok(r.conn.BeginHold("long"))
	lent := slices.Clone(backlog[:len(backlog)-1001])
	r.ok(r.conn.SendAudio(lent))
	clear(lent)
	r.ok(errors.Join(r.conn.SendAudio(backlog[len(lent):]), r.conn.EndHold()))
	r.expectSound("the turn", r.call.NextTurn().Audio, backlog, r.dialect.InputRate)
}

func emptyHolds(r *rig) {
	r.dial(protocol.ModeHold)
	for id, pcm := range map[string][]int16{"tap": nil, "silent": voicelab.Silence(r.dialect.InputRate, 300*time.Millisecond)} {
		r.hold(id, pcm)
		if got := r.final(id); got.Text != "" {
			r.Errorf("final = %+v", got)
		}
	}
	r.hold("spoken", r.speech())
	turn := r.call.NextTurn()
	for voicelab.RMS(turn.Audio) < 100 { // a dialect may pass empty holds on
		turn = r.call.NextTurn()
	}
	turn.Transcribe(request)
	r.settle()
	r.expectFinal("spoken", request)
}

func overlappingHolds(r *rig) {
	first := r.ask()
	r.ok(errors.Join(r.conn.BeginHold("second"), r.conn.SendAudio(r.speech())))
	first.Transcribe(request)
	await(r.client, func(e providers.Transcript) bool { return e.Text == request })
	r.ok(r.conn.EndHold())
	r.call.NextTurn().Transcribe("send it")
	r.settle()
	r.expectFinal("first", request)
	r.expectFinal("second", "send it")
}

func transcriptNeverComes(r *rig) {
	r.deadlines.Transcript = time.Second
	r.ask()
	if got := r.final("first"); got.Text != "" {
		r.Errorf("final = %+v", got)
	}
}

func handsFreeTurns(r *rig) {
	r.dial(protocol.ModeHandsFree)
	for i, words := range []string{request, "发送"} {
		r.utter()
		r.call.NextTurn().Transcribe(words)
		r.call.Speak("Yes.", voicelab.Tone(r.dialect.OutputRate, 100*time.Millisecond))
		r.until("the start of speech", func() bool { return len(all[providers.SpeechStarted](r.client)) > i })
		r.expectFinal(all[providers.SpeechStarted](r.client)[i].Utterance, words)
	}
}

func mutingFinishes(r *rig) {
	r.dial(protocol.ModeHandsFree)
	r.ok(errors.Join(r.conn.SendAudio(r.speech()), r.conn.SetMuted(true)))
	r.call.NextTurn().Transcribe(request)
	r.settle()
	r.expectFinal(await[providers.SpeechStarted](r.client, nil).Utterance, request)
	r.ok(r.conn.SetMuted(false))
	r.utter()
	r.call.NextTurn()
}

func replyBurst(r *rig) {
	r.ask().Transcribe(request)
	length := time.Second
	if !r.provider.Traits().Negotiates { // RTP takes as long as the speech
		length = 10 * time.Second
	}
	speech := voicelab.Tone(r.dialect.OutputRate, length)
	reply := r.startReply(answer[:7], speech[:len(speech)/2])
	reply.Say(answer[7:], speech[len(speech)/2:])
	reply.Done()
	id := await[providers.ReplyAudio](r.client, nil).Reply
	await(r.client, func(e providers.ReplyDone) bool { return e.Reply == id })
	await(r.client, func(e providers.ReplyText) bool { return e == providers.ReplyText{Reply: id, Text: answer} })
	r.expectSound("the reply", r.played(id), speech, r.dialect.OutputRate)
}

func toolCallBeforeTranscript(r *rig) {
	turn := r.ask()
	const draft = "Use <b> & \"引号\".\n"
	arguments, _ := json.Marshal(map[string]string{"draft": draft})
	id := r.call.CallTool(draftTool, string(arguments))
	calls := await[providers.ToolCalls](r.client, nil).Calls
	var got struct{ Draft string }
	if len(calls) != 1 || calls[0].ID != id || calls[0].Name != draftTool || json.Unmarshal(calls[0].Arguments, &got) != nil || got.Draft != draft {
		r.Fatalf("calls = %q", calls)
	}
	turn.Transcribe(request)
	r.ok(r.conn.SendResults([]providers.ToolResult{{ID: id, Name: draftTool, Output: providers.Outcome{OK: true, Status: "DRAFTED", Draft: new(draft)}}}))
	if result := r.call.Result(id); !result.Outcome.OK || result.Outcome.Status != "DRAFTED" || *result.Outcome.Draft != draft {
		r.Errorf("result = %s", result.Text)
	}
	r.settle()
	r.expectFinal("first", request)
}

func toolBatch(r *rig) {
	r.ask().Transcribe(request)
	reply := r.call.Reply()
	reply.CallTools(providers.ToolCall{ID: "a", Name: draftTool, Arguments: []byte(`{"draft":"x"}`)}, providers.ToolCall{ID: "b", Name: submitTool, Arguments: []byte(`{}`)})
	reply.Done()
	calls := await[providers.ToolCalls](r.client, nil).Calls
	if len(calls) != 2 || calls[0].ID != "a" || calls[1].ID != "b" {
		r.Fatalf("calls = %q", calls)
	}
	r.ok(r.conn.SendResults([]providers.ToolResult{{ID: "a", Name: draftTool}, {ID: "b", Name: submitTool, Output: providers.Outcome{Status: "DRAFT_EMPTY"}}}))
	r.call.Result("a")
	if result := r.call.Result("b"); result.Outcome.Status != "DRAFT_EMPTY" {
		r.Errorf("result = %s", result.Text)
	}
}

func cancelledToolCall(r *rig) {
	r.ask().Transcribe(request)
	reply := r.call.Reply()
	id := reply.CallTool(submitTool, "{}")
	reply.Cancel()
	r.settle()
	withdrawn := slices.ContainsFunc(all[providers.ToolCallsWithdrawn](r.client), func(e providers.ToolCallsWithdrawn) bool { return slices.Contains(e.IDs, id) })
	if calls := all[providers.ToolCalls](r.client); len(calls) > 0 && !withdrawn {
		r.Errorf("reported %q", calls)
	}
}

func delegation(r *rig) {
	turn := r.ask()
	id := r.call.Delegate("Fix the test.")
	turn.Transcribe(request)
	if got := await[providers.Delegation](r.client, nil); got != (providers.Delegation{ID: id, Text: "Fix the test."}) {
		r.Errorf("delegation = %+v", got)
	}
	r.expectFinal("first", request)
	r.ok(r.conn.SendResults([]providers.ToolResult{{ID: id, Output: providers.Outcome{OK: true, Message: "It is in the draft."}}}))
	if result := r.call.Result(id); !strings.Contains(result.Text, "It is in the draft.") {
		r.Errorf("result = %s", result.Text)
	}
}

// startSpeaking leaves a reply under way, all of whose audio so far has been reported.
func (r *rig) startSpeaking() (*voicelab.Reply, providers.ReplyAudio) {
	r.Helper()
	speech := voicelab.Tone(r.dialect.OutputRate, 500*time.Millisecond)
	reply := r.startReply(answer, speech)
	first := await[providers.ReplyAudio](r.client, nil)
	r.until("the reply's audio", func() bool {
		got := r.played(first.Reply)
		return len(got) >= len(speech) || !r.dialect.Exact && nearlyAsLong(got, speech, r.dialect.OutputRate)
	})
	return reply, first
}

func interruption(r *rig) {
	r.ask().Transcribe(request)
	reply, first := r.startSpeaking()
	const heard = 230 * time.Millisecond
	r.ok(r.conn.Interrupt(providers.Heard{Item: first.Item, Played: heard}))
	if r.dialect.Can.Cancel {
		r.call.Await("a cancel", func(seen voicelab.Record) bool { return seen.Cancels > 0 })
	}
	if r.dialect.Can.Truncate {
		got := r.call.Await("a truncation", func(seen voicelab.Record) bool { return len(seen.Truncations) > 0 }).Truncations
		if !slices.Equal(got, []voicelab.Truncation{{Reply: reply.ID, Played: heard}}) {
			r.Errorf("truncations = %v", got)
		}
	}
	reply.Say(" Too late.", voicelab.Tone(r.dialect.OutputRate, 500*time.Millisecond))
	if r.dialect.Can.Tools {
		reply.CallTool(submitTool, "{}")
	}
	reply.Done()

	r.hold("second", r.speech())
	r.call.NextTurn().Transcribe("go on")
	r.settle()
	var total int
	for _, e := range all[providers.ReplyAudio](r.client) {
		total += len(e.PCM)
	}
	if total > r.dialect.OutputRate*9/10 {
		r.Errorf("%d samples were reported, so the late ones were not dropped", total)
	}
	if calls := all[providers.ToolCalls](r.client); len(calls) > 0 {
		r.Errorf("reported %q", calls)
	}
}

func idleInterruption(r *rig) {
	r.dial(protocol.ModeHold)
	r.ok(r.conn.Interrupt(providers.Heard{}))
	r.hold("first", r.speech())
	r.call.NextTurn().Transcribe(request)
	r.settle()
	await[providers.ReplyAudio](r.client, nil)
}

func bargeIn(r *rig) {
	r.dial(protocol.ModeHandsFree)
	r.utter()
	r.call.NextTurn().Transcribe(request)
	_, first := r.startSpeaking()
	r.utter()
	r.call.NextTurn().Transcribe("wait")
	r.until("a reason to stop playing", func() bool {
		starts := all[providers.SpeechStarted](r.client)
		return len(all[providers.Interrupted](r.client)) > 0 || len(starts) > 1 && !starts[1].Late
	})
	// The caller reacts only now, when the answer to the new words may have begun. That answer must survive.
	r.ok(r.conn.Interrupt(providers.Heard{Item: first.Item, Played: 100 * time.Millisecond}))
	if r.dialect.Can.Truncate {
		r.call.Await("a truncation", func(seen voicelab.Record) bool { return len(seen.Truncations) > 0 })
	}
	r.settle()
	await(r.client, func(e providers.Transcript) bool { return e.Final && e.Text == "wait" })
}

func typedTurn(r *rig) {
	r.dial(protocol.ModeHold)
	r.ok(r.conn.SendText(request))
	r.call.Await("the typed turn", func(seen voicelab.Record) bool { return slices.Equal(seen.Typed, []string{request}) })
	r.settle()
}

func contextAndAnnouncement(r *rig) {
	r.dial(protocol.ModeHold)
	r.ok(r.conn.Inform("The draft is empty."))
	if r.dialect.Can.Context {
		r.call.Await("the context", func(seen voicelab.Record) bool { return voicelab.Mentions(seen.Context, "The draft is empty.") })
	}
	r.ok(r.conn.Announce("Claude has finished."))
	seen := r.call.Await("the announcement", func(seen voicelab.Record) bool { return voicelab.Mentions(seen.Announcements, "Claude has finished.") })
	if len(seen.Announcements) != 1 || len(seen.Typed) > 0 {
		r.Errorf("announcements = %q, typed = %q", seen.Announcements, seen.Typed)
	}
	r.startReply("Claude has finished.", voicelab.Tone(r.dialect.OutputRate, 200*time.Millisecond)).Done()
	await[providers.ReplyAudio](r.client, nil)
}

func contextDuringReply(r *rig) {
	r.ask().Transcribe(request)
	reply, first := r.startSpeaking()
	interruptions := len(all[providers.Interrupted](r.client))
	r.ok(r.conn.Inform("The draft was cleared."))
	reply.Say(" Anything else?", voicelab.Tone(r.dialect.OutputRate, 100*time.Millisecond))
	reply.Done()
	await(r.client, func(e providers.ReplyText) bool { return e.Reply == first.Reply && e.Text == answer+" Anything else?" })
	if r.dialect.Can.Context {
		r.call.Await("the context", func(seen voicelab.Record) bool { return voicelab.Mentions(seen.Context, "The draft was cleared.") })
	}
	if r.call.Seen().Cancels > 0 || len(all[providers.Interrupted](r.client)) > interruptions {
		r.Error("the reply was cut off")
	}
}

func usage(r *rig) {
	r.ask().Transcribe(request)
	for range 2 {
		reply := r.call.Reply()
		reply.Say("Yes.", voicelab.Tone(r.dialect.OutputRate, 100*time.Millisecond))
		reply.Usage = protocol.Usage{InputTokens: 100, OutputTokens: 7, AudioSeconds: 1.5}
		reply.Done()
	}
	await(r.client, func(e providers.Usage) bool {
		if r.dialect.Can.Tokens {
			return e.Total.InputTokens == 200 && e.Total.OutputTokens == 14
		}
		return e.Total.AudioSeconds == 3
	})
}

func hangUp(r *rig) {
	r.dial(protocol.ModeHandsFree)
	closed := make(chan error)
	go func() { closed <- r.conn.Close() }()
	_ = r.conn.SendAudio(r.speech()) // either outcome is right
	r.ok(errors.Join(r.conn.Close(), <-closed))
	r.ok(await[providers.Closed](r.client, nil).Err)
	r.call.AwaitEnd()
	if err := r.conn.SendAudio(r.speech()); err != nil {
		expectCoded(r.T, err, notices.CodeOf(err))
	}
}

func hangUpUnread(r *rig) {
	conn, err := r.tryDial(r.Context(), protocol.ModeHandsFree)
	r.ok(err)
	call := r.server.Accept()
	reply := call.Reply()
	for range 300 {
		reply.Say("and ", voicelab.Tone(r.dialect.OutputRate, 20*time.Millisecond))
	}
	<-conn.Events()
	r.ok(conn.Close())
	call.AwaitEnd()
	// Nobody reads on; the leak check shows that nobody had to.
}
