package device

import (
	"math/rand/v2"
	"slices"
	"testing"

	"earshot/test/testkit/must"
)

const (
	spliceRate  = 48000
	shortPeriod = spliceRate / 50
	longPeriod  = spliceRate / 10
)

func noise(seed uint64) []int16 {
	random, pcm := rand.New(rand.NewPCG(seed, 0)), make([]int16, spliceRate)
	for i := range pcm {
		pcm[i] = int16(random.IntN(8000) - 4000)
	}
	return pcm
}

// handOver plays a second of a slow stream, and of a quick one that is opened at that sample.
func handOver(slow, quick []int16, opened int) (heard []int16, undelivered int) {
	s := newSplicer(spliceRate, func(pcm []int16) { heard = append(heard, pcm...) })
	old := s.first()
	replacement, _ := s.next(true)
	for now := 1; now <= spliceRate; now++ {
		if now%longPeriod == 0 {
			old(slow[now-longPeriod : now])
		}
		if now > opened && (now-opened)%shortPeriod == 0 {
			replacement(quick[now-shortPeriod : now])
		}
	}
	return heard, (spliceRate - opened) % shortPeriod
}

func TestASecondStreamContinuesAtTheVerySample(t *testing.T) {
	said := noise(1)
	for opened := longPeriod; opened < 2*longPeriod; opened += 131 {
		heard, undelivered := handOver(said, said, opened)
		if !slices.Equal(heard, said[:len(said)-undelivered]) {
			t.Errorf("opened at sample %d: heard %d samples of %d", opened, len(heard), len(said)-undelivered)
		}
	}
}

func TestStreamsThatWereResampledApartAreStillAligned(t *testing.T) {
	hiss := noise(1)
	// Averaging leaves the frequencies of speech, and one sample more of it shifts them by half a sample.
	averaged := func(width int) []int16 {
		pcm := make([]int16, len(hiss))
		for i := range pcm {
			for _, sample := range hiss[i:min(i+width, len(hiss))] {
				pcm[i] += sample / 8
			}
		}
		return pcm
	}
	heard, undelivered := handOver(averaged(40), averaged(41), longPeriod+1000)
	must.Equal(t, len(heard), spliceRate-undelivered)
}

func TestAStreamThatCannotBeAlignedTakesOverAllTheSame(t *testing.T) {
	other := noise(2)
	heard, undelivered := handOver(noise(1), other, longPeriod)
	must.Equal(t, heard[len(heard)-longPeriod:], other[:len(other)-undelivered][len(other)-undelivered-longPeriod:])
}
