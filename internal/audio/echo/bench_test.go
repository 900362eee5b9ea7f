//go:build linux && cgo

package echo

import (
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"earshot/test/testkit/must"
)

// BenchmarkTenMinutes simulates a call in each room in which only the assistant speaks.
func BenchmarkTenMinutes(b *testing.B) {
	for index, r := range rooms {
		b.Run(r.name, func(b *testing.B) {
			const seconds = 600
			s := sceneIn(b, index, seconds)
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			before := threadTime(b)
			out, halfDuplex := s.run(b)
			b.ReportMetric(100*(threadTime(b)-before).Seconds()/seconds, "%core")
			b.ReportMetric(float64(len(speechAt(out, s.captureRate))), "self-interruptions")
			b.ReportMetric(float64(halfDuplex)/framesPerSecond, "half-duplex-s")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func threadTime(b *testing.B) time.Duration {
	var now unix.Timespec
	must.Code(b, unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now), "")
	return time.Duration(now.Nano())
}

// BenchmarkBargeIn simulates a voice on top of the reply. Its times are the audio's, and include the detector's 60 ms.
func BenchmarkBargeIn(b *testing.B) {
	const seconds, first, every = 60, 2, 4
	var noticed []float64
	for index := range rooms {
		s := sceneIn(b, index, seconds)
		var times []float64
		for at := first; at < seconds; at += every {
			if decibels(s.played[at*s.playbackRate-s.playbackRate/2:][:s.playbackRate]) > -26 {
				times = append(times, float64(at))
				s.mix(float64(at), interruption(b, len(times), s.captureRate))
			}
		}
		out, _ := s.run(b)
		for _, at := range times {
			noticed = append(noticed, s.noticedAfter(out, at))
		}
	}
	slices.Sort(noticed)
	heard, _ := slices.BinarySearch(noticed, math.Inf(1))
	b.ReportMetric(float64(len(noticed)), "tries")
	b.ReportMetric(float64(len(noticed)-heard), "missed")
	b.ReportMetric(1000*noticed[len(noticed)/2], "median-ms")
	b.ReportMetric(1000*noticed[len(noticed)*95/100], "p95-ms")
	b.ReportMetric(0, "ns/op")
}
