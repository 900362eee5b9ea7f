package macos

import (
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"

	"earshot/internal/notices"
)

// Values from NSRunningApplication.h, NSApplication.h and NSProcessInfo.h.
const (
	accessoryPolicy            = 1
	terminateLater             = 2
	userInitiatedAllowingSleep = 0x00ffffff &^ (1 << 20)
)

// Only a lock taken during initialisation keeps the main goroutine on the main thread.
func init() { runtime.LockOSThread() }

var (
	hosting  atomic.Bool
	needed   = make(chan struct{})
	launched = make(chan struct{})
	jobs     = make(chan func(), 64)
)

// Main runs program on another goroutine and exits with its result. Call it on the main goroutine.
// AppKit starts only when the program first needs it, and is never stopped, so no Do can be left waiting.
// reopened is called when the user opens the app while it runs.
func Main(program func() int, reopened func()) {
	hosting.Store(true)
	go func() { os.Exit(program()) }()
	<-needed
	Framework("AppKit")
	var application Object
	pooled(func() {
		application = Class("NSApplication").Send("sharedApplication")
		application.Send("setActivationPolicy:", accessoryPolicy)
		application.Send("setDelegate:", newDelegate(reopened))
		// App Nap would delay the timers of a call, which often has no window.
		Class("NSProcessInfo").Send("processInfo").
			Send("beginActivityWithOptions:reason:", userInitiatedAllowingSleep, String("Listening for hotkeys")).Send("retain")
	})
	application.Send("run")
}

func newDelegate(reopened func()) Object {
	ready := sync.OnceFunc(func() { close(launched) })
	return Subclass("EarshotDelegate", "NSObject",
		Method("applicationDidFinishLaunching:", func(objc.ID, objc.SEL, objc.ID) { ready() }),
		Method("applicationShouldHandleReopen:hasVisibleWindows:", func(objc.ID, objc.SEL, objc.ID, bool) bool {
			go reopened()
			return false
		}),
		// Logging out is handled like a signal, so that a call is hung up first. Exiting tells macOS to go on.
		Method("applicationShouldTerminate:", func(objc.ID, objc.SEL, objc.ID) uint {
			_ = syscall.Kill(os.Getpid(), syscall.SIGTERM)
			return terminateLater
		}),
	).Send("new")
}

func pooled(work func()) {
	pool := Class("NSAutoreleasePool").Send("new")
	defer pool.Send("drain")
	work()
}

// Session describes the login session in a dictionary that the caller releases. It is Nil without a desktop, as over SSH.
func Session() Object {
	var copyDictionary func() Object
	Framework("CoreGraphics").Bind(&copyDictionary, "CGSessionCopyCurrentDictionary")
	return copyDictionary()
}

// launch returns a function that has the main thread take one job.
var launch = sync.OnceValues(func() (func(), error) {
	session := Session()
	defer session.Send("release")
	if session == Nil || !hosting.Load() {
		return nil, notices.MacNoDesktop.Err()
	}
	close(needed)
	<-launched
	var dispatch func(queue, context, function uintptr)
	System.Bind(&dispatch, "dispatch_async_f")
	queue, takeOne := System.address("_dispatch_main_q"), purego.NewCallback(func(uintptr) { pooled(<-jobs) })
	return func() { dispatch(queue, 0, takeOne) }, nil
})

// Post has the main thread run work, after what was posted before. It fails only without a desktop, and then always.
// Neither work nor a callback may call Post or Do, or wait for a goroutine that does.
func Post(work func()) error {
	wake, err := launch()
	if err != nil {
		return err
	}
	jobs <- work
	wake()
	return nil
}

// Do is Post, and waits for the work.
func Do(work func()) error {
	done := make(chan struct{})
	err := Post(func() {
		work()
		close(done)
	})
	if err == nil {
		<-done
	}
	return err
}
