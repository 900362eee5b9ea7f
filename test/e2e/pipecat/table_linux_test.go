package pipecat_test

import (
	"fmt"
	"io"
	"math"
	"slices"
	"sync"
	"testing"
	"text/tabwriter"

	"earshot/test/testkit/program"
)

const (
	// frame is how many milliseconds a latency may be above the floor's.
	frame = 20
	// processorShare is how much of pipecat's processor time a call may take.
	processorShare = 0.7
)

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

// target returns the most that one of Earshot's figures may be.
type target func(pipecat, floor float64) float64

func latencyTarget(pipecat, floor float64) float64 { return max(pipecat/2, floor+frame) }
func processorTarget(pipecat, _ float64) float64   { return pipecat * processorShare }
func noTarget(_, _ float64) float64                { return math.Inf(1) }

// judge prints the rows for which all three were measured, and fails the benchmark for each target that is missed.
func (all results) judge(b *testing.B, out io.Writer) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer table.Flush()
	heading := sync.OnceFunc(func() { fmt.Fprintln(table, "\n\t\tEarshot\tpipecat\tfloor\t/ pipecat\t- floor\tat most") })
	row := func(name string, limit target, earshot, pipecat, floor readings) {
		if earshot == nil || pipecat == nil || floor == nil {
			return
		}
		heading()
		for _, percentile := range percentiles {
			e, p, f := earshot.at(percentile), pipecat.at(percentile), floor.at(percentile)
			fmt.Fprintf(table, "%s\tp%d\t%7.1f\t%7.1f\t%5.1f\t%9.2f\t%+7.1f\t%7.1f\n", name, percentile, e, p, f, e/p, e-f, limit(p, f))
			if e > limit(p, f) {
				b.Errorf("%s: p%d is %.1f, and its target is at most %.1f", name, percentile, e, limit(p, f))
			}
		}
	}
	e, p, f := all.earshot, all.pipecat, all.floor
	row("Microphone to wire, ms", latencyTarget, e.toWire, p.toWire, f.toWire)
	row("Wire to speaker, ms", latencyTarget, e.toSound, p.toSound, f.toSound)
	row("Interruption to silence, ms", latencyTarget, e.toSilence, p.toSilence, f.toSilence)
	row("Launch to ready, ms", latencyTarget, e.launch, p.launch, f.launch)
	row("Processor, % of a core", processorTarget, e.processor, p.processor, f.processor)
	row("  without echo cancellation", noTarget, all.uncancelled.processor, p.processor, f.processor)
	row("Memory, MB", noTarget, e.memory, p.memory, f.memory)
	if e.toSound != nil && p.toSound != nil && f.toSound != nil {
		fmt.Fprintf(table, "Replies with a gap, of %d\t\t%7d\t%7d\t%5d\n", replies, e.gaps, p.gaps, f.gaps)
	}
}
