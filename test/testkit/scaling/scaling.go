// Package scaling benchmarks a path at its usual size and at ten times that, and fails it if the cost is clearly more than linear.
package scaling

import (
	"runtime"
	"strings"
	"testing"
	"time"
)

const (
	factor = 10
	// maxRatio lies between linear, which is 10, and quadratic, which is 100. Caches and the steps in which slices grow can double a ratio.
	maxRatio = 30
	rounds   = 9
	// maxRounds are spent before a path is failed for its time, in case the machine was only busy.
	maxRounds = 5 * rounds
	// leastRound is long enough for the clock, and for the collector to take its share.
	leastRound = 10 * time.Millisecond
	// leastBytes stands in for any smaller amount: a small input may fit on the stack and allocate nothing.
	leastBytes = 1 << 10
)

// cost is that of doing the work once.
type cost struct {
	time  time.Duration
	bytes uint64
}

func (c cost) best(other cost) cost { return cost{min(c.time, other.time), min(c.bytes, other.bytes)} }

// growth compares the best rounds of the two sizes.
type growth struct{ small, large cost }

func (g growth) timeRatio() float64 { return float64(g.large.time) / float64(max(g.small.time, 1)) }

func (g growth) bytesRatio() float64 {
	return float64(max(g.large.bytes, leastBytes)) / float64(max(g.small.bytes, leastBytes))
}

func (g growth) linear() bool { return g.timeRatio() <= maxRatio && g.bytesRatio() <= maxRatio }

// Compare reports the ratios of time and of bytes allocated, and fails if either is above 30.
// prepare is not measured, and returns the work for a size.
func Compare(b *testing.B, name string, usual int, prepare func(size int) (work func())) {
	b.Run(name, func(b *testing.B) {
		small, large := prepare(usual), prepare(factor*usual)
		times := 1 + int(leastRound/max(measure(large, 1).time, time.Microsecond))
		// The two take turns in rounds of like length, so that a busy machine slows both alike.
		g := bestOf(func() growth { return growth{measure(small, factor*times), measure(large, times)} })
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(g.small.time.Seconds()*1000, "usual-ms")
		b.ReportMetric(g.timeRatio(), "time-ratio")
		b.ReportMetric(g.bytesRatio(), "bytes-ratio")
		if !g.linear() {
			b.Errorf("%d times the size takes %.0f times the time and %.0f times the bytes; the limit is %d",
				factor, g.timeRatio(), g.bytesRatio(), maxRatio)
		}
	})
}

// bestOf keeps the lowest cost of each size, since other work on the machine can only add to it.
func bestOf(round func() growth) growth {
	best := round()
	for done := 1; done < rounds || done < maxRounds && best.timeRatio() > maxRatio; done++ {
		next := round()
		best = growth{best.small.best(next.small), best.large.best(next.large)}
	}
	return best
}

func measure(work func(), times int) cost {
	var before, after runtime.MemStats
	runtime.GC()
	work() // refills the pools that the collector has emptied
	runtime.ReadMemStats(&before)
	start := clock()
	for range times {
		work()
	}
	took := clock() - start
	runtime.ReadMemStats(&after)
	return cost{took / time.Duration(times), (after.TotalAlloc - before.TotalAlloc) / uint64(times)}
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
