// Package tray shows Earshot's icon and menu, and its desktop notifications. It owns no state:
// it draws snapshots and turns clicks into commands.
package tray

import (
	"context"
	"time"

	"earshot/internal/protocol"
	"earshot/tray/internal/front"
)

// Run shows the icon until ctx ends. Call it once, on the goroutine that runs the program. hostChanged hears whether
// anything on the desktop shows tray icons: once at the start, and then at each change.
func Run(ctx context.Context, core protocol.Core, hostChanged func(present bool)) {
	run(ctx, core, hostChanged)
}

// follow shows each snapshot's appearance and sends the commands that are clicked, until ctx ends.
func follow(ctx context.Context, core protocol.Core, show func(appearance), clicks <-chan func() protocol.Command) {
	sender := front.NewSender(ctx, core)
	defer sender.Close()
	snapshots := core.Watch(ctx)
	var snapshot *protocol.Snapshot
	var expired <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case command := <-clicks:
			if cmd := command(); cmd.Op != "" {
				sender.Send(cmd)
			}
			continue
		case next, open := <-snapshots:
			if !open {
				return
			}
			if snapshot != nil && sameAppearance(snapshot, &next) {
				continue
			}
			snapshot = &next
		case <-expired:
		}
		current, until := appearanceOf(snapshot, time.Now())
		show(current)
		expired = nil
		if !until.IsZero() {
			expired = time.After(time.Until(until))
		}
	}
}
