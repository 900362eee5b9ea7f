//go:build !amd64

package kernel

func multiply(dst, src, panel []float32, tile *Tile, taps, depth, stride int, activation Activation) {
	multiplyPortable(dst, src, panel, tile, taps, depth, stride, activation)
}

func dot(a, b []float32) float32                  { return dotPortable(a, b) }
func addScaled(dst, src []float32, scale float32) { addScaledPortable(dst, src, scale) }
func maximum(dst, a, b []float32)                 { maxPortable(dst, a, b) }
