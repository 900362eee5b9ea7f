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

// Require reports the timings, and fails the benchmark if their 95th percentile is above the target.
func (t Timings) Require(b *testing.B, name string, target time.Duration) {
	b.Helper()
	t.Report(b, name)
	requireAtMost(b, name+"-p95-ms", t.Milliseconds(95), target.Seconds()*1000)
}

// Cost is what the tray uses: a share of one core, and memory that no file backs.
type Cost struct{ Percent, PrivateMegabytes float64 }

// IdleTarget holds for a tray that has been left alone for a minute, with the microphone closed.
var IdleTarget = Cost{Percent: 0.1, PrivateMegabytes: 20}

// ReportCost adds the tray's cost while work runs to a benchmark's line, and fails the benchmark if that is above
// the target. A zero in the target sets no limit.
func (p *Program) ReportCost(b *testing.B, name string, target Cost, work func()) {
	b.Helper()
	used := Cost{Percent: p.Process().Load(work), PrivateMegabytes: p.Process().PrivateMegabytes()}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(used.Percent, name+"-%core")
	b.ReportMetric(used.PrivateMegabytes, name+"-private-MB")
	b.ReportMetric(p.Process().Megabytes(), name+"-MB")
	b.Logf("%s: %.2f%% of a core, %.1f MB private", name, used.Percent, used.PrivateMegabytes) // a failure prints no metrics
	requireAtMost(b, name+"-%core", used.Percent, target.Percent)
	requireAtMost(b, name+"-private-MB", used.PrivateMegabytes, target.PrivateMegabytes)
}

func requireAtMost(b *testing.B, name string, measured, target float64) {
	b.Helper()
	if target > 0 && measured > target {
		b.Errorf("%s is %.2f, and its target is at most %g", name, measured, target)
	}
}
