package providers_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/chat"
	"earshot/providers/codex"
	"earshot/providers/doubao"
	"earshot/providers/gemini"
	"earshot/providers/internal/transport"
	"earshot/providers/openai"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/chatlab"
	"earshot/test/testkit/voicelab/dialects"
	"earshot/test/testkit/voicelab/openailab"
)

type constructor func(providers.Account) (providers.Provider, error)

// adapters names the adapter for each of dialects.All.
var adapters = map[string]constructor{
	"openai":        openai.New,
	"openai-compat": openai.New,
	"gemini":        gemini.New,
	"doubao":        doubao.New,
	"openai-webrtc": openai.NewWebRTC,
	"codex":         codex.New,
}

func newChat(account providers.Account) (providers.Provider, error) {
	ears, voice := chatlab.Parts(account)
	return chat.New(ears, voice, account)
}

// beyondChat are the scenarios that need a server which is set up first, recognises speech, or speaks unasked.
// The tests of providers/chat and providers/local cover their subjects.
var beyondChat = []string{
	"setup reaches the server", "a transcript never comes", "a tool call before its transcript", "context and announcements", "usage",
	"hanging up with events unread",
}

// scenario is one promise of providers.Conn. It runs on every dialect that has what it needs.
type scenario struct {
	name  string
	needs func(voicelab.Dialect) bool // nil for all
	run   func(*rig)
}

// atOnce bounds the scenarios in flight. They mostly wait, so t.Parallel's one for each core is too few.
const atOnce = 16

// together runs the subtests that list names, atOnce at a time, and waits for them.
func together(t *testing.T, list func(run func(name string, test func(*testing.T)))) {
	var running sync.WaitGroup
	defer running.Wait()
	slots := make(chan struct{}, atOnce)
	list(func(name string, test func(*testing.T)) {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			t.Run(name, test)
		})
	})
}

func TestConformance(t *testing.T) {
	together(t, func(run func(string, func(*testing.T))) {
		check := func(dialect voicelab.Dialect, adapter constructor, scenarios []scenario) {
			for _, s := range scenarios {
				if s.needs == nil || s.needs(dialect) {
					run(dialect.Name+"/"+s.name, func(t *testing.T) { s.run(newRig(t, dialect, adapter)) })
				}
			}
		}
		for _, dialect := range dialects.All() {
			if adapter := adapters[dialect.Name]; adapter != nil {
				check(dialect, adapter, slices.Concat(transportScenarios(), refusalScenarios(), conversationScenarios))
			} else {
				t.Errorf("dialect %s has no adapter", dialect.Name)
			}
		}
		check(chatlab.Dialect(), newChat, slices.DeleteFunc(slices.Clone(conversationScenarios), func(s scenario) bool {
			return slices.Contains(beyondChat, s.name)
		}))
		// The imitators share OpenAI's transport, so only what they say is tested again.
		for _, dialect := range openailab.Vendors() {
			check(dialect, openai.New, slices.Concat(refusalScenarios(), conversationScenarios))
		}
	})
}

// One dialect at a time, because the log is the process's.
func TestProvidersWordsReachTheLog(t *testing.T) {
	for _, dialect := range dialects.All() {
		t.Run(dialect.Name, func(t *testing.T) {
			before := logged.String()
			refusedCall(newRig(t, dialect, adapters[dialect.Name]), voicelab.BadKey)
			if !strings.Contains(logged.String()[len(before):], voicelab.Marker) {
				t.Error("the refusal was not logged")
			}
		})
	}
}

// logged is everything that the adapters wrote to the log.
var logged sharedBuffer

type sharedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *sharedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *sharedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.NewTextHandler(&logged, &slog.HandlerOptions{Level: slog.LevelDebug})))
	goleak.VerifyTestMain(m)
}

// rig is an adapter facing its dialect's server.
type rig struct {
	*testing.T
	dialect   voicelab.Dialect
	server    *voicelab.Server
	provider  providers.Provider
	deadlines transport.Deadlines
	tools     []providers.Tool

	*client                // after dial
	call    *voicelab.Call // after dial
}

func newRig(t *testing.T, dialect voicelab.Dialect, adapter constructor) *rig {
	server := voicelab.Start(t, dialect)
	provider, err := adapter(server.Binding.Account)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		for _, secret := range []string{voicelab.Key, request, answer} {
			if strings.Contains(logged.String(), secret) {
				t.Errorf("the log holds %q", secret)
			}
		}
	})
	return &rig{T: t, dialect: dialect, server: server, provider: provider, deadlines: transport.DeadlinesOf(t.Context()), tools: toolsFor(provider.Traits())}
}

const (
	instructions = "Keep the draft. 保持简短。"
	request      = "fix the login test"
	answer       = "I have drafted that."
	draftTool    = "update_working_draft"
	submitTool   = "submit_to_agent"
)

func toolsFor(traits providers.Traits) []providers.Tool {
	if !traits.Tools {
		return nil
	}
	return []providers.Tool{
		{Name: draftTool, Description: "Replace the draft.", Parameters: &providers.Schema{
			Type: "object", Required: []string{"draft"}, Properties: map[string]*providers.Schema{"draft": {Type: "string"}},
		}},
		{Name: submitTool, Description: "Ask to send the draft."},
	}
}

func (r *rig) tryDial(ctx context.Context, mode protocol.CallMode) (providers.Conn, error) {
	// The context ends with the dial, which must not end the call.
	ctx, cancel := context.WithCancel(transport.WithDeadlines(ctx, r.deadlines))
	defer cancel()
	return r.provider.Dial(ctx, providers.Setup{Mode: mode, Instructions: instructions, Tools: r.tools, Language: "en", Vocabulary: []string{"bbolt", "goleak"}})
}

func (r *rig) dial(mode protocol.CallMode) {
	r.Helper()
	conn, err := r.tryDial(r.Context(), mode)
	r.ok(err)
	r.client, r.call = newClient(r.T, conn, mode), r.server.Accept()
}

func (r *rig) ok(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) speech() []int16 { return voicelab.Tone(r.dialect.InputRate, 400*time.Millisecond) }

// hold says pcm in one press of the talk key.
func (r *rig) hold(id string, pcm []int16) {
	r.Helper()
	r.ok(errors.Join(r.conn.BeginHold(id), r.conn.SendAudio(pcm), r.conn.EndHold()))
}

// ask dials and takes one held turn, whose transcript is left to the caller.
func (r *rig) ask() *voicelab.Turn {
	r.Helper()
	r.dial(protocol.ModeHold)
	r.hold("first", r.speech())
	return r.call.NextTurn()
}

// utter says something hands-free, and pauses.
func (r *rig) utter() {
	r.Helper()
	r.ok(r.conn.SendAudio(append(r.speech(), voicelab.Silence(r.dialect.InputRate, 800*time.Millisecond)...)))
}

// startReply opens a reply with its first words and sound. RTP can overtake the events, and its sound would then
// count for the reply before, or for none. So there the sound waits until the words have been reported.
func (r *rig) startReply(words string, pcm []int16) *voicelab.Reply {
	r.Helper()
	reply := r.call.Reply()
	if r.provider.Traits().Negotiates {
		reply.Say(words, nil)
		await(r.client, func(e providers.ReplyText) bool { return strings.Contains(e.Text, strings.TrimSpace(words)) })
		words = ""
	}
	reply.Say(words, pcm)
	return reply
}

// settle plays one more reply to its end, so that whatever the server sent before it has been reported.
func (r *rig) settle() {
	r.Helper()
	const words = "That is all."
	r.startReply(words, voicelab.Tone(r.dialect.OutputRate, 100*time.Millisecond)).Done()
	await(r.client, func(e providers.ReplyText) bool { return strings.Contains(e.Text, words) })
}
