package overlay

import (
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/tray/internal/fronttest"
)

const firstOutput, secondOutput = "X11-1", "X11-2"

// onSway is the real overlay on a real compositor, above a white terminal that writes what is typed to a file.
type onSway struct {
	*desktop.Sway
	*fronttest.Core
	t     *testing.T
	typed string
	ended <-chan error
}

func startOnSway(t *testing.T, position string) onSway {
	s := onSway{Sway: desktop.StartSway(t), t: t, typed: filepath.Join(t.TempDir(), "typed")}
	s.Terminal("editor", "sh", "-c", `printf '\033[?25l'; stty -echo; cat >"$0"`, s.typed)
	s.Command("fullscreen enable")
	var x11Window string
	s.Core, x11Window, s.ended = start(t, position)
	must.Equal(t, x11Window, "")
	return s
}

// bar finds what is not the colour of an output's top right corner.
func (s onSway) bar(output string) (found image.Rectangle) {
	shot := s.Screenshot(output)
	size := shot.Bounds().Size()
	for y := range size.Y {
		for x := 0; x < size.X; x += 40 {
			if shot.At(x, y) != shot.At(size.X-1, 0) {
				found = found.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	for x, y := 0, (found.Min.Y+found.Max.Y)/2; x < size.X && !found.Empty(); x++ {
		if shot.At(x, y) != shot.At(size.X-1, 0) {
			found = found.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return found
}

// awaitBar waits for the bar to have its bottom-left corner at a place, in the output's real pixels.
func (s onSway) awaitBar(output string, corner image.Point, scale int) (found image.Rectangle) {
	s.t.Helper()
	desktop.Await(s.t, fmt.Sprint("the bar at ", corner, " on ", output), func() bool {
		found = s.bar(output)
		return image.Pt(found.Min.X, found.Max.Y) == corner && found.Dx() == 480*scale
	})
	return found
}

// click comes by way of the bar's bare edge, since a button that appears under the pointer is slow to arm.
func (s onSway) click(bounds image.Rectangle, offset image.Point, scale int) {
	point(s.t, bounds.Max.Sub(toBare.Mul(scale)))
	point(s.t, bounds.Max.Sub(offset.Mul(scale)), "click", "1")
}

func TestLayerTakesClicksAndTheWheelButNeverTheKeyboard(t *testing.T) {
	s := startOnSway(t, "")
	s.Publish(drafting("Run the tests.", 3))
	corner := image.Pt(776, 600)
	bounds := s.awaitBar(firstOutput, corner, 1)
	awaitBlueSend(t, bounds, 1)
	s.click(bounds, toSend, 1)
	s.Expect(t, protocol.Command{Op: protocol.OpDraftSend, Revision: 3})
	desktop.Run(t, "xdotool", "type", "still here\n")
	desktop.Await(t, "the typed line", func() bool {
		got, _ := os.ReadFile(s.typed)
		return string(got) == "still here\n"
	})

	s.Publish(drafting(strings.Repeat("words and more words\n", 30), 4))
	desktop.Await(t, "the bar to grow", func() bool { return s.bar(firstOutput).Dy() > bounds.Dy() })
	bounds = s.awaitBar(firstOutput, corner, 1)
	s.click(bounds, toMute, 1)
	s.Expect(t, protocol.Command{Op: protocol.OpCallMute})
	text := image.Rect(0, 40, 480, 250).Add(bounds.Min)
	tail := fmt.Sprint(screenshot(t, text))
	point(t, bounds.Min.Add(image.Pt(200, 120)), "click", "4")
	desktop.Await(t, "the draft to scroll up", func() bool { return fmt.Sprint(screenshot(t, text)) != tail })
	desktop.Run(t, "xdotool", "click", "5")
	desktop.Await(t, "the draft to scroll back", func() bool { return fmt.Sprint(screenshot(t, text)) == tail })

	s.Publish(countingDown())
	point(t, bounds.Max.Sub(toBare), "click", "3")
	s.Expect(t, protocol.Command{Op: protocol.OpDraftCancel})
	s.Publish(protocol.Snapshot{})
	desktop.Await(t, "the bar to hide", func() bool { return s.bar(firstOutput).Empty() })
	s.Publish(drafting("Again.", 5))
	s.awaitBar(firstOutput, corner, 1)

	s.Kill()
	select {
	case err := <-s.ended:
		must.Code(t, err, notices.OverlayDisplayLost)
	case <-time.After(desktop.Patience):
		t.Fatal("Run outlived the compositor")
	}
}

func TestLayerIsDraggedAndFollowsOutputs(t *testing.T) {
	s := startOnSway(t, "100,400")
	s.Publish(drafting("Run the tests.", 1))
	bounds := s.awaitBar(firstOutput, image.Pt(100, 400), 1)
	point(t, bounds.Max.Sub(toBare), "mousedown", "1", "mousemove_relative", "20", "200")
	s.awaitBar(firstOutput, image.Pt(120, 600), 1)
	desktop.Run(t, "xdotool", "mousemove_relative", "30", "-130", "mouseup", "1")
	s.Expect(t, protocol.Command{Op: protocol.OpConfigSet, ID: positionKey, Text: "150,470"})
	bounds = s.awaitBar(firstOutput, image.Pt(150, 470), 1)
	s.click(bounds, toEnd, 1)
	s.Expect(t, protocol.Command{Op: protocol.OpCallEnd})

	t.Log("a HiDPI output")
	s.Command("output X11-1 scale 2")
	s.click(s.awaitBar(firstOutput, image.Pt(150, 470), 2), toMute, 2)
	s.Expect(t, protocol.Command{Op: protocol.OpCallMute})
	s.Command("output X11-1 scale 1")
	bounds = s.awaitBar(firstOutput, image.Pt(150, 470), 1)

	t.Log("a drag to a new output")
	s.Command("create_output")
	s.Command("output X11-2 position 1280 0")
	s.Front(secondOutput)
	grip := bounds.Max.Sub(toBare)
	s.Command(fmt.Sprintf("seat seat0 cursor set %d %d; seat seat0 cursor press button1", grip.X, grip.Y))
	point(t, grip.Add(image.Pt(20, 0)))
	s.awaitBar(secondOutput, image.Pt(170, 470), 1)
	must.Equal(t, s.bar(firstOutput), image.Rectangle{})
	s.Command("seat seat0 cursor release button1")
	s.Expect(t, protocol.Command{Op: protocol.OpConfigSet, ID: positionKey, Text: "1450,470"})

	t.Log("which goes, as does the last one, and another comes")
	s.Unplug(secondOutput)
	s.awaitBar(firstOutput, image.Pt(800, 470), 1)
	s.Unplug(firstOutput)
	s.Publish(drafting("Unseen.", 2))
	s.Command("output X11-3 position 1280 0")
	s.Command("create_output")
	s.awaitBar("X11-3", image.Pt(170, 470), 1)
}

func TestAButtonFoundUnderThePointerIgnoresAHastyClick(t *testing.T) {
	onStage(t, func(t *testing.T, s *stage) {
		s.publish(drafting("text", 1))
		s.act(toSend, pointerFound, pressed, released)
		s.ExpectNone(t)
		s.pass(reactionTime)
		s.click(toSend)
		s.Expect(t, protocol.Command{Op: protocol.OpDraftSend, Revision: 1})
	})
}

func TestWithoutLayerShellTheOverlayUsesX(t *testing.T) {
	socket := filepath.Join(os.Getenv("DESKTOP_DIR"), "bare-compositor")
	listener, err := net.Listen("unix", socket)
	must.Code(t, err, "")
	defer listener.Close()
	go func() { // offers nothing, and says that it has finished doing so
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			_ = binary.Write(conn, binary.NativeEndian, []uint32{3, 12 << 16, 0})
			_, _ = io.Copy(io.Discard, conn)
		}
	}()
	t.Setenv("XDG_SESSION_TYPE", "wayland")
	t.Setenv("WAYLAND_DISPLAY", socket)
	core, id, _ := start(t, "")
	core.Publish(drafting("Run the tests.", 1))
	awaitBlueSend(t, awaitShown(t, id), 1)
}
