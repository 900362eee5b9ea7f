package app

import (
	"time"

	"earshot/internal/memory"
	"earshot/internal/protocol"
)

// restDelay outlasts the longest notice, so the overlay has dropped its fonts and pictures by then.
const restDelay = 20 * time.Second

// planRest follows each change of the snapshot, and gives memory back once nothing has changed for a while.
func (c *core) planRest(snapshot *protocol.Snapshot) {
	if snapshot.Mic == protocol.MicCall || snapshot.Enrolment != nil {
		c.rest.Stop()
	} else {
		c.rest.Set(c.loop, restDelay, func() { go memory.Release() })
	}
}
