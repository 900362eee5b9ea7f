package pipecat_test

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"testing"
	"text/tabwriter"

	"earshot/test/testkit/program"
)

// frame is how many milliseconds a latency may be above the floor's.
const frame = 20

var percentiles = []int{50, 95}

// readings are repeated measurements of one thing.
type readings []float64

func milliseconds(timings program.Timings) (r readings) {
	for _, timing := range timings {
		r = append(r, timing.Seconds()*1000)
	}
	return r
}

// at returns a percentile, by nearest rank.
func (r readings) at(percentile int) float64 {
	return slices.Sorted(slices.Values(r))[(len(r)*percentile+99)/100-1]
}

func (r readings) report(b *testing.B, unit string) readings {
	b.ReportMetric(0, "ns/op")
	for _, percentile := range percentiles {
		b.ReportMetric(r.at(percentile), fmt.Sprintf("p%d-%s", percentile, unit))
	}
	return r
}

// figures are one contender's. Parts that were not run are empty.
type figures struct {
	toWire, toSound, toSilence, launch readings
	processor, memory                  readings
	gaps                               int
}

type results struct{ earshot, uncancelled, pipecat, floor figures }

// target judges one of Earshot's figures.
type target func(earshot, pipecat, floor float64) string

func latencyTarget(earshot, pipecat, floor float64) string {
	switch {
	case earshot <= pipecat/2:
		return "holds: half of pipecat"
	case earshot <= floor+frame:
		return "holds: a frame from the floor"
	}
	return fmt.Sprintf("MISSED: at most %.1f", max(pipecat/2, floor+frame))
}

func costTarget(earshot, pipecat, _ float64) string {
	if earshot <= pipecat/4 {
		return "holds: a quarter of pipecat"
	}
	return fmt.Sprintf("MISSED: at most %.1f", pipecat/4)
}

func noTarget(_, _, _ float64) string { return "none" }

// print writes the rows for which all three were measured.
func (all results) print(out io.Writer) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer table.Flush()
	heading := sync.OnceFunc(func() { fmt.Fprintln(table, "\n\t\tEarshot\tpipecat\tfloor\t/ pipecat\t- floor\ttarget") })
	row := func(name string, judge target, earshot, pipecat, floor readings) {
		if earshot == nil || pipecat == nil || floor == nil {
			return
		}
		heading()
		for _, percentile := range percentiles {
			e, p, f := earshot.at(percentile), pipecat.at(percentile), floor.at(percentile)
			fmt.Fprintf(table, "%s\tp%d\t%7.1f\t%7.1f\t%5.1f\t%9.2f\t%+7.1f\t%s\n", name, percentile, e, p, f, e/p, e-f, judge(e, p, f))
			name = ""
		}
	}
	e, p, f := all.earshot, all.pipecat, all.floor
	row("Microphone to wire, ms", latencyTarget, e.toWire, p.toWire, f.toWire)
	row("Wire to speaker, ms", latencyTarget, e.toSound, p.toSound, f.toSound)
	row("Interruption to silence, ms", latencyTarget, e.toSilence, p.toSilence, f.toSilence)
	row("Launch to ready, ms", latencyTarget, e.launch, p.launch, f.launch)
	row("Processor, % of a core", costTarget, e.processor, p.processor, f.processor)
	row("  without echo cancellation", noTarget, all.uncancelled.processor, p.processor, f.processor)
	row("Memory, MB", costTarget, e.memory, p.memory, f.memory)
	if e.toSound != nil && p.toSound != nil && f.toSound != nil {
		fmt.Fprintf(table, "Replies with a gap, of %d\t\t%7d\t%7d\t%5d\n", replies, e.gaps, p.gaps, f.gaps)
	}
}
