package program

import (
	"slices"
	"testing"
	"time"
)

// Timings are repeated measurements of one thing.
type Timings []time.Duration

// Milliseconds returns a percentile, by nearest rank.
func (t Timings) Milliseconds(percentile int) float64 {
	return slices.Sorted(slices.Values(t))[(len(t)*percentile+99)/100-1].Seconds() * 1000
}

// Report adds the median and the 95th percentile to a benchmark's line.
func (t Timings) Report(b *testing.B, name string) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(t.Milliseconds(50), name+"-p50-ms")
	b.ReportMetric(t.Milliseconds(95), name+"-p95-ms")
}

// ReportCost adds the tray's memory, and its share of a core while work runs, to a benchmark's line.
func (p *Program) ReportCost(b *testing.B, name string, work func()) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(p.Process().Megabytes(), name+"-MB-before")
	b.ReportMetric(p.Process().Load(work), name+"-%core")
	b.ReportMetric(p.Process().PrivateMegabytes(), name+"-private-MB")
	b.ReportMetric(p.Process().Megabytes(), name+"-MB")
}
