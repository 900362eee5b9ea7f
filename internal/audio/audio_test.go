package audio

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func tone(hertz float64, rate, samples int) []int16 {
	pcm := make([]int16, samples)
	for i := range pcm {
		pcm[i] = Clip(30000 * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return pcm
}

func convert(pcm []int16, from, to int) []int16 {
	r := NewResampler(from, to)
	return r.Flush(r.Process(nil, pcm))
}

// errorDecibels compares the middles of two signals, relative to tone's level.
func errorDecibels(got, want []int16) float64 {
	var sum float64
	for i := len(got) / 4; i < len(got)*3/4; i++ {
		sum += math.Pow(float64(got[i])-float64(want[i]), 2)
	}
	return 10 * math.Log10(sum/float64(len(got)/2)/(30000*30000/2))
}

func TestResamplerKeepsTonesAndRemovesAliases(t *testing.T) {
	for _, rates := range [][2]int{{48000, 16000}, {48000, 24000}, {44100, 16000}, {16000, 48000}, {8000, 44100}, {22051, 16000}, {192000, 16000}} {
		from, to := rates[0], rates[1]
		t.Run(fmt.Sprint(from, "-", to), func(t *testing.T) {
			for _, hertz := range []float64{300, 0.4 * float64(min(from, to))} {
				got := convert(tone(hertz, from, from/3), from, to)[:to/4]
				if level := errorDecibels(got, tone(hertz, to, to/4)); level > -60 {
					t.Errorf("%.0f Hz has an error of %.0f dB", hertz, level)
				}
			}
			if from > to {
				got := convert(tone(0.51*float64(to), from, from/4), from, to)
				if level := errorDecibels(got, make([]int16, len(got))); level > -70 {
					t.Errorf("an alias is at %.0f dB", level)
				}
			}
		})
	}
}

func TestResamplerIgnoresChunking(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rates := rapid.SampledFrom([]int{8000, 11025, 16000, 24000, 48000})
		from, to := rates.Draw(t, "from"), rates.Draw(t, "to")
		pcm := tone(440, from, rapid.IntRange(0, 5000).Draw(t, "samples"))
		r := NewResampler(from, to)
		want := r.Flush(r.Process(nil, pcm))
		if len(want) != (len(pcm)*to+from-1)/from || from == to && !slices.Equal(want, pcm) {
			t.Fatalf("%d samples became %d, or changed at equal rates", len(pcm), len(want))
		}
		var got []int16
		for chunk := range slices.Chunk(pcm, rapid.IntRange(1, 1000).Draw(t, "chunk")) {
			got = r.Process(got, chunk)
		}
		if !slices.Equal(r.Flush(got), want) {
			t.Fatal("the chunks gave other samples than the whole")
		}
	})
}

func TestResamplerClipsInsteadOfWrapping(t *testing.T) {
	if got := convert(slices.Repeat([]int16{math.MaxInt16}, 4800), 48000, 16000); slices.Min(got) < 0 {
		t.Errorf("the overshoot of a full-scale step wrapped to %d", slices.Min(got))
	}
}

func TestHelpersDoNotAllocate(t *testing.T) {
	r, frame := NewResampler(48000, 16000), tone(440, 48000, 960)
	pcm, bytes := make([]int16, 0, 960), make([]byte, 0, 1920)
	if count := testing.AllocsPerRun(20, func() { AppendBytes(bytes, r.Process(pcm, frame)); Level(frame) }); count > 0 {
		t.Errorf("%v allocations a frame", count)
	}
}

func TestLevel(t *testing.T) {
	for name, c := range map[string]struct {
		pcm  []int16
		want float64
	}{
		"nothing":    {nil, 0},
		"silence":    {[]int16{0, 0}, 0},
		"offset":     {[]int16{900, 900}, 0},
		"-30 dB":     {[]int16{1036, -1036}, 0.5},
		"full scale": {[]int16{math.MaxInt16, math.MinInt16}, 1},
	} {
		if got := Level(c.pcm); !(math.Abs(got-c.want) < 0.01) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestBytesAreLittleEndian(t *testing.T) {
	if got := AppendBytes([]byte{9}, []int16{0x0102, -2}); !slices.Equal(got, []byte{9, 2, 1, 0xfe, 0xff}) {
		t.Errorf("AppendBytes: %v", got)
	}
	if got := Samples([]byte{2, 1, 0xfe, 0xff, 7}); !slices.Equal(got, []int16{0x0102, -2}) {
		t.Errorf("Samples: %v", got)
	}
}

func BenchmarkResample(b *testing.B) {
	r, frame, out := NewResampler(48000, 16000), tone(440, 48000, 960), make([]int16, 0, 960)
	for b.Loop() {
		r.Process(out, frame)
	}
	b.ReportMetric(100*b.Elapsed().Seconds()/(0.02*float64(b.N)), "%core")
}

func TestDelayCoversWhatIsHeldBack(t *testing.T) {
	for _, to := range []int{16000, 24000, 44100, 48000} {
		r := NewResampler(48000, to)
		if spare := r.Delay() + len(r.Process(nil, make([]int16, 960))) - to/50; spare != 0 && spare != 1 {
			t.Errorf("to %d Hz, the delay and the first frame are %d samples over a frame", to, spare)
		}
	}
}
