//go:build linux

package windows_test

import (
	"fmt"
	"image"
	"os/exec"
	"strconv"
	"strings"

	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

const overlayWidth = 480 // at 96 dots per inch

func (m machine) xdotool(args ...string) string {
	m.Helper()
	return desktop.Run(m, "xdotool", args...)
}

// visible lists the windows on the screen that an xdotool search finds.
func (m machine) visible(search ...string) []string {
	return desktop.Windows(m, append([]string{"--onlyvisible"}, search...)...)
}

func (m machine) moveTo(at image.Point) {
	m.xdotool("mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y))
}

func (m machine) focusEditor() (id string) {
	id = desktop.AwaitWindow(m, "--name", "Notepad")
	desktop.Activate(m, id)
	return id
}

// overlay waits for the overlay to be drawn, and returns its window.
func (m machine) overlay() string {
	m.earshot("draft", "set", "修复登录测试 and run it")
	window := desktop.AwaitWindow(m, "--name", "^Earshot$")
	desktop.Await(m, "text on the overlay", func() bool {
		colours, _ := exec.Command("import", "-window", window, "-format", "%k", "info:").Output()
		count, _ := strconv.Atoi(string(colours))
		return count > 100 && desktop.Bounds(window).Dy() < desktop.Bounds(window).Dx()/3 // not the welcome of a first launch
	})
	return window
}

func useOverlay(m machine) {
	editor := m.focusEditor()
	overlay := m.overlay()
	before := desktop.Bounds(overlay)
	must.Equal(m, before.Dx(), overlayWidth)

	grip, corner := image.Pt(before.Min.X+6, before.Max.Y-30), image.Point{}
	m.moveTo(grip)
	m.xdotool("mousedown", "1")
	for _, drag := range []image.Point{{-20, -20}, {-300, -200}} { // the second leaves the window behind
		m.moveTo(grip.Add(drag))
		corner = image.Pt(before.Min.X, before.Max.Y).Add(drag)
		desktop.Await(m, "the dragged overlay", func() bool { return desktop.Bounds(overlay).Min.X == corner.X })
	}
	m.xdotool("mouseup", "1")
	desktop.Await(m, "its place to be saved", func() bool {
		return m.earshot("config", "get", "overlay.position") == fmt.Sprintf("%d,%d", corner.X, corner.Y)
	})

	m.moveTo(corner.Add(image.Pt(overlayWidth-50, -28))) // Copy
	m.xdotool("click", "1")
	m.awaitClipboard("修复登录测试 and run it")
	must.Equal(m, m.xdotool("getwindowfocus"), editor)
	must.Equal(m, m.wine(standinExe, "foreground"), "Notepad")
}

func (m machine) awaitClipboard(text string) {
	m.Helper()
	desktop.Await(m, "the clipboard to hold "+text, func() bool {
		pasted, _ := exec.Command("xclip", "-o", "-selection", "clipboard").Output()
		return string(pasted) == text
	})
}

func copyDraft(m machine) {
	const text = "修复登录测试 😀\nand run it"
	m.earshot("draft", "set", text)
	m.earshot("draft", "send")
	m.awaitClipboard(text)
}

func scaleOverlay(m machine) { must.Equal(m, desktop.Bounds(m.overlay()).Dx(), overlayWidth*3/2) }

// quitFromMenu clicks the icon, which is the panel's first, and picks the last entry.
func quitFromMenu(m machine) {
	m.xdotool("mousemove", "16", "16", "click", "3")
	var menu image.Rectangle
	desktop.Await(m, "the menu", func() bool {
		for _, window := range m.visible("--class", "earshot.exe") {
			if name, err := exec.Command("xdotool", "getwindowname", window).Output(); err == nil && strings.TrimSpace(string(name)) == "" {
				menu = desktop.Bounds(window)
			}
		}
		return !menu.Empty()
	})
	m.moveTo(image.Pt(menu.Min.X+30, menu.Max.Y-10))
	m.xdotool("click", "1")
	m.awaitExit()
	m.refused(notices.NotRunning, "status")
}
