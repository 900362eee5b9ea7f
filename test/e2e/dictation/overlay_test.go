package dictation_test

import (
	"image"
	"strconv"
	"testing"
	"time"

	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/program"
)

// overlayBounds is empty while the overlay is hidden.
func overlayBounds(t testing.TB) image.Rectangle {
	return desktop.Bounds(overlayWindow(t))
}

func TestAFirstLaunchShowsTheFirstStepsAndAHoldOnlyAPill(t *testing.T) {
	const pillHeight = 48
	u := atKeyboard(t)
	desktop.Await(t, "the first steps", func() bool { return overlayBounds(t).Dy() > 3*pillHeight })

	// It tries again because the overlay ignores a click on a button that has only just appeared.
	desktop.Await(t, "the click on “What can I say?”", func() bool {
		if at := overlayBounds(t).Max.Sub(image.Pt(210, 77)); at.X > 0 && len(u.Now().Help) == 0 {
			desktop.Run(t, "xdotool", "mousemove", "0", "0", "mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y), "click", "1", "sleep", "0.2", "mousemove", "0", "0")
		}
		return len(u.Now().Help) > 0
	})
	u.Do(protocol.Command{Op: protocol.OpDismiss})
	desktop.Await(t, "the overlay to hide", func() bool { return overlayWindow(t) == "" })

	u.Talk(true)
	defer u.Talk(false)
	desktop.Await(t, "the pill", func() bool { return overlayBounds(t).Dy() == pillHeight })
}

// Chinese and emoji have the largest fonts.
func BenchmarkOverlayMemory(b *testing.B) {
	u, rest := atKeyboard(b), func() { time.Sleep(15 * time.Second) }
	u.Quit() // a second launch has no welcome
	u.Start()
	atRest := program.Cost{PrivateMegabytes: program.IdleTarget.PrivateMegabytes}
	u.ReportCost(b, "unshown", atRest, func() { time.Sleep(time.Second) })
	for _, draft := range [][2]string{{"english", "Fix the tests."}, {"scripts", "修复测试 ✅ أصلح תקן परीक्षण ทดสอบ"}} {
		u.Run("draft", "set", draft[1])
		desktop.Await(b, "the overlay", func() bool { return overlayWindow(b) != "" })
		u.ReportCost(b, draft[0], program.Cost{}, func() { time.Sleep(time.Second) })
	}
	u.Do(protocol.Command{Op: protocol.OpDismiss})
	u.ReportCost(b, "hidden-15s", atRest, rest)
}
