package words

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"
)

// largeProject makes a repository of 100,000 files of 1 KB, in which nearly every identifier is different.
func largeProject(b *testing.B) string {
	random, vocabulary := rand.New(rand.NewPCG(1, 2)), slices.Sorted(maps.Keys(english()))
	word := func() string { return vocabulary[random.IntN(len(vocabulary))] }
	capital := func() string { w := word(); return strings.ToUpper(w[:1]) + w[1:] }
	files := map[string]string{}
	for len(files) < 100_000 {
		dir := word() + "/" + word() + "/"
		for range 25 {
			var content strings.Builder
			for content.Len() < 1000 {
				fmt.Fprintf(&content, "// The %s of a %s.\nfunc %s%s%s(ctx context.Context) error {\n\treturn %s.%s(ctx)\n}\n",
					word(), word(), word(), capital(), capital(), word(), capital())
			}
			files[dir+word()+"_"+word()+".go"] = content.String()
		}
	}
	dir := folderWith(b, files)
	runGit(b, dir, "init")
	return dir
}

// peakMemory returns the most that work adds to the memory which the runtime holds, in MB.
func peakMemory(work func()) float64 {
	held := func() float64 {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		metrics.Read(samples)
		return float64(samples[0].Value.Uint64()-samples[1].Value.Uint64()) / 1e6
	}
	debug.FreeOSMemory()
	before, done := held(), make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for peak := before; ; peak = max(peak, held()) {
		select {
		case <-done:
			return max(peak, held()) - before
		case <-time.After(5 * time.Millisecond):
		}
	}
}

func heapInUse() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

func BenchmarkLargeProject(b *testing.B) {
	dir := largeProject(b)
	var x *Index
	var err error
	var took time.Duration
	before := heapInUse()
	peak := peakMemory(func() {
		start := time.Now()
		x, err = Scan(b.Context(), dir)
		took = time.Since(start)
	})
	if err != nil {
		b.Fatal(err)
	}
	kept := heapInUse() - before

	var turns []time.Duration
	for _, request := range sentences(b, "requests-tuning.txt") {
		_, text, _ := strings.Cut(markedName.ReplaceAllString(request, "$1"), ": ")
		start := time.Now()
		Respell(text, x)
		turns = append(turns, time.Since(start))
	}
	slices.Sort(turns)
	median := turns[len(turns)/2]

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(x.terms)), "names")
	b.ReportMetric(took.Seconds(), "scan-s")
	b.ReportMetric(peak, "peak-MB")
	b.ReportMetric(kept, "kept-MB")
	b.ReportMetric(median.Seconds()*1000, "turn-median-ms")
	b.ReportMetric(turns[len(turns)*95/100].Seconds()*1000, "turn-p95-ms")
	if took > 10*time.Second || peak > 100 || median > 5*time.Millisecond {
		b.Errorf("the scan took %v and %.0f MB, and a turn %v; the targets are 10 s, 100 MB and 5 ms", took, peak, median)
	}
}
