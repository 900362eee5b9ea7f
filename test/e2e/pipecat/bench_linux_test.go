// Package pipecat_test compares Earshot with pipecat, and with a bare copy loop. scripts/setup-peer installs pipecat.
//
// pipecat runs its local audio transport, its turn processor and its OpenAI Realtime service, at 24 kHz on uvloop, with
// server VAD and without logging. Processor time and memory are those of each contender's process tree, without the sound
// server and the X server. A contender that does not carry the audio fails the benchmark, so it needs an idle machine.
package pipecat_test

import (
	"flag"
	"os"
	"testing"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/program"
)

const launches = 20

func TestMain(m *testing.M) {
	// There are no tests here to start a desktop for.
	flag.Parse()
	if flag.Lookup("test.bench").Value.String() != "" {
		desktop.Main(m)
	}
}

// BenchmarkPeer measures each contender in turn, from outside, and prints a table. Parts can be run alone, as in
// -bench='Peer/Earshot/(microphone|speaker)'.
func BenchmarkPeer(b *testing.B) {
	r, copyLoop := newRig(b), buildFloor(b)
	var all results
	b.Run("Earshot", func(b *testing.B) {
		shipped := r.tray("on")
		all.earshot = r.measure(b, entry{microphone: shipped, speaker: shipped, cost: shipped})
	})
	b.Run("pipecat", func(b *testing.B) {
		// With a buffer of 10 ms, a write to the speaker now and then never returns.
		all.pipecat = r.measure(b, entry{microphone: r.pipecat(10), speaker: r.pipecat(15), cost: r.pipecat(40)})
	})
	b.Run("floor", func(b *testing.B) {
		quick, thrifty := r.floor(copyLoop, "-input=10", "-output=10"), r.floor(copyLoop, "-input=20", "-output=40")
		all.floor = r.measure(b, entry{microphone: quick, speaker: quick, cost: thrifty})
	})
	b.Run("uncancelled", func(b *testing.B) { r.measureCost(b, r.tray("off"), &all.uncancelled) })
	all.judge(b, os.Stdout)
}

// entry is a contender with its best settings for each part. Short buffers are quick, and long ones cheap.
type entry struct{ microphone, speaker, cost contender }

func (r *rig) measure(b *testing.B, e entry) (f figures) {
	b.Run("launch", func(b *testing.B) {
		var timings program.Timings
		for range 1 + launches {
			r.during(b, e.microphone, func(s *session) { timings = append(timings, s.ready) })
		}
		f.launch = milliseconds(timings[1:]).report(b, "ms") // the first fills the page cache
	})
	b.Run("microphone", func(b *testing.B) {
		r.during(b, e.microphone, func(s *session) {
			settle()
			f.toWire = milliseconds(s.microphoneToWire()).report(b, "ms")
		})
	})
	b.Run("speaker", func(b *testing.B) {
		r.during(b, e.speaker, func(s *session) {
			settle()
			toSound, toSilence, gaps := s.interruptedReplies()
			f.toSound, f.toSilence, f.gaps = milliseconds(toSound).report(b, "sound-ms"), milliseconds(toSilence).report(b, "silence-ms"), gaps
			b.ReportMetric(float64(gaps), "with-gaps")
		})
	})
	r.measureCost(b, e.cost, &f)
	return f
}

func (r *rig) measureCost(b *testing.B, c contender, f *figures) {
	b.Run("cost", func(b *testing.B) {
		r.during(b, c, func(s *session) {
			settle()
			processor, memory := s.cost()
			f.processor, f.memory = processor.report(b, "%core"), memory.report(b, "MB")
		})
	})
}
