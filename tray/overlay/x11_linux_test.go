package overlay

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/randr"
	"github.com/jezek/xgb/xproto"

	"earshot/internal/notices"
	"earshot/internal/platform/x11"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/tray/internal/fronttest"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "keyring") }

// start runs the real overlay, and returns its core, its window's id and what Run returns.
func start(t testing.TB, position string) (*fronttest.Core, string, <-chan error) {
	t.Helper()
	desktop.Await(t, "the previous overlay to go", func() bool { return search(t, "^Earshot$") == "" })
	desktop.Run(t, "xdotool", "mousemove", "0", "0")
	core, ready, ended := fronttest.NewCore(), make(chan struct{}), make(chan error, 1)
	go func() {
		defer close(ended)
		ended <- Run(t.Context(), core, Options{Position: position, Ready: func() { close(ready) }})
	}()
	t.Cleanup(func() { <-ended })
	select {
	case <-ready:
	case err := <-ended:
		t.Fatal(err)
	}
	return core, search(t, "^Earshot$"), ended
}

func search(t testing.TB, name string, options ...string) string {
	return strings.Join(desktop.Windows(t, append(options, "--name", name)...), " ")
}

func awaitShown(t testing.TB, id string) image.Rectangle {
	t.Helper()
	desktop.Await(t, "the overlay", func() bool { return search(t, "^Earshot$", "--onlyvisible") == id })
	return desktop.Bounds(id)
}

func point(t *testing.T, at image.Point, then ...string) {
	t.Helper()
	desktop.Run(t, "xdotool", append([]string{"mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y)}, then...)...)
}

func screenshot(t *testing.T, area image.Rectangle) image.Image {
	t.Helper()
	crop := fmt.Sprintf("%dx%d+%d+%d", area.Dx(), area.Dy(), area.Min.X, area.Min.Y)
	shot, err := png.Decode(strings.NewReader(desktop.Run(t, "import", "-silent", "-window", "root", "-crop", crop, "png24:-")))
	if err != nil {
		t.Fatal(err)
	}
	return shot
}

func awaitBlueSend(t *testing.T, bounds image.Rectangle, scale int) {
	t.Helper()
	desktop.Await(t, "a blue Send button on the screen", func() bool {
		at := bounds.Size().Sub(toSend.Add(image.Pt(0, 12)).Mul(scale))
		r, _, b, _ := screenshot(t, bounds).At(at.X, at.Y).RGBA()
		return b > 0xc000 && r < 0x6000
	})
}

// terminal fills the screen with a white xterm that has the focus and writes what is typed to a file.
func terminal(t *testing.T, title string) (id, typed string) {
	t.Helper()
	typed = filepath.Join(t.TempDir(), "typed")
	desktop.Start(t, exec.Command("xterm", "-T", title, "-bg", "white", "-fullscreen", "-e", "tee", typed))
	desktop.Await(t, "the terminal's focus", func() bool {
		id = search(t, title, "--onlyvisible")
		return id != "" && desktop.Peek("xdotool", "getwindowfocus", "-f") == id
	})
	return id, typed
}

func TestClicksArriveWhileTypingStaysInTheTerminal(t *testing.T) {
	_, typed := terminal(t, "editor")
	core, id, _ := start(t, "")
	if class := desktop.Run(t, "xprop", "-id", id, "WM_CLASS"); !strings.Contains(class, `"earshot"`) {
		t.Error(class)
	}
	core.Publish(drafting("Run the tests.", 3))
	bounds := awaitShown(t, id)
	awaitBlueSend(t, bounds, 1)
	desktop.Await(t, "the terminal to show through the round corner", func() bool {
		return color.GrayModel.Convert(screenshot(t, bounds).At(1, 1)) == color.Gray{Y: 0xff}
	})
	for offset, want := range map[image.Point]protocol.Command{
		toSend: {Op: protocol.OpDraftSend, Revision: 3}, toMute: {Op: protocol.OpCallMute}, toEnd: {Op: protocol.OpCallEnd},
	} {
		point(t, bounds.Max.Sub(offset), "click", "1")
		core.Expect(t, want)
	}
	desktop.Run(t, "xdotool", "type", "still here\n")
	desktop.Await(t, "the typed line", func() bool {
		got, _ := os.ReadFile(typed)
		return string(got) == "still here\n"
	})

	core.Publish(drafting(strings.Repeat("more\n", 5), 4))
	desktop.Await(t, "the bar to grow", func() bool { return desktop.Bounds(id).Dy() > bounds.Dy() })
	if grown := desktop.Bounds(id); grown.Max != bounds.Max {
		t.Errorf("the corner moved from %v to %v", bounds.Max, grown.Max)
	}
	core.Publish(protocol.Snapshot{})
	desktop.Await(t, "the overlay to hide", func() bool { return search(t, "^Earshot$", "--onlyvisible") == "" })
	core.Publish(drafting("Again.", 5))
	awaitBlueSend(t, awaitShown(t, id), 1)
}

func TestStaysOnTop(t *testing.T) {
	core, id, _ := start(t, "")
	core.Publish(drafting("Run the tests.", 1))
	bounds := awaitShown(t, id)
	first, _ := terminal(t, "first")
	terminal(t, "second")
	awaitBlueSend(t, bounds, 1)

	// Openbox keeps its windows below ours by itself. Other window managers do not, so bury it as they would.
	conn, err := xgb.NewConn()
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	window, _ := strconv.Atoi(id)
	if err := xproto.ConfigureWindowChecked(conn, xproto.Window(window), xproto.ConfigWindowStackMode, []uint32{xproto.StackModeBelow}).Check(); err != nil {
		t.Fatal(err)
	}
	desktop.Activate(t, first)
	desktop.Run(t, "xdotool", "windowraise", first)
	awaitBlueSend(t, bounds, 1)
}

func TestDragIsKeptOnScreenAndSaved(t *testing.T) {
	core, id, _ := start(t, "100,400")
	core.Publish(drafting("Run the tests.", 1))
	point(t, awaitShown(t, id).Max.Sub(toBare), "mousedown", "1", "mousemove_relative", "50", "70", "mouseup", "1")
	core.Expect(t, protocol.Command{Op: protocol.OpConfigSet, ID: "overlay.position", Text: "150,470"})
	desktop.Await(t, "the window to follow", func() bool { return desktop.Bounds(id).Max == image.Pt(630, 470) })
	point(t, desktop.Bounds(id).Max.Sub(toBare), "mousedown", "1", "mousemove", "1279", "799", "mouseup", "1")
	core.Expect(t, protocol.Command{Op: protocol.OpConfigSet, ID: "overlay.position", Text: "800,800"})
}

func TestWheelScrollsTheDraft(t *testing.T) {
	core, id, _ := start(t, "")
	core.Publish(drafting(strings.Repeat("words and more words\n", 30), 1))
	bounds := awaitShown(t, id)
	awaitBlueSend(t, bounds, 1)
	tail := fmt.Sprint(screenshot(t, bounds))
	point(t, bounds.Min.Add(image.Pt(200, 120)), "click", "4")
	desktop.Await(t, "the draft to scroll up", func() bool { return fmt.Sprint(screenshot(t, bounds)) != tail })
	desktop.Run(t, "xdotool", "click", "5")
	desktop.Await(t, "the draft to scroll back", func() bool { return fmt.Sprint(screenshot(t, bounds)) == tail })
}

func TestFollowsXftDPI(t *testing.T) {
	desktop.Run(t, "xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.hinting:\t1\nXft.dpi:\t192\n")
	t.Cleanup(func() { desktop.Run(t, "xprop", "-root", "-remove", "RESOURCE_MANAGER") })
	core, id, _ := start(t, "")
	core.Publish(drafting("Run the tests.", 1))
	bounds := awaitShown(t, id)
	if bounds.Dx() != 960 {
		t.Errorf("%d pixels wide", bounds.Dx())
	}
	awaitBlueSend(t, bounds, 2)
	point(t, bounds.Max.Sub(toEnd.Mul(2)), "click", "1")
	core.Expect(t, protocol.Command{Op: protocol.OpCallEnd})
}

func TestPrimaryMonitorComesFirst(t *testing.T) {
	opened, err := openWindow()
	if err != nil {
		t.Fatal(err)
	}
	defer opened.close()
	w := opened.(*x11Window)
	right := randr.MonitorInfo{Primary: true, X: 640, Width: 640, Height: 500}
	if err := x11.InternAtoms(w.conn, map[string]*xproto.Atom{"right": &right.Name}); err != nil {
		t.Fatal(err)
	}
	if err := randr.SetMonitorChecked(w.conn, w.root, right).Check(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = randr.DeleteMonitorChecked(w.conn, w.root, right.Name).Check() }()
	if got := w.monitors(); len(got) != 2 || got[0] != image.Rect(640, 0, 1280, 500) {
		t.Errorf("got %v", got)
	}
}

func TestScaleSettings(t *testing.T) {
	for settings, want := range map[[2]string]float64{
		{"", ""}: 1, {"Xft.dpi: 144", ""}: 1.5, {"", "2"}: 2, {"Xft.dpi:\t192\n", "2"}: 2,
		{"Xft.dpi: NaN", "-3"}: 1, {"Xft.dpi: 99999", "big"}: maxScale,
	} {
		if got := scaleFrom(settings[0], settings[1]); got != want {
			t.Errorf("%q gave %v, want %v", settings, got, want)
		}
	}
}

func TestNoDisplay(t *testing.T) {
	t.Setenv("DISPLAY", "")
	err := Run(context.Background(), fronttest.NewCore(), Options{Ready: func() { t.Error("ready without a display") }})
	if notices.CodeOf(err) != notices.OverlayNoDisplay {
		t.Errorf("got %v", err)
	}
}

func TestLostDisplay(t *testing.T) {
	core, id, ended := start(t, "")
	core.Publish(countingDown())
	awaitShown(t, id)
	desktop.Run(t, "xdotool", "windowkill", id) // the server drops the connection
	select {
	case err := <-ended:
		if notices.CodeOf(err) != notices.OverlayDisplayLost {
			t.Errorf("got %v", err)
		}
	case <-time.After(desktop.Patience):
		t.Fatal("Run did not return")
	}
}

// BenchmarkLevelMeter reports this process's share of a core while the meter moves at 20 Hz over the longest draft.
func BenchmarkLevelMeter(b *testing.B) {
	core, id, _ := start(b, "")
	s := drafting(strings.Repeat("word 文字 ", 3000), 1)
	s.Call.Listening = true
	core.Publish(s)
	awaitShown(b, id)
	used := func() int64 {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return usage.Utime.Nano() + usage.Stime.Nano()
	}
	before := used()
	for b.Loop() {
		s.Call.Level = 1 - s.Call.Level
		core.Publish(s)
		time.Sleep(time.Second / 20)
	}
	b.ReportMetric(100*float64(used()-before)/float64(b.Elapsed()), "%core")
}
