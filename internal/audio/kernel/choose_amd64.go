package kernel

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func multiply(dst, src, panel []float32, tile *Tile, taps, depth, stride int, activation Activation) {
	if hasAVX2 {
		multiplyAVX2(&dst[0], &src[0], &panel[0], tile, taps, depth, stride, activation.Slope, activation.Floor)
	} else {
		multiplyPortable(dst, src, panel, tile, taps, depth, stride, activation)
	}
}

func dot(a, b []float32) float32 {
	if hasAVX2 {
		return dotAVX2(&a[0], &b[0], len(a))
	}
	return dotPortable(a, b)
}

func addScaled(dst, src []float32, scale float32) {
	if hasAVX2 {
		addScaledAVX2(&dst[0], &src[0], len(dst), scale)
	} else {
		addScaledPortable(dst, src, scale)
	}
}

func maximum(dst, a, b []float32) {
	if hasAVX2 {
		maxAVX2(&dst[0], &a[0], &b[0], len(dst))
	} else {
		maxPortable(dst, a, b)
	}
}

//go:noescape
func multiplyAVX2(dst, src, panel *float32, tile *Tile, taps, depth, stride int, slope, floor float32)

//go:noescape
func dotAVX2(a, b *float32, count int) float32

//go:noescape
func addScaledAVX2(dst, src *float32, count int, scale float32)

//go:noescape
func maxAVX2(dst, a, b *float32, count int)
