// Package echo keeps the speaker's sound out of the microphone's.
package echo

import "earshot/internal/view"

// Canceller serves one call.
type Canceller struct{}

// New fails if the system has no echo canceller; the call is then half duplex.
func New(captureRate, playbackRate int) (*Canceller, error) {
	return nil, view.EchoUnavailable.Errorf("%d and %d Hz", captureRate, playbackRate)
}

// Played is the Player's tap.
func (c *Canceller) Played([]int16) {}

// Process cleans the next 20 ms of capture in place.
func (c *Canceller) Process([]int16) {}

// Reset says that capture was interrupted.
func (c *Canceller) Reset() {}

// Working is false while the echo cannot be kept down.
func (c *Canceller) Working() bool { return false }

// Close frees the canceller.
func (c *Canceller) Close() {}
