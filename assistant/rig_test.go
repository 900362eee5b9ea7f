package assistant

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"log/slog"
	"os"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"earshot/agents"
	"earshot/call"
	"earshot/internal/audio/playback"
	"earshot/internal/audio/playback/playbacktest"
	"earshot/internal/loop"
	"earshot/internal/mic"
	"earshot/internal/mic/mictest"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech/words"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.steps", "100") // the command line overrides them
	os.Exit(m.Run())
}

// rig is the real assistant, call and lease between a fake device, provider and agents, in fake time.
// Its fields are read only after wait, when the loop is at rest.
type rig struct {
	*Assistant
	t           must.T
	device      *mictest.Device
	microphone  *mic.Microphone
	speaker     playback.Opener
	bindings    map[string]*fakeprovider.Provider
	provider    *fakeprovider.Provider // that of the picked binding
	line        *line                  // that of the latest call
	preferences Preferences
	clipboard   *agent
	keyboard    *agent
	raised      []string
	agents      []*agent
	alerts      []notices.Code
	mirror      []byte
	slowDisk    time.Duration
	crashed     bool
	names       map[string][]string // in each project's folder
	slowScan    time.Duration
	scans       atomic.Int32
	remembered  []string
	expected    []string
	// settled is called on the loop after every task.
	settled func()
	stop    context.CancelFunc
	serial  int
}

// line remembers the connection that one call makes.
type line struct {
	*fakeprovider.Provider
	conn atomic.Pointer[fakeprovider.Conn]
}

func (l *line) Dial(ctx context.Context, setup providers.Setup) (providers.Conn, error) {
	conn, err := l.Provider.Dial(ctx, setup)
	if err == nil {
		l.conn.Store(conn.(*fakeprovider.Conn))
	}
	return conn, err
}

func newRig(t must.T, traits providers.Traits) *rig {
	return rigWith(t, traits, playbacktest.New().Open)
}

func rigWith(t must.T, traits providers.Traits, speaker playback.Opener) *rig {
	r := &rig{t: t, device: mictest.New(), speaker: speaker, bindings: map[string]*fakeprovider.Provider{}, settled: func() {}}
	r.clipboard, r.keyboard, r.microphone = &agent{rig: r}, &agent{rig: r}, mic.New(r.device.Open, nil)
	r.bind("first", traits)
	r.start()
	return r
}

// start runs a new assistant on what the last one saved.
func (r *rig) start() {
	l := loop.New()
	a := New(Config{
		Loop: l, Calls: call.NewManager(l, r.microphone, r.speaker),
		Line: func(protocol.CallMode) (call.Line, error) {
			r.line = &line{Provider: r.provider}
			return call.Line{Binding: r.preferences.Binding, Provider: r.line, Idle: 90 * time.Second, Limit: 30 * time.Minute}, nil
		},
		Preferences: func() Preferences { return r.preferences },
		Copy: func(ctx context.Context, text string) error {
			return r.clipboard.Submit(ctx, text)
		},
		Type: func(ctx context.Context, text string) error { return r.keyboard.Submit(ctx, text) },
		Raise: func(_ context.Context, id string) error {
			r.raised = append(r.raised, id)
			return nil
		},
		Alert: func(_ string, notice protocol.Notice) { r.alerts = append(r.alerts, notice.Code) },
		ScanProject: func(_ context.Context, folder string) (*words.Index, error) {
			r.scans.Add(1)
			time.Sleep(r.slowScan)
			return words.FromTerms(r.names[folder]), nil
		},
		Remember: func(heard, written string) error {
			r.remembered = append(r.remembered, heard+"="+written)
			return nil
		},
		ExpectLanguage: func(language string) { r.expected = append(r.expected, language) },
		Save: func(content []byte) <-chan struct{} {
			if !r.crashed {
				r.mirror = content
			}
			written := make(chan struct{})
			time.AfterFunc(r.slowDisk, func() { close(written) })
			return written
		},
	})
	r.Assistant, r.crashed = a, false
	a.Restore(r.mirror)
	var ctx context.Context
	ctx, r.stop = context.WithCancel(context.Background())
	go l.Run(ctx, func() {
		a.Settle()
		r.settled()
	})
	r.wait(time.Millisecond)
}

// shutDown ends the assistant. After a crash, nothing more is saved. The agents must attach again to the next.
func (r *rig) shutDown(crash bool) {
	r.run(func() {
		r.crashed = crash
		r.Calls.Shutdown(time.Second)
	})
	for _, a := range r.agents {
		a.exit()
	}
	r.wait(5 * time.Second)
	r.stop()
	r.wait(time.Millisecond)
}

// bind makes a binding the one for the next call. Its traits count only the first time.
func (r *rig) bind(name string, traits providers.Traits) {
	if r.bindings[name] == nil {
		r.bindings[name] = fakeprovider.New(traits)
	}
	r.provider = r.bindings[name]
	r.preferences.Binding, r.preferences.Dictation = name, !r.provider.Traits().HasModel
}

// pickBinding is the user doing so.
func (r *rig) pickBinding(name string, traits providers.Traits) {
	r.run(func() {
		r.bind(name, traits)
		r.ReviewBinding()
	})
}

func (r *rig) close() {
	r.run(func() { r.Calls.Shutdown(0) })
	for _, a := range r.agents {
		a.exit()
	}
	r.wait(time.Minute)
	r.stop()
}

// withAgent runs a test with one focused session.
func withAgent(t *testing.T, traits providers.Traits, test func(*rig, *agent)) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, traits)
		defer r.close()
		test(r, r.attach())
	})
}

func (r *rig) wait(d time.Duration) {
	r.Loop.Post(func() {}) // tells the race detector that what the test has read comes before what timers do next
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) run(task func()) {
	r.Loop.Post(task)
	r.wait(time.Millisecond)
}

// do returns the code with which a command has failed by now, if it has.
func (r *rig) do(cmd protocol.Command) (code notices.Code) {
	var failed notices.Code
	r.run(func() { r.Do(cmd, func(_ protocol.Reply, err error) { failed = notices.CodeOf(err) }) })
	return failed
}

func (r *rig) op(op protocol.Op) notices.Code { return r.do(protocol.Command{Op: op}) }
func (r *rig) set(text string) notices.Code {
	return r.do(protocol.Command{Op: protocol.OpDraftSet, Text: text})
}
func (r *rig) focus(a *agent) { r.do(protocol.Command{Op: protocol.OpSessionFocus, ID: a.info.ID}) }

func (r *rig) nextID() string {
	r.serial++
	return "id" + strconv.Itoa(r.serial)
}

func (r *rig) emit(events ...providers.Event) {
	r.provider.Last().Emit(events...)
	r.wait(time.Millisecond)
}

// press is a whole hold whose transcript has yet to come. It returns the hold's id.
func (r *rig) press() string {
	r.op(protocol.OpTalkDown)
	r.wait(time.Second)
	r.op(protocol.OpTalkUp)
	r.wait(400 * time.Millisecond)
	holds := r.seen().Holds
	return holds[len(holds)-1]
}

func final(id, text string) providers.Transcript {
	return providers.Transcript{Utterance: id, Text: text, Final: true}
}

func (r *rig) hold(text string) { r.emit(final(r.press(), text)) }

// speak is a hands-free turn, with the pause that ends it.
func (r *rig) speak(text string) {
	id := r.nextID()
	r.emit(providers.SpeechStarted{Utterance: id})
	r.wait(500 * time.Millisecond)
	r.emit(final(id, text))
	r.wait(750 * time.Millisecond)
}

// tool has the model call an action, and returns the call's id.
func (r *rig) tool(name, arguments string) string {
	id := r.nextID()
	r.emit(providers.ToolCalls{Calls: []providers.ToolCall{{ID: id, Name: name, Arguments: json.RawMessage(arguments)}}})
	return id
}

func (r *rig) seen() fakeprovider.Record { return r.provider.Last().Seen() }

// result is what the model was told about a call; its Status is empty until then.
func (r *rig) result(id string) (told providers.Outcome) {
	for _, result := range r.seen().Results {
		if result.ID == id {
			told = result.Output
		}
	}
	return told
}

func (r *rig) wantResult(id string, code notices.Code) {
	r.t.Helper()
	must.Equal(r.t, notices.Code(r.result(id).Status), code)
}

// want checks the draft, the state of the send and the notice.
func (r *rig) want(draft string, state protocol.SendState, notice notices.Code) {
	r.t.Helper()
	s := r.Snapshot()
	got := []string{s.Draft.Text, string(s.Send.State), ""}
	if s.Notice != nil {
		got[2] = string(s.Notice.Code)
	}
	must.Equal(r.t, got, []string{draft, string(state), string(notice)})
}

// agent is a session in memory. Tests change its behaviour only while no call of it is under way.
type agent struct {
	rig    *rig
	info   agents.Info
	state  agents.State
	states chan agents.State
	exit   func()

	mu       sync.Mutex
	slow     time.Duration
	refuse   error
	prompts  []string
	taken    []string // the prompts that it acknowledged
	answers  [][][]string
	stops    int
	commands []string
	// typed is half-typed in its prompt.
	typed string
	// arrivals are the prompts that it works on, whether or not Earshot waits to hear so.
	arrivals []arrival
}

type arrival struct {
	text             string
	at, acknowledged time.Time
}

func (r *rig) attach(edits ...func(*agents.Info)) *agent {
	a := &agent{rig: r, info: agents.Info{ID: r.nextID(), Agent: "Claude", Folder: "/project"}, states: make(chan agents.State)}
	for _, edit := range edits {
		edit(&a.info)
	}
	a.exit = sync.OnceFunc(func() {
		close(a.states)
		r.wait(time.Millisecond)
	})
	r.agents = append(r.agents, a)
	r.Attach(a)
	r.wait(time.Millisecond)
	return a
}

// reattach is the same session after a restart.
func (a *agent) reattach() *agent { return a.rig.attach(func(info *agents.Info) { *info = a.info }) }

func (a *agent) Info() agents.Info           { return a.info }
func (a *agent) States() <-chan agents.State { return a.states }

func (a *agent) Submit(ctx context.Context, text string) error {
	a.mu.Lock()
	if a.typed != "" {
		defer a.mu.Unlock()
		return &notices.Error{Code: notices.AgentPromptInUse, Cause: agents.HalfTyped(a.typed)}
	}
	a.prompts = append(a.prompts, text)
	slow, refuse := a.slow, a.refuse
	if refuse == nil {
		a.arrivals = append(a.arrivals, arrival{text, time.Now(), time.Now().Add(slow)})
	}
	a.mu.Unlock()
	select {
	case <-time.After(slow):
		a.mu.Lock()
		defer a.mu.Unlock()
		if refuse == nil {
			a.taken = append(a.taken, text)
		}
		return refuse
	case <-ctx.Done():
		return notices.SendUnknown.Err()
	}
}

func (a *agent) Append(ctx context.Context, typed, text string) error {
	a.mu.Lock()
	a.typed = ""
	a.mu.Unlock()
	return a.Submit(ctx, typed+" "+text)
}

// Answer counts an answer with a word of a task in it as a prompt too, so that the word can be followed.
func (a *agent) Answer(ctx context.Context, _ string, labels [][]string) error {
	a.mu.Lock()
	a.answers = append(a.answers, labels)
	a.mu.Unlock()
	if taskWord.MatchString(labels[0][0]) {
		return a.Submit(ctx, labels[0][0])
	}
	return nil
}

func (a *agent) Stop(context.Context) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.stops++
	return a.refuse
}

func (a *agent) Command(_ context.Context, name string) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.commands = append(a.commands, name)
	return a.refuse
}

func (a *agent) behave(slow time.Duration, refuse error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.slow, a.refuse = slow, refuse
}

func (a *agent) received() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.prompts)
}

func (a *agent) acknowledged() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.taken)
}

func (a *agent) got(prompts ...string) {
	a.rig.t.Helper()
	must.Equal(a.rig.t, a.received(), prompts)
}

// emit publishes the state that follows from an event. A request with no id gets a new one.
func (a *agent) emit(event agents.Event) {
	switch event.Kind {
	case agents.TurnStarted:
		a.state.Begin()
	case agents.PlanUpdated:
		a.state.SetPlan(event.Plan)
	case agents.UserInputRequired:
		a.state.Ask(agents.Request{ID: cmp.Or(event.Request, a.rig.nextID()), Text: event.Text, Question: event.Question})
	case agents.UserInputResolved:
		a.state.Resolve(event.Request)
	default:
		a.state.End(event.Kind, event.Text)
	}
	a.state.Info = a.info
	a.states <- a.state
	a.rig.wait(time.Millisecond)
}

func (a *agent) tell(kind agents.Kind, text string) { a.emit(agents.Event{Kind: kind, Text: text}) }

func (a *agent) ask(parts ...agents.Part) {
	a.emit(agents.Event{Kind: agents.UserInputRequired, Question: &agents.Question{Parts: parts}})
}

var colour = agents.Part{Text: "Which colour?", Options: []string{"Red", "Blue"}}
