// Package scene makes up variations of speech: other voices, microphones, rooms and noise.
// It works on band energies, which is far cheaper than on samples and is all that the backbone sees.
package scene

import (
	"math"
	"math/rand/v2"

	"earshot/wake/internal/mel"
)

// Maker draws variations from a seeded source, so the same input always gives the same result.
type Maker struct {
	*rand.Rand
	speech []mel.Frame
}

// NewMaker takes the background speech that talk and babble are cut from, of at least some seconds.
func NewMaker(speech []mel.Frame, seed uint64) *Maker {
	return &Maker{rand.New(rand.NewPCG(seed, 0)), speech}
}

// Between draws a number uniformly from a range.
func (m *Maker) Between(low, high float64) float64 { return low + (high-low)*m.Float64() }

// Chance returns true with the given probability.
func (m *Maker) Chance(probability float64) bool { return m.Float64() < probability }

// between interpolates energies. A geometric mean of sorts keeps a peak from spreading as a plain mean would.
func between(a, b float32, share float64) float32 {
	root := (1-share)*math.Sqrt(math.Sqrt(float64(a))) + share*math.Sqrt(math.Sqrt(float64(b)))
	return float32(root * root * root * root)
}

// Pace returns frames spoken faster or slower by up to the given share, and unevenly so.
func (m *Maker) Pace(frames []mel.Frame, share float64) []mel.Frame {
	speed, sway := math.Exp(m.Between(-share, share)), m.Between(0, share)
	period, phase := m.Between(30, 90), m.Between(0, 2*math.Pi)
	var paced []mel.Frame
	for at := 0.0; at < float64(len(frames)-1); at += speed * (1 + sway*math.Sin(phase+2*math.Pi*at/period)) {
		var frame mel.Frame
		for band := range frame {
			frame[band] = between(frames[int(at)][band], frames[int(at)+1][band], at-math.Floor(at))
		}
		paced = append(paced, frame)
	}
	return paced
}

// Shift moves all frequencies by up to the given share, as a longer or shorter vocal tract does.
func (m *Maker) Shift(frames []mel.Frame, share float64) {
	factor := math.Exp(m.Between(-share, share))
	var sources [mel.Bands]float64
	for band := range sources {
		sources[band] = min(max(mel.Band(mel.Hertz(float64(band))*factor), 0), mel.Bands-1.001)
	}
	for i, frame := range frames {
		for band, at := range &sources {
			frames[i][band] = between(frame[int(at)], frame[int(at)+1], at-math.Floor(at))
		}
	}
}

// curve is a smooth random gain over the bands.
func (m *Maker) curve(db float64) (gains mel.Frame) {
	tilt, bow, ripple := m.Between(-db, db), m.Between(-db, db)/2, m.Between(-db, db)/3
	for band := range gains {
		x := math.Pi * float64(band) / (mel.Bands - 1)
		gains[band] = Decibels(tilt*math.Cos(x) + bow*math.Cos(2*x) + ripple*math.Cos(3*x))
	}
	return gains
}

// Colour filters frames as another microphone would, by up to about db.
func (m *Maker) Colour(frames []mel.Frame, db float64) {
	gains := m.curve(db)
	for i := range frames {
		for band, gain := range &gains {
			frames[i][band] *= gain
		}
	}
}

// Reverberate adds the decay of a room.
func (m *Maker) Reverberate(frames []mel.Frame) {
	seconds := m.Between(0.15, 0.6)
	decay, wet := Decibels(-60/seconds*mel.Hop/mel.Rate), Decibels(m.Between(-12, 0))
	var tail mel.Frame
	for i, frame := range frames {
		for band, energy := range &frame {
			frames[i][band] += wet * tail[band] * float32(m.Between(0.4, 1.6))
			tail[band] = decay*tail[band] + (1-decay)*energy
		}
	}
}
