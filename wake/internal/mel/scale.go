package mel

import "math"

// Slaney's mel scale is linear up to the knee and logarithmic above it.
const (
	kneeHz   = 1000
	kneeMels = 15
	melsPerE = 27 / 1.8562979903656263 // 27 mels to a factor of 6.4
)

func mels(hz float64) float64 {
	if hz < kneeHz {
		return hz * kneeMels / kneeHz
	}
	return kneeMels + melsPerE*math.Log(hz/kneeHz)
}

func melsPerBand() float64 { return (mels(highestHz) - mels(lowestHz)) / (Bands + 1) }

// Hertz is the centre of a band, which may be fractional.
func Hertz(band float64) float64 {
	m := mels(lowestHz) + (band+1)*melsPerBand()
	if m < kneeMels {
		return m * kneeHz / kneeMels
	}
	return kneeHz * math.Exp((m-kneeMels)/melsPerE)
}

// Band is the inverse of Hertz.
func Band(hz float64) float64 { return (mels(hz)-mels(lowestHz))/melsPerBand() - 1 }
