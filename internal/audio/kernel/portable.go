package kernel

// multiplyPortable computes one panel for one tile, two outputs at a time so that the sums stay in registers.
func multiplyPortable(dst, src, panel []float32, tile *Tile, taps, depth, stride int, activation Activation) {
	for output := 0; output < Panel; output += 2 {
		a0, b0 := panel[output], panel[output+1]
		a1, a2, a3, b1, b2, b3 := a0, a0, a0, b0, b0, b0
		at := Panel + output
		for tap := range taps {
			in := src[tap*stride:]
			in0, in1, in2, in3 := in[tile.From[0]:][:depth], in[tile.From[1]:][:depth], in[tile.From[2]:][:depth], in[tile.From[3]:][:depth]
			for i := range in0 {
				b, a := panel[at+1], panel[at]
				at += Panel
				a0, b0 = a0+a*in0[i], b0+b*in0[i]
				a1, b1 = a1+a*in1[i], b1+b*in1[i]
				a2, b2 = a2+a*in2[i], b2+b*in2[i]
				a3, b3 = a3+a*in3[i], b3+b*in3[i]
			}
		}
		for i, sum := range [2 * TileSize]float32{a0, b0, a1, b1, a2, b2, a3, b3} {
			dst[tile.To[i/2]+output+i%2] = max(sum, sum*activation.Slope, activation.Floor)
		}
	}
}

// dotPortable keeps four sums so that the additions overlap.
func dotPortable(a, b []float32) float32 {
	var s0, s1, s2, s3 float32
	b = b[:len(a)]
	for i := 0; i < len(a)-3; i += 4 {
		s0 += a[i] * b[i]
		s1 += a[i+1] * b[i+1]
		s2 += a[i+2] * b[i+2]
		s3 += a[i+3] * b[i+3]
	}
	return s0 + s1 + s2 + s3
}

func addScaledPortable(dst, src []float32, scale float32) {
	for i := range dst {
		dst[i] += scale * src[i]
	}
}

func maxPortable(dst, a, b []float32) {
	for i := range dst {
		dst[i] = max(a[i], b[i])
	}
}
