package scene

import (
	"math"

	"earshot/internal/audio/kernel"
	"earshot/wake/internal/mel"
)

// Decibels converts to a ratio of energies.
func Decibels(db float64) float32 { return float32(math.Pow(10, db/10)) }

// Level is the mean energy of a frame. It is never zero.
func Level(frames []mel.Frame) float32 {
	var sum mel.Frame
	for i := range frames {
		kernel.AddScaled(sum[:], frames[i][:], 1)
	}
	return sum.Total()/float32(max(len(frames), 1)) + 1e-6
}

// Add mixes src into the start of dst at the given Level.
func Add(dst, src []mel.Frame, level float32) {
	gain := level / Level(src)
	for i := range min(len(dst), len(src)) {
		kernel.AddScaled(dst[i][:], src[i][:], gain)
	}
}

// Amplify multiplies every energy by gain.
func Amplify(frames []mel.Frame, gain float32) {
	for i, frame := range frames {
		frames[i] = mel.Frame{}
		kernel.AddScaled(frames[i][:], frame[:], gain)
	}
}
