// Standin plays the Windows programs around Earshot that cannot be had under Wine. Its first argument names the part.
package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
	"golang.org/x/term"

	"earshot/internal/platform/win32"
)

func main() {
	switch args := os.Args[2:]; os.Args[1] {
	case "acp":
		acpAgent(args[0], args[1:])
	case "terminal":
		terminalAgent(args[0])
	case "hotkey":
		holdHotkey()
	case "foreground":
		var class [64]uint16
		_, _ = windows.GetClassName(windows.GetForegroundWindow(), &class[0], int32(len(class)))
		fmt.Println(windows.UTF16ToString(class[:]))
	case "notepad":
		printNotepad()
	case "send":
		send(args[0], args[1], args[2])
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// acpAgent tells the test its arguments and relays its streams there. With --stay it outlasts its input, and must be killed.
func acpAgent(address string, args []string) {
	conn, err := net.Dial("tcp", address)
	check(err)
	fmt.Fprintf(conn, "%q\n", args)
	go func() {
		_, _ = io.Copy(conn, os.Stdin)
		if !slices.Contains(args, "--stay") {
			os.Exit(0)
		}
	}()
	_, _ = io.Copy(os.Stdout, conn)
}

// terminalAgent calls its hook as Claude Code does at the start, and exits with the number that is typed.
func terminalAgent(earshot string) {
	hook := exec.Command("cmd", "/c", earshot, "hook", "claude")
	hook.Stdin = strings.NewReader(`{"hook_event_name":"SessionStart","source":"startup"}`)
	check(hook.Run())
	columns, rows, err := term.GetSize(int(os.Stdout.Fd()))
	check(err)
	fmt.Printf("size=%dx%d\n", columns, rows)
	line, err := bufio.NewReader(os.Stdin).ReadString('\n')
	check(err)
	status, err := strconv.Atoi(strings.TrimSpace(line))
	check(err)
	fmt.Println("goodbye")
	os.Exit(status)
}

func holdHotkey() {
	const ctrl, f9 = 2, 0x78
	runtime.LockOSThread()
	if ok, _, err := win32.User32.NewProc("RegisterHotKey").Call(0, 1, ctrl, f9); ok == 0 {
		log.Fatal(err)
	}
	fmt.Println("ctrl+f9")
	time.Sleep(time.Hour)
}

// send gives a window a message that Wine itself never sends.
func send(title, message, parameter string) {
	window, _, err := win32.User32.NewProc("FindWindowW").Call(0, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(title))))
	if window == 0 {
		log.Fatal(title, ": ", err)
	}
	id, _ := strconv.ParseUint(message, 0, 32)
	wParam, _ := strconv.ParseUint(parameter, 0, 32)
	_, _, _ = win32.User32.NewProc("SendMessageW").Call(window, uintptr(id), uintptr(wParam), 0)
}

// printNotepad prints what has been typed there.
func printNotepad() {
	const getText = 0x000d
	find := func(parent uintptr, class string) uintptr {
		window, _, _ := win32.User32.NewProc("FindWindowExW").Call(parent, 0, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(class))), 0)
		return window
	}
	text := make([]uint16, 4096)
	_, _, _ = win32.User32.NewProc("SendMessageW").Call(find(find(0, "Notepad"), "Edit"), getText, uintptr(len(text)), uintptr(unsafe.Pointer(&text[0])))
	fmt.Println(windows.UTF16ToString(text))
}
