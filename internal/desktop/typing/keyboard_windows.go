package typing

import (
	"context"
	"slices"
	"unicode/utf16"

	"golang.org/x/sys/windows"

	"earshot/internal/notices"
	"earshot/internal/platform/win32"
)

var getAsyncKeyState = win32.User32.NewProc("GetAsyncKeyState")

var modifierKeys = []uintptr{windows.VK_SHIFT, windows.VK_CONTROL, windows.VK_MENU, windows.VK_LWIN, windows.VK_RWIN}

// unicodeInput sends characters and not keys, so the layout and Caps Lock do not touch it.
type unicodeInput struct{}

func openKeyboard(context.Context) (keyboard, error) {
	// Windows would drop the input, and report success.
	if isElevated(windows.GetForegroundWindow()) && !windows.GetCurrentProcessToken().IsElevated() {
		return nil, notices.TypeUnavailable.Errorf("the window in front runs as administrator")
	}
	return unicodeInput{}, nil
}

func isElevated(window windows.HWND) bool {
	var pid uint32
	_, _ = windows.GetWindowThreadProcessId(window, &pid)
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return false
	}
	defer func() { _ = windows.CloseHandle(process) }()
	var token windows.Token
	if windows.OpenProcessToken(process, windows.TOKEN_QUERY, &token) != nil {
		return false
	}
	defer token.Close()
	return token.IsElevated()
}

func (unicodeInput) front() (uint64, error) { return uint64(windows.GetForegroundWindow()), nil }

func (unicodeInput) held() (bool, error) {
	return slices.ContainsFunc(modifierKeys, func(key uintptr) bool {
		const down = 0x8000
		state, _, _ := getAsyncKeyState.Call(key)
		return state&down != 0
	}), nil
}

func (unicodeInput) prepare(text []rune) (int, error) { return len(text), nil }

func (unicodeInput) press(character rune) error {
	var inputs []win32.Input
	for _, unit := range utf16.AppendRune(nil, character) {
		inputs = append(inputs, win32.UnicodeKey(unit)...)
	}
	return win32.SendInput(inputs...)
}

func (unicodeInput) close() error { return nil }
