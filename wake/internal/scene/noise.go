package scene

import "earshot/wake/internal/mel"

// Talk returns some background speech at the given Level.
func (m *Maker) Talk(length int, level float32) []mel.Frame {
	frames := make([]mel.Frame, length)
	Add(frames, m.talk(length), level)
	return frames
}

func (m *Maker) talk(length int) []mel.Frame { return m.speech[m.IntN(len(m.speech)-length):][:length] }

// AddNoise mixes in a noise that is snr decibels below level. A faint one is always steady, as a quiet room is.
func (m *Maker) AddNoise(frames []mel.Frame, level float32, snr float64) {
	noise := m.noise
	if snr > 25 {
		noise = m.steady
	}
	Add(frames, noise(len(frames)), level*Decibels(-snr))
}

// noise is babble, a steady noise, or clatter over a steady noise.
func (m *Maker) noise(length int) []mel.Frame {
	switch kind := m.Float64(); {
	case kind < 0.45:
		return m.babble(length)
	case kind < 0.7:
		return m.steady(length)
	}
	noise := m.steady(length)
	Add(noise, m.clatter(length), Level(noise)*Decibels(m.Between(-5, 12)))
	return noise
}

func (m *Maker) babble(length int) []mel.Frame {
	noise := make([]mel.Frame, length)
	for range 4 + m.IntN(8) {
		Add(noise, m.talk(length), 1)
	}
	m.Colour(noise, 4)
	return noise
}

// steady is a noise like that of a fan or a microphone.
func (m *Maker) steady(length int) []mel.Frame {
	noise := make([]mel.Frame, length)
	gains, slope := m.curve(8), m.Between(-0.9, 0.1)
	for band := range gains {
		gains[band] *= Decibels(slope * float64(band))
	}
	for i := range noise {
		for band, gain := range &gains {
			noise[i][band] = gain * m.flutter(band)
		}
	}
	return noise
}

// flutter is the energy of random noise in one frame. A higher band is wider, so it varies less.
func (m *Maker) flutter(band int) float32 {
	count, sum := 2+band/12, 0.0
	for range count {
		sum += m.ExpFloat64()
	}
	return float32(sum) / float32(count)
}

// clatter is knocks that die away, some of them ringing.
func (m *Maker) clatter(length int) []mel.Frame {
	noise := make([]mel.Frame, length)
	for range 1 + int(float64(length)*m.Between(0.01, 0.07)) {
		gains, loudness, decay := m.curve(12), Decibels(m.Between(-15, 0)), Decibels(-m.Between(0.5, 6))
		for range m.IntN(4) {
			gains[m.IntN(mel.Bands)] *= 10
		}
		loudness /= gains.Total()
		for i := m.IntN(length); i < length && loudness > 1e-7; i++ {
			for band, gain := range &gains {
				noise[i][band] += loudness * gain * m.flutter(band)
			}
			loudness *= decay
		}
	}
	return noise
}
