package kernel

// Lanes is the number of values in a vector register. The length of every vector is a multiple of it.
const Lanes = 8

func whole(vector []float32) []float32 {
	if len(vector) == 0 || len(vector)%Lanes != 0 {
		panic("kernel: unsupported vector length")
	}
	return vector
}

// Dot is the inner product of a with the start of b.
func Dot(a, b []float32) float32 { return dot(whole(a), b[:len(a)]) }

// AddScaled adds scale times the start of src to dst.
func AddScaled(dst, src []float32, scale float32) { addScaled(whole(dst), src[:len(dst)], scale) }

// Max fills dst with the larger of each pair from a and b.
func Max(dst, a, b []float32) { maximum(whole(dst), a[:len(dst)], b[:len(dst)]) }
