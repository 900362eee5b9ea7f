package terminal

import (
	"context"
	"os/exec"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode"

	"github.com/creack/pty"

	"earshot/agents"
	"earshot/agents/internal/proc"
	"earshot/agents/internal/screen"
	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

// puppet is an agent and its terminal, for the moments that a real one cannot be made to hit.
type puppet struct {
	Agent
	composer             Composer
	pasted, keys         string
	afterPaste, afterKey func()
}

func (*puppet) Name() string                                { return "Puppet" }
func (*puppet) Headless(proc.Process) bool                  { return false }
func (*puppet) Journal(proc.Process, string) string         { return "" }
func (*puppet) Status(string, func() screen.Screen) Status  { return Status{} }
func (p *puppet) Composer(string, screen.Screen) Composer   { return p.composer }
func (*puppet) Commands() agents.Commands                   { return agents.Commands{Prefixes: "!/&", Words: QuitWords} }
func (*puppet) SlashCommands() []string                     { return []string{"compact"} }
func (*puppet) Pastes(text string) []string                 { return []string{text} }
func (*puppet) Quotes(heard, prompt string) bool            { return SameText(heard, prompt) }
func (*puppet) Look(context.Context) (screen.Screen, error) { return screen.Screen{}, nil }

func (p *puppet) Paste(_ context.Context, text string) error {
	p.pasted, p.composer.Text = p.pasted+text, text
	p.afterPaste()
	return nil
}

func (p *puppet) Press(_ context.Context, key screen.Key) error {
	p.keys += string(key)
	p.afterKey()
	return nil
}

func (p *puppet) Answer(ctx context.Context, press Press, _ agents.Question, _ [][]string) error {
	return press(ctx, "1", func(screen.Screen) bool {
		p.afterPaste()
		return p.composer.State == Dialog
	})
}

type stage struct {
	*session
	*puppet
	kill func()
}

func (s stage) hook(r Report) { s.onHook(message{Report: r, At: time.Now()}, nil) }

// onStage runs a test on a fake clock, with a real process in the foreground of a real terminal.
func onStage(t *testing.T, test func(*testing.T, stage)) {
	cmd := exec.Command("sleep", "600")
	terminal, err := pty.Start(cmd)
	must.Equal(t, err, nil)
	defer terminal.Close()
	kill := func() { _, _ = cmd.Process.Kill(), cmd.Wait() }
	defer kill()
	synctest.Test(t, func(t *testing.T) {
		process, _ := proc.Find(cmd.Process.Pid)
		p := &puppet{composer: Composer{State: Ready}, afterPaste: func() {}, afterKey: func() {}}
		s := newSession(t.Context(), NewHub(Config{Wrappers: &link.Terminals{}, Mods: &link.Mods{}}), p, process, Report{})
		s.pane = p
		test(t, stage{s, p, kill})
	})
}

func TestNoEnterIfAnythingChangesAfterThePaste(t *testing.T) {
	for name, c := range map[string]struct {
		change func(stage)
		want   notices.Code
	}{
		"a dialog is drawn":     {func(s stage) { s.puppet.composer.State = Dialog }, notices.SendNotEntered},
		"a dialog is announced": {func(s stage) { s.hook(Report{What: Asked, SubAgent: true}) }, notices.SendNotEntered},
		"the user types":        {func(s stage) { s.puppet.composer.Text += "x" }, notices.SendNotEntered},
		"the paste is lost":     {func(s stage) { s.puppet.composer.Text = "" }, notices.SendNotEntered},
		"shell mode begins":     {func(s stage) { s.puppet.composer.State = OtherMode }, notices.SendNotEntered},
		"the agent dies":        {func(s stage) { s.kill() }, notices.AgentGone},
	} {
		t.Run(name, func(t *testing.T) {
			onStage(t, func(t *testing.T, s stage) {
				s.afterPaste = func() { c.change(s) }
				must.Code(t, s.Submit(t.Context(), "hello"), c.want)
				must.Equal(t, s.keys, "")
			})
		})
	}
}

// waiting starts a Submit, and returns once it has pressed Enter and the composer is empty again.
func (s stage) waiting(t *testing.T, text string) <-chan error {
	result, entered := make(chan error, 1), make(chan struct{})
	s.afterKey = func() { close(entered) }
	go func() {
		result <- s.Submit(t.Context(), text)
	}()
	<-entered
	synctest.Wait()
	s.puppet.composer.Text = ""
	return result
}

// turn plays a whole turn's hooks.
func (s stage) turn(prompt string) {
	s.hook(Report{What: Prompted, Text: prompt})
	s.hook(Report{What: Stopped})
	synctest.Wait()
}

func TestSentOnlyWhenThePromptHookQuotesTheDraftHoweverLate(t *testing.T) {
	const long = "a request that goes on for more than its first forty characters"
	for draft, others := range map[string][]string{
		"@notes":      {"", "something else", "@other"},
		"ok":          {"look at this", "ok then"},
		"👍":           {"", "👎"},
		long + " now": {long, long + " later", "<task-notification>" + long + " now"},
	} {
		onStage(t, func(t *testing.T, s stage) {
			sent := s.waiting(t, draft)
			time.Sleep(time.Hour)
			for _, other := range others {
				s.turn(other)
				must.Equal(t, len(sent), 0)
			}
			s.turn(strings.ReplaceAll(draft, " ", "\n  "))
			must.Code(t, <-sent, "")
			must.Equal(t, s.keys, "\r")
		})
	}
}

func TestOneHookSettlesOneOfTwoSends(t *testing.T) {
	onStage(t, func(t *testing.T, s stage) {
		first, second := s.waiting(t, "hello"), s.waiting(t, "hello")
		s.hook(Report{What: Prompted, Text: "hello"}) // the hook is installed twice
		s.turn("hello")
		must.Code(t, <-second, "")
		must.Equal(t, len(first), 0)
		s.close()
		must.Code(t, <-first, notices.SendUnknown)
		must.Equal(t, len(s.receipts), 0)
	})
}

func TestNoEnterAfterTheHandOverLimit(t *testing.T) {
	onStage(t, func(t *testing.T, s stage) {
		s.afterPaste = func() { time.Sleep(agents.HandOverLimit) }
		must.Code(t, s.Submit(t.Context(), "hello"), notices.SendNotEntered)
		must.Equal(t, s.keys, "")
	})
}

func TestNoKeyOnceTheQuestionHasGone(t *testing.T) {
	for want, replace := range map[notices.Code]func(stage){
		notices.QuestionGone:   func(s stage) { s.hook(Report{What: Asked, Tool: "approval", Alone: true}) },
		notices.AnswerNotTaken: func(s stage) { s.puppet.composer.State = Unrecognised }, // no hook has told of it yet
	} {
		onStage(t, func(t *testing.T, s stage) {
			s.hook(Report{What: Asked, Question: &agents.Question{Parts: []agents.Part{{Options: []string{"Yes"}}}}})
			s.puppet.composer.State = Dialog
			s.afterPaste = func() { replace(s) }
			must.Code(t, s.session.Answer(t.Context(), s.turns.open[0].ID, [][]string{{"Yes"}}), want)
			must.Equal(t, s.keys, "")
		})
	}
}

func FuzzLiteral(f *testing.F) {
	for _, seed := range []string{"!ls", "\x00\u200b /clear", "a\x1b[201~\rb", "\u009b201~", "Exit\n", "\xff!"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := literal(text, new(puppet).Commands())
		if strings.IndexAny(got, "!/") == 0 || got != strings.TrimSpace(got) || strings.EqualFold(got, "exit") ||
			strings.ContainsFunc(got, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
			t.Fatalf("%q became %q", text, got)
		}
	})
}

func TestEscapeIsPressedOnlyWhereItEndsATurn(t *testing.T) {
	for name, c := range map[string]struct {
		arrange func(stage)
		want    notices.Code
		keys    string
	}{
		"at work":               {func(stage) {}, "", "\x1b"},
		"under an approval":     {func(s stage) { s.hook(Report{What: Asked}); s.puppet.composer.State = Dialog }, "", "\x1b"},
		"after the turn":        {func(s stage) { s.hook(Report{What: Stopped}) }, notices.NothingToStop, ""},
		"background work":       {func(s stage) { s.hook(Report{What: Stopped, Background: true}) }, notices.AgentCannot, ""},
		"at an idle prompt":     {func(s stage) { s.puppet.composer.State = Ready }, notices.StopFailed, ""},
		"under a menu":          {func(s stage) { s.puppet.composer.State = Dialog }, notices.StopFailed, ""},
		"on an unknown screen":  {func(s stage) { s.puppet.composer.State = Unrecognised }, notices.StopFailed, ""},
		"stuck in insert mode":  {func(s stage) { s.puppet.composer.Inserting = true }, notices.StopFailed, "\x1b"},
		"when a shell has come": {func(s stage) { s.kill() }, notices.AgentGone, ""},
	} {
		t.Run(name, func(t *testing.T) {
			onStage(t, func(t *testing.T, s stage) {
				s.hook(Report{What: Prompted})
				s.puppet.composer.State = Working
				c.arrange(s)
				must.Code(t, s.Stop(t.Context()), c.want)
				must.Equal(t, s.keys, c.keys)
			})
		})
	}
}

func TestASecondStopNeverMakesADoubleEscape(t *testing.T) {
	onStage(t, func(t *testing.T, s stage) {
		s.hook(Report{What: Prompted})
		s.puppet.composer.State = Working
		must.Code(t, s.Stop(t.Context()), "")
		time.AfterFunc(time.Second, func() { s.hook(Report{What: Stopped}) })
		must.Code(t, s.Stop(t.Context()), notices.NothingToStop)
		must.Equal(t, s.keys, "\x1b")
	})
}
