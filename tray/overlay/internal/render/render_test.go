package render

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
	"earshot/tray/internal/front"
)

// shown is all the text in the last frame, a line for each piece.
func shown(r *Renderer) string {
	var pieces []string
	for _, m := range r.marks {
		if m.line.Text != "" {
			pieces = append(pieces, m.line.Text)
		}
	}
	return strings.Join(pieces, "\n")
}

func buttonFor(t *testing.T, frame Frame, op protocol.Op) Button {
	t.Helper()
	at := slices.IndexFunc(frame.Buttons, func(b Button) bool { return b.Command.Op == op })
	if at < 0 {
		t.Fatalf("no button for %s", op)
	}
	return frame.Buttons[at]
}

func savePictures(t *testing.T, r *Renderer) {
	if flag.Lookup("test.artifacts").Value.String() != "true" {
		return // encoding is slow under the race detector
	}
	for name, s := range states() {
		for _, theme := range []string{"dark", "light"} {
			in := viewOf(name, s)
			in.Light = theme == "light"
			var file bytes.Buffer
			must.Equal(t, png.Encode(&file, r.Render(in).Image), nil)
			must.Equal(t, os.WriteFile(filepath.Join(t.ArtifactDir(), theme+"-"+name+".png"), file.Bytes(), 0o600), nil)
		}
	}
}

// With -artifacts, this test also saves a picture of each state in each theme.
func TestEachStateSaysWhatItShould(t *testing.T) {
	want := map[string][]string{
		"pill-listening":    {"Listening", "claude · uploader · main", "Audio stays here"},
		"pill-hands-free":   {"Listening", "Mute", "End"},
		"pill-cloud":        {"Audio goes to api.openai.com", "0:00"},
		"pill-starting":     {"Starting…", "No agent"},
		"pill-sent":         {"Sent.", "Stop"},
		"pill-working":      {"Working", "2 of 5", "Write the retry loop", "Stop"},
		"pill-news":         {"docs"},
		"pill-latched":      {"Escape discards"},
		"welcome-key-taken": {"Another program has Ctrl+Alt+Space", "Use Ctrl+Shift+Space to talk"},
		"pill-waiting":      {"Waiting for you", "Go there"},
		"pill-cleared":      {"Undo"},
		"welcome":           {"Ctrl\nAlt\nSpace", "say “send it”", "Connect an agent…", "copies to the clipboard"},
		"welcome-no-key":    {"earshot talk toggle", "Settings…"},
		"help":              {"send it\nSends the draft", "Hold Right Alt and speak"},
		"listening":         {"Listening", "Draft", "Undo", "Clear", "Copy", "keep the public API"},
		"chinese":           {"copy only", "Transcribing…", "请给上传客户端"},
		"cloud":             {"Speaking", "take turns", "1:23 · 12,345 tokens", "I added the timeout test", "Calls go to api.openai.com"},
		"crowded":           {"billing", "voice only", "copy only", "Muted", "Unmute"},
		"sessions":          {"billing\nweb app\ndocs\nparser", "+2", "2\nThen update the changelog.", "Afterwards", "Stop"},
		"quarantined":       {"The microphone is stuck", "bell\ufffd escape\ufffd[31m \ufffdflipped tab"},
		"long":              {"↑ 23,"},
		"asking":            {"Send this?", "Cancel", "with a test.\n", "say “yes”"},
		"countdown":         {"Sending in a moment", "Cancel"},
		"steering":          {"to steer the agent"},
		"command":           {"as a command", "/compact", "Use jitter too."},
		"queued":            {"Queued", "Undo\nThen update the changelog."},
		"delivering":        {"Sending…"},
		"approval":          {"in its own window.\nBash: rm -rf build && make test\n"},
		"reply-short":       {"The agent replied\nRead aloud\nDone. All 48 tests pass.\nHold"},
		"reply-read":        {"Speaking", "Hush"},
		"reply-long":        {"Uploads now retry", "I could not run", "Two tests still fail.", "Show all"},
		"reply-whole":       {"Changes", "    wait(backoff(try))", "Two tests still fail.", "Close"},
		"reply-question":    {"The agent asks", "\nShall I commit them?\n"},
		"reply-failed":      {"AGENT_FAILED", "overloaded"},
		"error":             {"LIVE_MIC_LOST"},
		"error-with-draft":  {"LIVE_MIC_LOST", "The draft is kept"},
		"question":          {"waiting for you", "Which database", "2\nPostgreSQL\nWipes the existing data", "your own answer"},
		"confirming":        {"Answer with this?", "\nAnswer\n"},
		"parts":             {"(choose any)", "Scroll for more"},
		"note":              {"Accept", "Discard", "- Keep the public API"},

		"pill-remote-offline": {"Ready", "devbox: Claude", "offline"},
		"remote":              {"devbox: Claude · uploader · main\nworking", "Stop", "Codex on devbox"},
		"remote-long-offline": {longHost + ": Claude", "offline", "Codex on build-server-07"},
	}
	r, all := New(1), states()
	for name, phrases := range want {
		r.Render(viewOf(name, all[name]))
		for _, phrase := range phrases {
			if !strings.Contains(shown(r), phrase) {
				t.Errorf("%s lacks %q:\n%s", name, phrase, shown(r))
			}
		}
	}
	savePictures(t, r)
}

func TestWhatHoldsInEveryState(t *testing.T) {
	r, code := New(1), regexp.MustCompile(`\b[A-Z]{4,}(_[A-Z]+)*\b`)
	for name, s := range states() {
		frame := r.Render(viewOf(name, s))
		text := shown(r)
		for fact, holds := range map[string]bool{
			"it says Listening only while it listens": strings.Contains(text, "Listening") == s.Call.Listening,
			"it says where audio goes":                strings.Contains(text, "Audio stays here") != s.Call.Route.AudioLeaves,
			"it warns exactly while audio leaves":     strings.Contains(text, "Audio goes to") == (s.Call.Route.AudioLeaves && s.Call.Listening),
			"only a failure has a code":               code.MatchString(text) == (strings.HasPrefix(name, "error") || name == "reply-failed"),
			"only a draft is kept":                    !strings.Contains(text, "draft is kept") || s.Draft.Text != "",
			"dictation by key is no call":             front.InCall(s) || !strings.Contains(text, "Mute") && !strings.Contains(text, "In a call"),
			"it is a pill if there is little to say":  (frame.Image.Rect.Dy() == pillHeight) == strings.HasPrefix(name, "pill-"),
			"it is no wider than the cards":           frame.Image.Rect.Dx() <= Width,
		} {
			if !holds {
				t.Errorf("in %s it is not so that %s:\n%s", name, fact, text)
			}
		}
		checkNoTextOverlaps(t, name, r)
	}
}

func checkNoTextOverlaps(t *testing.T, name string, r *Renderer) {
	t.Helper()
	const slack = overhang + 2
	for i, a := range r.marks {
		for _, b := range r.marks[:i] {
			if a.line.Text != "" && b.line.Text != "" && a.bounds.Inset(slack).Overlaps(b.bounds.Inset(slack)) {
				t.Errorf("in %s, %q lies on %q", name, a.line.Text, b.line.Text)
			}
		}
	}
}

func TestEveryInkCanBeReadOnItsBackgrounds(t *testing.T) {
	luminance := func(c color.RGBA) float64 {
		linear := func(v uint8) float64 { return math.Pow((float64(v)/255+0.055)/1.055, 2.4) }
		return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B) + 0.05
	}
	for _, p := range []palette{dark, light} {
		for _, ink := range []color.RGBA{p.bright, p.dim, p.faint, p.blue, p.green, p.amber, p.red, p.violet} {
			for _, behind := range []color.RGBA{p.ground, p.surface, p.raised, p.tint(ink)} {
				if a, b := luminance(ink), luminance(behind); max(a/b, b/a) < 4.5 {
					t.Errorf("%v on %v has a contrast of %.1f", ink, behind, max(a/b, b/a))
				}
			}
		}
	}
}

func TestTheFootersButtonsNeverMove(t *testing.T) {
	r := New(1)
	centres := map[protocol.Op]image.Point{
		protocol.OpDraftSend: {50, 28}, protocol.OpCallEnd: {124, 28}, protocol.OpCallMute: {196, 28}, protocol.OpCallUnmute: {196, 28},
	}
	for name, s := range states() {
		frame := r.Render(viewOf(name, s))
		for _, b := range frame.Buttons {
			want, fixed := centres[b.Command.Op]
			inFooter := !b.Command.Afterwards && !strings.HasPrefix(name, "pill-") && s.Enrolment == nil
			if got := frame.Image.Rect.Max.Sub(b.Bounds.Min.Add(b.Bounds.Max).Div(2)); fixed && got != want && inFooter {
				t.Errorf("%s: %s is %v from the bottom-right corner, want %v", name, b.Command.Op, got, want)
			}
		}
	}
}

func TestButtonsCarryTheirCommands(t *testing.T) {
	r, all := New(1), states()
	for name, commands := range map[string][]protocol.Command{
		"sessions": {
			{Op: protocol.OpStop}, {Op: protocol.OpSessionSwitch, ID: "c"}, {Op: protocol.OpDraftCancel, ID: "1"}, {Op: protocol.OpDraftCancel, ID: "2"},
			{Op: protocol.OpDraftSend, Afterwards: true}, {Op: protocol.OpDraftUndo}, {Op: protocol.OpDraftClear}, {Op: protocol.OpDraftCopy}, {Op: protocol.OpDraftType},
		},
		"pill-news":         {{Op: protocol.OpStop}, {Op: protocol.OpSessionSwitch, ID: "b"}, {Op: protocol.OpDismiss}},
		"welcome-key-taken": {{Op: protocol.OpConfigSet, ID: "hotkey.talk", Text: "ctrl+shift+space"}},
		"approval":          {{Op: protocol.OpSessionSwitch, ID: "a"}},
		"welcome":           {{Op: protocol.OpPanelOpen}, {Op: protocol.OpSay, Text: "help"}},
		"confirming":        {{Op: protocol.OpAnswerChoose, ID: "q", Text: "PostgreSQL"}, {Op: protocol.OpAnswer, ID: "q", Labels: []string{"SQLite"}}, {Op: protocol.OpDraftCancel}},
		"reply-long":        {{Op: protocol.OpReplyRead}, {Op: OpOpenReply}},
		"error-no-model":    {{Op: protocol.OpPanelOpen, ID: "speech"}},
		"note":              {{Op: protocol.OpNoteAccept}, {Op: protocol.OpNoteDiscard}},
	} {
		frame := r.Render(viewOf(name, all[name]))
		for _, want := range commands {
			if !slices.ContainsFunc(frame.Buttons, func(b Button) bool { return !b.Disabled && reflect.DeepEqual(b.Command, want) }) {
				t.Errorf("%s has no button for %+v", name, want)
			}
		}
	}
}

func TestSentGivesWayToWorking(t *testing.T) {
	r, in := New(1), viewOf("", states()["pill-sent"])
	in.Now = r.Render(in).Next
	must.Equal(t, in.Now, noon.Add(sentLife))
	r.Render(in)
	must.Contain(t, shown(r), "Working")
}

func TestAWholeReplyScrollsToItsEnd(t *testing.T) {
	r, in := New(1), viewOf("reply-whole", replied(protocol.AgentReply{Text: "FIRST\n" + strings.Repeat("a line\n", 500) + "LAST"}))
	r.Render(in)
	must.Contain(t, shown(r), "FIRST")
	r.Scroll(image.Pt(200, 100), 1000)
	r.Render(in)
	must.Contain(t, shown(r), "LAST")
}

func TestSendIsOfferedOnlyWhenItCanGo(t *testing.T) {
	r, all := New(1), states()
	for name, want := range map[string]bool{"crowded": false, "listening": true, "asking": true, "countdown": false, "queued": true, "delivering": false} {
		if got := !buttonFor(t, r.Render(Input{Snapshot: all[name], Now: noon}), protocol.OpDraftSend).Disabled; got != want {
			t.Errorf("%s: Send enabled = %v", name, got)
		}
	}
}

func TestRepaintingChangesEqualsPaintingAfresh(t *testing.T) {
	const scale = 1.25 // edges fall between pixels
	all, r, fresh := states(), New(scale), New(scale)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		s := *all[name]
		before := r.Render(viewOf(name, &s))
		s.Call.Level, s.Call.Muted = 0.3, !s.Call.Muted
		s.Draft.Text = strings.Replace(s.Draft.Text, "retries", "jiffy", 1)
		in := viewOf(name, &s)
		in.Now, in.Hover = noon.Add(700*time.Millisecond), before.Buttons[0].ID()
		fresh.image = nil
		if !bytes.Equal(r.Render(in).Image.Pix, fresh.Render(in).Image.Pix) {
			t.Errorf("%s: the repaint left traces", name)
		}
	}
}

func TestLevelRepaintsOnlyTheMeter(t *testing.T) {
	r, s := New(1), states()["long"]
	s.Call.Listening = true
	r.Render(Input{Snapshot: s, Now: noon})
	lines := r.wraps[wrapKey{s.Draft.Text, bodyType, textWidth}]
	s.Call.Level = 1
	frame := r.Render(Input{Snapshot: s, Now: noon})
	if len(frame.Changed) != 1 || frame.Changed[0].Dx() > 32 || frame.Changed[0].Dy() > 32 {
		t.Errorf("repainted %v", frame.Changed)
	}
	if &r.wraps[wrapKey{s.Draft.Text, bodyType, textWidth}][0] != &lines[0] {
		t.Error("the draft was wrapped again")
	}
	frame = r.Render(Input{Snapshot: s, Now: noon})
	if len(frame.Changed) > 0 || !frame.Next.IsZero() {
		t.Errorf("a still picture repainted %v and wants a timer at %v", frame.Changed, frame.Next)
	}
}

func TestLongDraftScrolls(t *testing.T) {
	r := New(1)
	s := dictating(func(s *protocol.Snapshot) { s.Draft.Text = "FIRST " + longDraft + " LAST" })
	expect := func(phrases ...string) {
		t.Helper()
		r.Render(Input{Snapshot: s, Now: noon})
		for _, phrase := range phrases {
			if !strings.Contains(shown(r), phrase) {
				t.Fatalf("no %q in:\n%s", phrase, shown(r))
			}
		}
	}
	expect("LAST", "↑")
	r.Scroll(image.Pt(200, 100), -2)
	expect("↑", "↓")
	r.Scroll(image.Pt(200, 100), -1e6)
	expect("FIRST", "↓ 23,")
	s.Draft.Text += " NEWEST"
	expect("NEWEST")
}

func TestEveryOptionCanBeScrolledToInLittleRoom(t *testing.T) {
	const room = 260
	r, s := New(1), states()["parts"]
	seen := map[ButtonID]bool{}
	for range 20 {
		frame := r.Render(Input{Snapshot: s, Now: noon, Room: room})
		if frame.Image.Rect.Dy() > room {
			t.Fatalf("%d pixels high", frame.Image.Rect.Dy())
		}
		for _, b := range frame.Buttons {
			if b.Command.Op == protocol.OpAnswerChoose {
				seen[b.ID()] = true
			}
		}
		r.Scroll(image.Pt(200, 100), 1)
	}
	if len(seen) != 9 {
		t.Errorf("reached %d of 9 options", len(seen))
	}
}

func BenchmarkLevelRepaint(b *testing.B) {
	for _, name := range []string{"listening", "long"} {
		b.Run(name, func(b *testing.B) {
			r, s := New(1), states()[name]
			s.Call.Listening = true
			r.Render(Input{Snapshot: s, Now: noon})
			for b.Loop() {
				s.Call.Level = 1 - s.Call.Level
				r.Render(Input{Snapshot: s, Now: noon})
			}
		})
	}
}

func BenchmarkFirstPaint(b *testing.B) {
	for _, name := range []string{"listening", "chinese", "long"} {
		b.Run(name, func(b *testing.B) {
			s := states()[name]
			for b.Loop() {
				r := New(1)
				r.Render(Input{Snapshot: s, Now: noon})
			}
		})
	}
}

func TestANoticeDoesNotRepeatTheCardBelowIt(t *testing.T) {
	r := New(1)
	for state, code := range map[string]notices.Code{"question": notices.AgentQuestion, "queued": notices.SendWaiting} {
		alone, both := noticed(code), states()[state]
		both.Notice = alone.Notice
		for s, want := range map[*protocol.Snapshot]bool{alone: true, both: false} {
			r.Render(Input{Snapshot: s, Now: noon})
			if strings.Contains(shown(r), code.Sentence()) != want {
				t.Errorf("%s shown is not %v:\n%s", code, want, shown(r))
			}
		}
	}
}
