// Package presence tells when the user's desktop is locked or asleep.
package presence

import (
	"context"
	"log/slog"

	"earshot/internal/platform/macos"
)

// Watch reports the state at the start and after each sign of a change, until ctx ends.
func Watch(ctx context.Context, report func(away bool)) {
	states := make(chan bool, 16)
	err := macos.Post(func() {
		var locked, asleep, switchedOut bool
		tell := func() {
			select {
			case states <- locked || asleep || switchedOut:
			case <-ctx.Done():
			}
		}
		follow := func(reason *bool, begins, ends macos.Notification) {
			begins.Observe(func() { *reason = true; tell() })
			ends.Observe(func() { *reason = false; tell() })
		}
		follow(&locked, macos.Locked, macos.Unlocked)
		follow(&asleep, macos.FallingAsleep, macos.Woken)
		follow(&switchedOut, macos.UserSwitchedOut, macos.UserSwitchedIn)
		locked = macos.Get[bool](macos.Session().Send("autorelease").Entry("CGSSessionScreenIsLocked"), "boolValue")
		tell()
	})
	if err != nil {
		slog.Debug("nothing tells of locking or sleep", "error", err)
		return
	}
	for {
		select {
		case away := <-states:
			report(away)
		case <-ctx.Done():
			return
		}
	}
}
