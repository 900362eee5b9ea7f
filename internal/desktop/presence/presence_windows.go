// Package presence tells when the user's desktop is locked or asleep.
package presence

import (
	"context"
	"log/slog"
	"unsafe"

	"golang.org/x/sys/windows"

	"earshot/internal/platform/win32"
)

var (
	wtsapi32                = windows.NewLazySystemDLL("wtsapi32.dll")
	registerSession         = wtsapi32.NewProc("WTSRegisterSessionNotification")
	unregisterSession       = wtsapi32.NewProc("WTSUnRegisterSessionNotification")
	querySessionInformation = wtsapi32.NewProc("WTSQuerySessionInformationW")
	registerSuspendResume   = win32.User32.NewProc("RegisterSuspendResumeNotification")
)

const (
	wmPowerBroadcast, wmSessionChange = 0x0218, 0x02b1
	suspending, userResumed, resumed  = 0x4, 0x7, 0x12
)

// detached is true while another user has the screen, or a remote desktop is disconnected.
type state struct{ locked, detached, asleep bool }

// Watch reports the state at the start and after each sign of a change, until ctx ends.
func Watch(ctx context.Context, report func(away bool)) {
	var now state
	tell := func() { report(now != state{}) }
	window, err := win32.NewWindow("Earshot presence", 0, func(m win32.Message) (uintptr, bool) {
		if now.apply(m) {
			tell()
		}
		return 0, false
	})
	if err != nil {
		slog.Warn("locking and sleep will go unnoticed", "error", err)
		return
	}
	defer window.Close()
	window.Do(func() {
		const thisSession, toWindow = 0, 0
		if ok, _, err := registerSession.Call(window.Handle, thisSession); ok == 0 {
			slog.Warn("locking will go unnoticed", "error", err)
		}
		// Ordinary sleep is broadcast. Modern Standby is reported only to windows that register for it.
		_, _, _ = registerSuspendResume.Call(window.Handle, toWindow)
		now.locked = lockedNow()
		tell()
	})
	<-ctx.Done()
	_, _, _ = unregisterSession.Call(window.Handle)
}

func (s *state) apply(m win32.Message) (concerned bool) {
	switch m.ID {
	case wmPowerBroadcast:
		if m.W == suspending || m.W == userResumed || m.W == resumed {
			s.asleep = m.W == suspending
			return true
		}
	case wmSessionChange:
		switch m.W {
		case windows.WTS_SESSION_LOCK:
			s.locked = true
		case windows.WTS_SESSION_UNLOCK:
			*s = state{}
		case windows.WTS_CONSOLE_DISCONNECT, windows.WTS_REMOTE_DISCONNECT:
			s.detached = true
		case windows.WTS_CONSOLE_CONNECT, windows.WTS_REMOTE_CONNECT:
			s.detached = false
		}
		return true
	}
	return false
}

// lockedNow matters after an update, when Windows signs the user in and starts their programs behind the lock screen.
func lockedNow() bool {
	const thisServer, thisSession, sessionInfoEx, locked = 0, 0xffffffff, 25, 0
	var info *struct{ level, _, session, connection, flags uint32 } // the start of WTSINFOEXW
	var size uint32
	if ok, _, _ := querySessionInformation.Call(thisServer, thisSession, sessionInfoEx, uintptr(unsafe.Pointer(&info)), uintptr(unsafe.Pointer(&size))); ok == 0 {
		return false
	}
	defer windows.WTSFreeMemory(uintptr(unsafe.Pointer(info)))
	return info.level == 1 && info.flags == locked
}
