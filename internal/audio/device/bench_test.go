//go:build linux && cgo

package device

import (
	"slices"
	"syscall"
	"testing"
	"time"

	"earshot/internal/mic"
	"earshot/internal/protocol"
)

// Every benchmark here takes this many measurements, whatever b.N is.
const trials = 40

func reportP95(b *testing.B, name string, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(times[len(times)*95/100-1].Seconds()*1000, name+"-p95-ms")
	b.ReportMetric(0, "ns/op")
}

// stagger keeps a trial from always meeting the sound server at the same point of its cycle.
func stagger(trial int) {
	time.Sleep(100*time.Millisecond + time.Duration(trial)*1300*time.Microsecond)
}

func BenchmarkAcquireToFirstFrame(b *testing.B) {
	m := mic.New(OpenInput, nil)
	var times []time.Duration
	for trial := range trials {
		stagger(trial)
		start := time.Now()
		lease := acquire(b, m, "")
		times = append(times, time.Since(start))
		release(b, lease)
	}
	reportP95(b, "first-frame", times)
}

// The times include the recorder's own delay of up to one period.
func BenchmarkPlayback(b *testing.B) {
	speaker, p := record(b, "speaker.monitor"), openPlayer(b, "", mic.Rate)
	reply := hiss(2 * mic.Rate)
	var toSound, toSilence, truncation []time.Duration
	for trial := range trials {
		stagger(trial)
		queued := time.Now()
		if err := p.Enqueue(p.Epoch(), "reply", reply); err != nil {
			b.Fatal(err)
		}
		stagger(trial)
		interrupted := time.Now()
		_, played := p.Interrupt()
		speaker.skip(b, 20)
		sound, first, last := speaker.take()
		if len(sound) == 0 {
			b.Fatal("nothing was heard")
		}
		toSound, toSilence = append(toSound, first.Sub(queued)), append(toSilence, last.Sub(interrupted))
		truncation = append(truncation, (played - time.Duration(len(sound))*time.Second/mic.Rate).Abs())
	}
	reportP95(b, "to-sound", toSound)
	reportP95(b, "to-silence", toSilence)
	reportP95(b, "truncation-error", truncation)
}

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkIdleCapture is what standby costs before its detector: an open microphone whose frames are read and dropped.
func BenchmarkIdleCapture(b *testing.B) {
	const frames = 500
	lease, err := mic.New(OpenInput, nil).Acquire(b.Context(), protocol.MicStandby, "")
	if err != nil {
		b.Fatal(err)
	}
	defer release(b, lease)
	start, used := time.Now(), processorTime(b)
	for range frames {
		if _, open := <-lease.Frames(); !open {
			b.Fatal(lease.Err())
		}
	}
	b.ReportMetric(100*float64(processorTime(b)-used)/float64(time.Since(start)), "%core")
	b.ReportMetric(0, "ns/op")
}
