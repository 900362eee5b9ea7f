package render

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/math/fixed"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
)

func renderer(t testing.TB, scale float64) *Renderer {
	r := New(scale)
	t.Cleanup(r.Close)
	return r
}

// shown is all the text in the last frame, a line for each piece.
func shown(r *Renderer) string {
	var pieces []string
	for _, m := range r.marks {
		if m.text != "" {
			pieces = append(pieces, m.text)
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

func savePicture(t *testing.T, name string, frame Frame) {
	if flag.Lookup("test.artifacts").Value.String() != "true" {
		return // encoding is slow under the race detector
	}
	var file bytes.Buffer
	if err := png.Encode(&file, frame.Image); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(t.ArtifactDir(), name+".png"), file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}

// With -artifacts, this test also saves a picture of each state.
func TestEachStateSaysWhatItShould(t *testing.T) {
	want := map[string][]string{
		"empty":       {"claude · uploader · main", "idle", "Ctrl\nAlt\nSpace", "In a call", "Send", "End", "Mute"},
		"connecting":  {"No agent", "copies to the clipboard", "earshot talk toggle", "Connecting…", "Copy"},
		"listening":   {"Listening", "Draft", "keep the public API"},
		"chinese":     {"copy only", "Transcribing…", "请给上传客户端"},
		"cloud":       {"Speaking", "half duplex", "1:23 · 12,345 tokens · 64 s audio", "I added the timeout test"},
		"crowded":     {"2 more waiting", "voice only", "copy only", "Muted", "Unmute"},
		"quarantined": {"Microphone quarantined", "bell\ufffd escape\ufffd[31m \ufffdflipped tab"},
		"long":        {"↑ 23,"},
		"asking":      {"Send this?", "Cancel", "with a test.\n"},
		"countdown":   {"Sending in a moment", "Cancel"},
		"queued":      {"Queued", "Cancel", "Draft\nEdit\nThen update the changelog."},
		"delivering":  {"Sending…"},
		"working":     {"working", "2 of 5", "Write the retry loop", "SENT", "Sent to the agent."},
		"done":        {"AGENT_DONE", "48 tests pass."},
		"error":       {"LIVE_AUTH_REQUIRED"},
		"question":    {"waiting for you", "Which database", "2\nPostgreSQL"},
		"confirming":  {"Answer with this?", "\nAnswer\n"},
		"parts":       {"(choose any)", "Scroll for more"},
		"note":        {"Accept", "Discard", "- Keep the public API"},
	}
	for name, s := range states() {
		r := renderer(t, 1)
		frame := r.Render(Input{Snapshot: s, Now: noon})
		for _, phrase := range want[name] {
			if !strings.Contains(shown(r), phrase) {
				t.Errorf("%s lacks %q:\n%s", name, phrase, shown(r))
			}
		}
		if strings.Contains(shown(r), "Listening") != s.Call.Listening {
			t.Errorf("%s is wrong about listening", name)
		}
		savePicture(t, name, frame)
	}
}

func TestButtonRowNeverMoves(t *testing.T) {
	r := renderer(t, 1)
	for name, s := range states() {
		frame := r.Render(Input{Snapshot: s, Now: noon})
		centres := map[protocol.Op]image.Point{protocol.OpDraftSend: {50, 28}}
		if front.InCall(s) {
			centres[protocol.OpCallEnd], centres[front.MuteToggle(s).Op] = image.Pt(124, 28), image.Pt(196, 28)
		}
		for op, want := range centres {
			b := buttonFor(t, frame, op).Bounds
			if got := frame.Image.Rect.Max.Sub(b.Min.Add(b.Max).Div(2)); got != want {
				t.Errorf("%s: %s is %v from the bottom-right corner, want %v", name, op, got, want)
			}
		}
	}
}

func TestSendIsOfferedOnlyWhenItCanGo(t *testing.T) {
	r, all := renderer(t, 1), states()
	for name, want := range map[string]bool{"empty": false, "listening": true, "asking": true, "countdown": false, "queued": false, "delivering": false} {
		if got := !buttonFor(t, r.Render(Input{Snapshot: all[name], Now: noon}), protocol.OpDraftSend).Disabled; got != want {
			t.Errorf("%s: Send enabled = %v", name, got)
		}
	}
}

func TestRepaintingChangesEqualsPaintingAfresh(t *testing.T) {
	const scale = 1.25 // edges fall between pixels
	all, r, fresh := states(), renderer(t, scale), renderer(t, scale)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		s := *all[name]
		before := r.Render(Input{Snapshot: &s, Now: noon})
		s.Call.Level, s.Call.Muted = 0.3, !s.Call.Muted
		s.Draft.Text = strings.Replace(s.Draft.Text, "retries", "jiffy", 1)
		in := Input{Snapshot: &s, Now: noon.Add(700 * time.Millisecond), Hover: before.Buttons[0].ID()}
		fresh.image = nil
		if !bytes.Equal(r.Render(in).Image.Pix, fresh.Render(in).Image.Pix) {
			t.Errorf("%s: the repaint left traces", name)
		}
	}
}

func TestLevelRepaintsOnlyTheMeter(t *testing.T) {
	r, s := renderer(t, 1), states()["long"]
	s.Call.Listening = true
	r.Render(Input{Snapshot: s, Now: noon})
	lines := r.wraps[0].lines
	s.Call.Level = 1
	frame := r.Render(Input{Snapshot: s, Now: noon})
	if len(frame.Changed) != 1 || frame.Changed[0].Dx() > 32 || frame.Changed[0].Dy() > 32 {
		t.Errorf("repainted %v", frame.Changed)
	}
	if &r.wraps[0].lines[0] != &lines[0] {
		t.Error("the draft was wrapped again")
	}
	frame = r.Render(Input{Snapshot: s, Now: noon})
	if len(frame.Changed) > 0 || !frame.Next.IsZero() {
		t.Errorf("a still picture repainted %v and wants a timer at %v", frame.Changed, frame.Next)
	}
}

func TestLongDraftScrolls(t *testing.T) {
	r := renderer(t, 1)
	s := inCall(func(s *protocol.Snapshot) { s.Draft.Text = "FIRST " + longDraft + " LAST" })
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
	r, s := renderer(t, 1), states()["parts"]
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

func TestWrappingLosesNothingAndKeepsPunctuationOffLineStarts(t *testing.T) {
	setter := renderer(t, 1).typesetter(bodyType)
	text := states()["chinese"].Draft.Text + "\n\n" + request + strings.Repeat("x", 200)
	squash := strings.NewReplacer(" ", "", "\n", "")
	for width := 60; width < textWidth; width += 7 {
		var joined string
		for _, row := range setter.wrap(text, fixed.I(width)) {
			joined += row.text
			if setter.measure(row.text) > fixed.I(width+1) {
				t.Errorf("%q is wider than %d", row.text, width)
			}
			if strings.IndexAny(row.text, "，。）") == 0 {
				t.Errorf("at width %d a line starts with punctuation: %q", width, row.text)
			}
		}
		if squash.Replace(joined) != squash.Replace(text) {
			t.Fatalf("at width %d the text became %q", width, joined)
		}
	}
}

func TestFontsAreFoundInTurn(t *testing.T) {
	fonts := &renderer(t, 1).fonts
	fonts.find(regularFamily, 'a')
	if len(fonts.fonts) != 1 {
		t.Errorf("Latin text opened %d fonts", len(fonts.fonts))
	}
	for name, f := range map[string]*family{
		"fontconfig": {matches: chineseFamily.matches, sample: '发'},
		"built in":   {matches: func() []fontFile { return []fontFile{{path: "render_test.go"}} }, sample: 'a'},
	} {
		if index, _ := fonts.font(f).GlyphIndex(nil, f.sample); index == 0 {
			t.Errorf("%s: no glyph for %c; `make test` installs the fonts", name, f.sample)
		}
	}
}

func BenchmarkLevelRepaint(b *testing.B) {
	for _, name := range []string{"listening", "long"} {
		b.Run(name, func(b *testing.B) {
			r, s := renderer(b, 1), states()[name]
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
				r.Close()
			}
		})
	}
}

func TestANoticeDoesNotRepeatTheCardBelowIt(t *testing.T) {
	r := renderer(t, 1)
	for state, code := range map[string]notices.Code{"question": notices.AgentQuestion, "queued": notices.SendWaiting} {
		alone, both := noticed(code, notices.ToneAttention, code.Sentence()), states()[state]
		both.Notice = alone.Notice
		for s, want := range map[*protocol.Snapshot]bool{alone: true, both: false} {
			r.Render(Input{Snapshot: s, Now: noon})
			if strings.Contains(shown(r), string(code)) != want {
				t.Errorf("%s shown is not %v:\n%s", code, want, shown(r))
			}
		}
	}
}
