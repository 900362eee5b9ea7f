// Package scaling benchmarks a path at its usual size and at ten times that. A linear one costs ten times as much.
package scaling

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	factor = 10
	rounds = 9
	// leastRound is long enough for the clock, and for the collector to take its share.
	leastRound = 10 * time.Millisecond
)

// Compare reports the ratios of time and of bytes allocated. prepare is not measured, and returns the work for a size.
func Compare(b *testing.B, name string, usual int, prepare func(size int) (work func())) {
	b.Run(name, func(b *testing.B) {
		small, large := prepare(usual), prepare(factor*usual)
		once, _ := cost(large, 1)
		times := 1 + int(leastRound/max(once, time.Microsecond))
		// The two take turns in rounds of like length, so that a busy machine slows both alike.
		var smallTimes, largeTimes []time.Duration
		var smallBytes, largeBytes uint64
		for range rounds {
			took, bytes := cost(small, factor*times)
			smallTimes, smallBytes = append(smallTimes, took), smallBytes+bytes
			took, bytes = cost(large, times)
			largeTimes, largeBytes = append(largeTimes, took), largeBytes+bytes
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(slices.Min(smallTimes).Seconds()*1000, "usual-ms")
		b.ReportMetric(float64(slices.Min(largeTimes))/float64(slices.Min(smallTimes)), "time-ratio")
		b.ReportMetric(float64(largeBytes+1)/float64(smallBytes+1), "bytes-ratio")
	})
}

func cost(work func(), times int) (each time.Duration, bytes uint64) {
	var before, after runtime.MemStats
	runtime.GC()
	work() // refills the pools that the collector has emptied
	runtime.ReadMemStats(&before)
	start := time.Now()
	for range times {
		work()
	}
	took := time.Since(start)
	runtime.ReadMemStats(&after)
	return took / time.Duration(times), (after.TotalAlloc - before.TotalAlloc) / uint64(times)
}

// Texts is Compare for texts of so many characters: prose, and the shapes that trouble a scanner. more are repeated too.
func Texts(b *testing.B, name string, usual int, prepare func(text string) (work func()), more ...string) {
	shapes := [][2]string{
		{"prose", "Make the login test wait for the server, and then run it. "},
		{"no spaces", "abcdefghij"},
		{"Chinese", "让登录测试等待服务器，然后再运行一次。"},
		{"one command", "send "},
	}
	for _, unit := range more {
		shapes = append(shapes, [2]string{unit, unit})
	}
	for _, shape := range shapes {
		Compare(b, name+"/"+shape[0], usual, func(size int) func() {
			return prepare(string([]rune(strings.Repeat(shape[1], size/len([]rune(shape[1]))+1))[:size]))
		})
	}
}
