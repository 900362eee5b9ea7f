package ggml

import "math"

// appendMelFilters writes Whisper's filter bank: triangles of equal area on Slaney's mel scale, over a 400-point FFT.
func appendMelFilters(b []byte, mels int32) []byte {
	const bins, nyquist = 201, 8000.0
	// The scale is linear up to 1 kHz, which is 15 mel, and logarithmic above.
	logStep := math.Log(6.4) / 27
	top := 15 + math.Log(nyquist/1000)/logStep
	edge := func(i int32) float64 {
		mel := top * float64(i) / float64(mels+1)
		if mel < 15 {
			return mel * 1000 / 15
		}
		return 1000 * math.Exp((mel-15)*logStep)
	}
	b = appendInts(b, mels, bins)
	for i := range mels {
		low, centre, high := edge(i), edge(i+1), edge(i+2)
		var row [bins]float32
		for bin := range row {
			hz := nyquist * float64(bin) / (bins - 1)
			row[bin] = float32(max(0, min((hz-low)/(centre-low), (high-hz)/(high-centre))) * 2 / (high - low))
		}
		b = appendFloat32s(b, row[:])
	}
	return b
}
