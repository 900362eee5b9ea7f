//go:build cgo

package opus

import (
	"fmt"
	"math"
	"slices"
	"syscall"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
)

const (
	rate  = 24000
	frame = rate / 50
)

func speech(t testing.TB) [][]int16 {
	pcm := voice.Samples(t, voice.Read(t)[0].Path, rate)
	return slices.Collect(slices.Chunk(pcm[:len(pcm)/frame*frame], frame))
}

func codec(t testing.TB) (*Encoder, *Decoder) {
	encoder, err := NewEncoder(rate)
	must.Code(t, err, "")
	t.Cleanup(encoder.Close)
	decoder, err := NewDecoder(rate)
	must.Code(t, err, "")
	t.Cleanup(decoder.Close)
	return encoder, decoder
}

func encodeAll(t testing.TB, encoder *Encoder, frames [][]int16) (packets [][]byte) {
	for _, pcm := range frames {
		packet, err := encoder.Encode(make([]byte, MaxPacket), pcm)
		must.Code(t, err, "")
		packets = append(packets, packet)
	}
	return packets
}

// decodeAll has lost stand in for every tenth packet, unless it is nil.
func decodeAll(t testing.TB, packets [][]byte, lost func(d *Decoder, next []byte) []int16) (pcm []int16) {
	_, decoder := codec(t)
	for i, packet := range packets {
		if lost != nil && i%10 == 5 && i+1 < len(packets) {
			pcm = append(pcm, lost(decoder, packets[i+1])...)
			continue
		}
		sound, err := decoder.Decode(packet)
		must.Code(t, err, "")
		pcm = append(pcm, sound...)
	}
	return pcm
}

// likeness is the best correlation of two sounds within the codec's delay.
func likeness(original, decoded []int16) (best float64) {
	for delay := rate * 6 / 1000; delay < rate*7/1000; delay += 2 {
		var both, a, b float64
		for i, sample := range decoded[delay:] {
			x, y := float64(original[i]), float64(sample)
			both, a, b = both+x*y, a+x*x, b+y*y
		}
		best = max(best, both/math.Sqrt(a*b))
	}
	return best
}

func TestSpeechSurvivesAndLostPacketsAreRecovered(t *testing.T) {
	frames := speech(t)[:125]
	encoder, _ := codec(t)
	original, packets := slices.Concat(frames...), encodeAll(t, encoder, frames)
	whole := likeness(original, decodeAll(t, packets, nil))
	recovered := likeness(original, decodeAll(t, packets, (*Decoder).Conceal))
	guessed := likeness(original, decodeAll(t, packets, func(d *Decoder, _ []byte) []int16 { return d.Conceal(nil) }))
	t.Logf("likeness: whole %.3f, recovered %.3f, guessed %.3f", whole, recovered, guessed)
	if whole < 0.8 || recovered < guessed+0.02 || guessed < 0.6 {
		t.Fail()
	}
}

func TestSilenceIsAFrameOfNothing(t *testing.T) {
	_, decoder := codec(t)
	pcm, err := decoder.Decode([]byte(Silence))
	must.Code(t, err, "")
	must.Equal(t, pcm, make([]int16, frame))
}

func TestCodingAllocatesNothing(t *testing.T) {
	encoder, decoder := codec(t)
	pcm, buffer := speech(t)[50], make([]byte, MaxPacket)
	must.Equal(t, testing.AllocsPerRun(20, func() {
		packet, _ := encoder.Encode(buffer, pcm)
		sound, _ := decoder.Decode(packet)
		if audio.Level(sound) == 0 || len(decoder.Conceal(packet)) != frame {
			t.Error("the sound was lost")
		}
	}), 0)
}

func TestRefusals(t *testing.T) {
	must.Code(t, loadFrom("libopus-that-is-not-installed.so"), notices.OpusUnavailable)
	_, err := NewEncoder(44100)
	must.Code(t, err, notices.Internal)
	encoder, decoder := codec(t)
	_, err = encoder.Encode(make([]byte, MaxPacket), make([]int16, frame-1))
	must.Code(t, err, notices.Internal)
	for _, packet := range []string{"", "\xff"} {
		_, err = decoder.Decode([]byte(packet))
		must.Equal(t, err, errDamaged)
	}
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkEncode reports the share of a core that live speech takes at each complexity, and how well it survives.
func BenchmarkEncode(b *testing.B) {
	frames := speech(b)
	for _, level := range []int{0, 1, 2, 3, 5, 10} {
		b.Run(fmt.Sprintf("complexity=%d", level), func(b *testing.B) {
			encoder, _ := codec(b)
			control(encoder.state, setComplexity, level)
			var packets [][]byte
			began := processorTime()
			for b.Loop() {
				packets = encodeAll(b, encoder, frames)
			}
			b.ReportMetric(100*(processorTime()-began).Seconds()/(float64(b.N*len(frames))/50), "%core")
			b.ReportMetric(likeness(slices.Concat(frames...), decodeAll(b, packets, nil)), "likeness")
		})
	}
}
