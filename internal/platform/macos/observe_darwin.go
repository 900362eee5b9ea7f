package macos

import (
	"sync"

	"github.com/ebitengine/purego/objc"
)

// Notification is something that the system announces.
type Notification struct {
	center center
	name   string
}

type center int

const (
	ownProcess center = iota
	workspace
	everyProcess
)

// The notifications that Earshot follows. The lock and unlock names are undocumented.
var (
	MenuOpened      = Notification{ownProcess, "NSMenuDidBeginTrackingNotification"}
	MenuClosed      = Notification{ownProcess, "NSMenuDidEndTrackingNotification"}
	ScreensChanged  = Notification{ownProcess, "NSApplicationDidChangeScreenParametersNotification"}
	AppActivated    = Notification{workspace, "NSWorkspaceDidActivateApplicationNotification"}
	FallingAsleep   = Notification{workspace, "NSWorkspaceWillSleepNotification"}
	Woken           = Notification{workspace, "NSWorkspaceDidWakeNotification"}
	UserSwitchedOut = Notification{workspace, "NSWorkspaceSessionDidResignActiveNotification"}
	UserSwitchedIn  = Notification{workspace, "NSWorkspaceSessionDidBecomeActiveNotification"}
	Locked          = Notification{everyProcess, "com.apple.screenIsLocked"}
	Unlocked        = Notification{everyProcess, "com.apple.screenIsUnlocked"}
	ThemeChanged    = Notification{everyProcess, "AppleInterfaceThemeChangedNotification"}
	LayoutChanged   = Notification{everyProcess, "com.apple.Carbon.TISNotifySelectedKeyboardInputSourceChanged"}
)

const (
	observerSelector = "notified:"
	// deliverImmediately is an NSNotificationSuspensionBehavior. The default holds everything back from an app that is not in front.
	deliverImmediately = 4
)

// observers belongs to the main thread.
var observers = map[Object]func(){}

var observerClass = sync.OnceValue(func() Object {
	return Subclass("EarshotObserver", "NSObject",
		Method(observerSelector, func(self objc.ID, _ objc.SEL, _ objc.ID) { observers[Object(self)]() }))
})

// Observe calls heard on the main thread at each notification, for as long as the process lives. Call it on that thread.
func (n Notification) Observe(heard func()) {
	observer, selector := observerClass().Send("new"), objc.RegisterName(observerSelector)
	observers[observer] = heard
	switch n.center {
	case ownProcess:
		Class("NSNotificationCenter").Send("defaultCenter").Send("addObserver:selector:name:object:", observer, selector, String(n.name), Nil)
	case workspace:
		Workspace().Send("notificationCenter").Send("addObserver:selector:name:object:", observer, selector, String(n.name), Nil)
	case everyProcess:
		Class("NSDistributedNotificationCenter").Send("defaultCenter").
			Send("addObserver:selector:name:object:suspensionBehavior:", observer, selector, String(n.name), Nil, deliverImmediately)
	}
}

// Workspace is the shared NSWorkspace.
func Workspace() Object { return Class("NSWorkspace").Send("sharedWorkspace") }
