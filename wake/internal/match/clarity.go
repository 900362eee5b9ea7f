package match

import (
	"math"

	"earshot/wake/internal/features"
	"earshot/wake/internal/mel"
)

const (
	// The range, in decibels from the quietest step to the loudest, over which sound goes from noisy to clear.
	noisyRange, clearRange = 24, 34
	// Less energy than this is digital silence, which says nothing about the room.
	digitalSilence = 10
)

// Clarity judges how far speech stands above the noise, over a little under two seconds.
type Clarity struct {
	levels [22]float32
	next   int
}

// Push takes the frames behind the next row, and returns from 0 for noisy to 1 for clear.
func (c *Clarity) Push(frames *[features.Step]mel.Frame) float32 {
	level := float32(0)
	for i := range frames {
		level += frames[i].Total() / features.Step
	}
	c.levels[c.next], c.next = level, (c.next+1)%len(c.levels)
	quietest, loudest := float32(math.MaxFloat32), float32(digitalSilence)
	for _, level := range &c.levels {
		if level > digitalSilence {
			quietest, loudest = min(quietest, level), max(loudest, level)
		}
	}
	span := 10 * math.Log10(float64(loudest)/float64(quietest))
	return float32(min(max((span-noisyRange)/(clearRange-noisyRange), 0), 1))
}
