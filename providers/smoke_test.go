package providers_test

import (
	"cmp"
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/dialects"
)

// The smoke test is the short conversation of `make test-live`. It sees only the Conn, so any server can be behind it.
const (
	smokeInstructions = "You are in an automated test. When the user asks for work, call " + draftTool +
		" with their request at once, or delegate it if you have no tools. Afterwards confirm in one short sentence."
	smokeNews     = "The build has finished."
	smokePatience = time.Minute
	smokeFrame    = 20 * time.Millisecond
	// smokeSpeech is Piper's voice en_US-john-medium saying "Please fix the login test."
	smokeSpeech     = "testdata/request-16k.s16"
	smokeSpeechRate = 16000
)

var smokeWords = regexp.MustCompile(`(?i)\bfix\b`)

// service is a real provider, and the variable that lets the smoke test use it.
type service struct {
	name     string // in adapters
	variable string
	isKey    bool // otherwise any value consents to using the sign-in on this machine
}

var services = []service{
	{"openai", "OPENAI_API_KEY", true},
	{"openai-webrtc", "OPENAI_API_KEY", true},
	{"gemini", "GEMINI_API_KEY", true},
	{"doubao", "DOUBAO_API_KEY", true},
	{"codex", "EARSHOT_LIVE_CODEX", false},
}

// setting names the variable that overrides one of a binding's choices.
func (s service) setting(choice string) string {
	return "EARSHOT_LIVE_" + strings.ToUpper(strings.ReplaceAll(s.name, "-", "_")) + "_" + choice
}

// provider skips the test unless the environment lets it use the service.
func (s service) provider(t *testing.T, getenv func(string) string) providers.Provider {
	t.Helper()
	if getenv(s.variable) == "" {
		t.Skipf("%s was NOT tested: set %s", s.name, s.variable)
	}
	account := providers.Account{
		Endpoint: getenv(s.setting("ENDPOINT")), Model: getenv(s.setting("MODEL")),
		Voice: getenv(s.setting("VOICE")), Profile: getenv(s.setting("PROFILE")),
	}
	if s.name == "openai-webrtc" && account.Endpoint == "" && getenv("EARSHOT_LIVE_OPENAI_ENDPOINT") != "" {
		t.Skipf("%s was NOT tested: the key is another server's; set %s", s.name, s.setting("ENDPOINT"))
	}
	if s.isKey {
		account.Key = getenv(s.variable)
	}
	provider, err := adapters[s.name](account)
	must.Code(t, err, "")
	return provider
}

var smokeModes = []protocol.CallMode{protocol.ModeHold, protocol.ModeHandsFree}

// runSmokeTest asks for work aloud, answers the model's action, and has news announced and cut short.
func runSmokeTest(t *testing.T, provider providers.Provider, mode protocol.CallMode) {
	traits := provider.Traits()
	conn, err := provider.Dial(t.Context(), providers.Setup{
		Mode: mode, Instructions: smokeInstructions, Tools: toolsFor(traits), Language: "en", Vocabulary: []string{"login"},
	})
	must.Code(t, err, "")
	c := newClient(t, conn, mode)
	c.patience = smokePatience
	must.Code(t, conn.Inform("The draft is empty."), "")

	c.sayRequest(mode, traits.InputRate)
	result := c.awaitAction(traits)
	heard := await(c, func(e providers.Transcript) bool { return e.Final && smokeWords.MatchString(e.Text) })
	t.Logf("heard %q (unsure: %t)", heard.Text, heard.Unsure)
	confirmation := c.awaitReply(func() error { return conn.SendResults([]providers.ToolResult{result}) })
	await(c, func(e providers.ReplyDone) bool { return e.Reply == confirmation.Reply })

	news := c.awaitReply(func() error { return conn.Announce(smokeNews) })
	must.Code(t, conn.Interrupt(providers.Heard{Item: news.Item, Played: smokeFrame}), "")
	if traits.TypedTurns { // which also shows that the call survived the interruption
		c.awaitReply(func() error { return conn.SendText("Say hello, and do nothing else.") })
	}
	await(c, func(e providers.ReplyText) bool { return e.Text != "" })
	t.Logf("usage %+v", await[providers.Usage](c, nil).Total)
	must.Code(t, conn.Close(), "")
	must.Code(t, await[providers.Closed](c, nil).Err, "")
}

// sayRequest speaks at the pace of a microphone. Hands-free, the microphone then mutes, as a user might.
func (c *client) sayRequest(mode protocol.CallMode, rate int) {
	raw, err := os.ReadFile(smokeSpeech)
	must.Code(c.t, err, "")
	resampler := audio.NewResampler(smokeSpeechRate, rate)
	speech := resampler.Flush(resampler.Process(voicelab.Silence(rate, 200*time.Millisecond), audio.Samples(raw)))
	finish := c.conn.EndHold
	if mode == protocol.ModeHold {
		must.Code(c.t, c.conn.BeginHold("request"), "")
	} else {
		speech = append(speech, voicelab.Silence(rate, time.Second)...)
		finish = func() error { return c.conn.SetMuted(true) }
	}
	clock := time.NewTicker(smokeFrame)
	defer clock.Stop()
	for frame := range slices.Chunk(speech, rate/int(time.Second/smokeFrame)) {
		<-clock.C
		must.Code(c.t, c.conn.SendAudio(frame), "")
	}
	must.Code(c.t, finish(), "")
}

// awaitAction waits for the model to act on the request, and returns the answer to give it.
func (c *client) awaitAction(traits providers.Traits) providers.ToolResult {
	outcome := providers.Outcome{OK: true, Status: "DRAFTED", Message: "The request is in the draft."}
	if !traits.Tools {
		return providers.ToolResult{ID: await[providers.Delegation](c, nil).ID, Output: outcome}
	}
	call := await[providers.ToolCalls](c, nil).Calls[0]
	var arguments struct{ Draft string }
	if call.Name != draftTool || json.Unmarshal(call.Arguments, &arguments) != nil || !smokeWords.MatchString(arguments.Draft) {
		c.t.Fatalf("the model called %s with %s", call.Name, call.Arguments)
	}
	return providers.ToolResult{ID: call.ID, Name: call.Name, Output: outcome}
}

// awaitReply returns the first sound of a reply that had made none before prompt.
func (c *client) awaitReply(prompt func() error) providers.ReplyAudio {
	c.t.Helper()
	earlier := all[providers.ReplyAudio](c)
	must.Code(c.t, prompt(), "")
	return await(c, func(e providers.ReplyAudio) bool {
		return !slices.ContainsFunc(earlier, func(old providers.ReplyAudio) bool { return old.Reply == e.Reply })
	})
}

// TestSmokeTestOnLoopback proves the live test against the loopback servers, reached through the same variables.
func TestSmokeTestOnLoopback(t *testing.T) {
	together(t, func(run func(string, func(*testing.T))) {
		for _, s := range services {
			i := slices.IndexFunc(dialects.All(), func(d voicelab.Dialect) bool { return d.Name == s.name })
			if i < 0 {
				t.Errorf("no server stands in for %s", s.name)
				continue
			}
			for _, mode := range smokeModes {
				run(s.name+"/"+string(mode), func(t *testing.T) { rehearseSmokeTest(t, s, dialects.All()[i], mode) })
			}
		}
	})
}

func rehearseSmokeTest(t *testing.T, s service, dialect voicelab.Dialect, mode protocol.CallMode) {
	server := voicelab.Start(t, dialect)
	account := server.Binding.Account
	env := map[string]string{s.variable: cmp.Or(account.Key, "1"), s.setting("ENDPOINT"): account.Endpoint}
	provider := s.provider(t, func(name string) string { return env[name] })
	var user sync.WaitGroup
	defer user.Wait()
	user.Go(func() { t.Run("user", func(t *testing.T) { runSmokeTest(t, provider, mode) }) })

	call := server.Accept()
	speak := func(text string) {
		reply := call.Reply()
		reply.Say(text, voicelab.Tone(dialect.OutputRate, 600*time.Millisecond))
		reply.Usage = protocol.Usage{InputTokens: 10, OutputTokens: 5, AudioSeconds: 1}
		reply.Done()
	}
	call.NextTurn().Transcribe(request)
	if dialect.Can.Tools {
		call.Result(call.CallTool(draftTool, `{"draft":"Fix the login test."}`))
	} else {
		call.Result(call.Delegate("Fix the login test."))
	}
	speak(answer)
	call.Await("the announcement", func(seen voicelab.Record) bool { return voicelab.Mentions(seen.Announcements, smokeNews) })
	speak(smokeNews)
	if dialect.Can.TypedTurns {
		call.Await("the typed turn", func(seen voicelab.Record) bool { return len(seen.Typed) > 0 })
		speak("Hello.")
	}
	call.AwaitEnd()
}
