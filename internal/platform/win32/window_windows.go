// Package win32 is the Windows plumbing that several packages need: windows that receive messages, jobs and command lines.
package win32

import (
	"runtime"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// User32 is loaded at first use.
var User32 = windows.NewLazySystemDLL("user32.dll")

var (
	setProcessDpiAwarenessContext = User32.NewProc("SetProcessDpiAwarenessContext")
	loadCursor                    = User32.NewProc("LoadCursorW")
	registerClass                 = User32.NewProc("RegisterClassW")
	createWindow                  = User32.NewProc("CreateWindowExW")
	destroyWindow                 = User32.NewProc("DestroyWindow")
	defaultProcedure              = User32.NewProc("DefWindowProcW")
	getMessage                    = User32.NewProc("GetMessageW")
	dispatchMessage               = User32.NewProc("DispatchMessageW")
	postMessage                   = User32.NewProc("PostMessageW")
	postQuitMessage               = User32.NewProc("PostQuitMessage")
)

const (
	className = "Earshot"
	wsPopup   = 0x80000000
	wmClose   = 0x0010
	wmWork    = 0x8000 // WM_APP
)

// Message is a window message.
type Message struct {
	ID   uint32
	W, L uintptr
}

// Handler runs on the window's thread. Windows' own handling applies to a message that it does not take.
type Handler func(Message) (result uintptr, taken bool)

// Window has a thread of its own, which sleeps between messages. It is hidden until its owner shows it,
// and is top-level so that it hears broadcasts.
type Window struct {
	Handle uintptr

	handler Handler
	work    chan func()
	ended   chan struct{}
}

var windowsByHandle sync.Map

var registerOnce = sync.OnceValue(func() error {
	const perMonitorV2, arrow = ^uintptr(3), 32512
	// Otherwise Windows would stretch our pixels. It must come before the first window.
	_, _, _ = setProcessDpiAwarenessContext.Call(perMonitorV2)
	class := struct {
		style                              uint32
		procedure                          uintptr
		classExtra, windowExtra            int32
		instance, icon, cursor, background uintptr
		menu, name                         *uint16
	}{procedure: windows.NewCallback(procedure), name: windows.StringToUTF16Ptr(className)}
	class.cursor, _, _ = loadCursor.Call(0, arrow)
	if atom, _, err := registerClass.Call(uintptr(unsafe.Pointer(&class))); atom == 0 {
		return err
	}
	return nil
})

// NewWindow makes a frameless window with the given WS_EX styles. The handler may be nil.
func NewWindow(title string, extendedStyle uintptr, handler Handler) (*Window, error) {
	if err := registerOnce(); err != nil {
		return nil, err
	}
	w := &Window{handler: handler, work: make(chan func(), 1), ended: make(chan struct{})}
	created := make(chan error)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread() // or the thread would end, and COM may have been set up on it for a sound device
		defer close(w.ended)
		var err error
		w.Handle, _, err = createWindow.Call(extendedStyle, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(className))),
			uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(title))), wsPopup, 0, 0, 1, 1, 0, 0, 0, 0)
		if w.Handle == 0 {
			created <- err
			return
		}
		windowsByHandle.Store(w.Handle, w)
		defer windowsByHandle.Delete(w.Handle)
		created <- nil
		Pump()
	}()
	if err := <-created; err != nil {
		return nil, err
	}
	return w, nil
}

// Pump hands this thread's messages to its windows, until one of them posts a quit.
func Pump() {
	message := new([6]uint64) // a MSG, which only Windows reads
	for {
		if got, _, _ := getMessage.Call(uintptr(unsafe.Pointer(message)), 0, 0, 0); int32(got) <= 0 {
			return
		}
		_, _, _ = dispatchMessage.Call(uintptr(unsafe.Pointer(message)))
	}
}

func procedure(handle uintptr, id uint32, wParam, lParam uintptr) uintptr {
	if found, ok := windowsByHandle.Load(handle); ok {
		if result, taken := found.(*Window).receive(Message{id, wParam, lParam}); taken {
			return result
		}
	}
	result, _, _ := defaultProcedure.Call(handle, uintptr(id), wParam, lParam)
	return result
}

func (w *Window) receive(m Message) (result uintptr, taken bool) {
	switch {
	case m.ID == wmClose: // only its owner closes it
	case m.ID == wmWork:
		select {
		case work := <-w.work:
			work()
		default:
		}
	case w.handler == nil:
		return 0, false
	default:
		return w.handler(m)
	}
	return 0, true
}

// Do runs work on the window's thread and waits for it. After Close it does nothing. The handler must not call it.
func (w *Window) Do(work func()) {
	done := make(chan struct{})
	select {
	case w.work <- func() { work(); close(done) }:
		_, _, _ = postMessage.Call(w.Handle, wmWork, 0, 0)
	case <-w.ended:
	}
	select {
	case <-done:
	case <-w.ended:
	}
}

// Close destroys the window and frees its thread.
func (w *Window) Close() {
	w.Do(func() {
		_, _, _ = destroyWindow.Call(w.Handle)
		_, _, _ = postQuitMessage.Call(0)
	})
	<-w.ended
}
