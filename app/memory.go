package app

import (
	"time"

	"earshot/internal/memory"
	"earshot/internal/protocol"
)

// releaseDelay outlasts a pause between two requests. The overlay gives back its own memory.
const releaseDelay = 20 * time.Second

// scheduleMemoryRelease follows each change of the snapshot, and gives memory back once nothing has changed for a while.
func (c *core) scheduleMemoryRelease(snapshot *protocol.Snapshot) {
	if snapshot.Mic == protocol.MicCall || snapshot.Enrolment != nil {
		c.memoryRelease.Stop()
	} else {
		c.memoryRelease.Set(c.loop, releaseDelay, func() { go memory.Release() })
	}
}
