package wrapper

import (
	"slices"
	"strings"
	"testing"
)

// BenchmarkScrollingOutput is the cost of following the screen, for short lines that each scroll it.
func BenchmarkScrollingOutput(b *testing.B) {
	const lines = 20_000
	output := []byte(strings.Repeat("\x1b[32mok\x1b[m  a line of a build's output\r\n", lines))
	for b.Loop() {
		d := newDisplay(120, 40)
		for chunk := range slices.Chunk(output, 4096) {
			d.take(chunk)
		}
		d.look()
	}
	b.ReportMetric(float64(b.N*lines)/b.Elapsed().Seconds(), "lines/s")
}
