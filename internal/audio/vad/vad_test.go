package vad_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"earshot/internal/audio/vad"
	"earshot/test/testkit/voice"
)

var rates = []int{16000, 24000, 44100, 48000}

// listen returns the share of 10 ms frames that count as speech, and when the first one ends.
func listen(rate int, pcm []int16) (share float64, onset time.Duration) {
	detector, frames, heard := vad.New(rate), 0, 0
	for frame := range slices.Chunk(pcm, rate/100) {
		frames++
		if detector.Push(frame) {
			heard++
			if heard == 1 {
				onset = time.Duration(frames) * 10 * time.Millisecond
			}
		}
	}
	return float64(heard) / float64(frames), onset
}

func mix(a []int16, gainA float64, b []int16, gainB float64) []int16 {
	out := make([]int16, len(a))
	for i := range a {
		out[i] = int16(max(-32767, min(32767, float64(a[i])*gainA+float64(b[i%len(b)])*gainB)))
	}
	return out
}

func TestNoiseIsNotSpeech(t *testing.T) {
	for rate, seconds := range map[int]int{16000: 8, 44100: 2} {
		for name, noise := range voice.Noises(rate, seconds) {
			// Every second is also a fresh start.
			for i, pcm := range append([][]int16{noise}, slices.Collect(slices.Chunk(noise, rate))...) {
				if share, onset := listen(rate, pcm); share > 0 {
					t.Errorf("%s at %d Hz, part %d: speech at %v, %.2f of the time", name, rate, i, onset, share)
				}
			}
		}
	}
}

func TestShortWordsAreHeardFromTheFirstSample(t *testing.T) {
	for _, text := range []string{"Yes.", "Send it.", "Don't send it yet."} {
		for _, rate := range rates {
			pcm := voice.Samples(t, voice.Say(t, text), rate)
			for _, gain := range []float64{1, 0.01} {
				if share, onset := listen(rate, mix(pcm, gain, pcm, 0)); share == 0 || onset > 300*time.Millisecond {
					t.Errorf("%q at %d Hz, gain %v: onset %v, share %.2f", text, rate, gain, onset, share)
				}
			}
		}
	}
}

func TestSpeechIsHeardOverNoise(t *testing.T) {
	for name, noise := range voice.Noises(16000, 6) {
		for _, recording := range voice.Read(t)[1:3] {
			if share, _ := listen(16000, mix(voice.Samples(t, recording.Path, 16000), 1, noise, 0.3)); share < 0.5 {
				t.Errorf("%q over %s: speech only %.2f of the time", recording.Text, name, share)
			}
		}
	}
}

// A breathy single word can be missed, so this takes sentences.
func TestManySpeakersAreHeard(t *testing.T) {
	for _, folder := range []string{"background/en-read", "background/zh-read", "background/en-commands"} {
		for _, recording := range voice.Corpus(t, folder, 6) {
			pcm := voice.Samples(t, recording.Path, 16000)
			pcm = pcm[:min(len(pcm), 3*16000)]
			for _, gain := range []float64{1, 0.1} {
				if share, _ := listen(16000, mix(pcm, gain, pcm, 0)); share < 0.3 {
					t.Errorf("%s at gain %v: speech only %.2f of the time", recording.Path, gain, share)
				}
			}
		}
	}
}

func TestHangoverEndsAndResetForgets(t *testing.T) {
	speech, detector := voice.Samples(t, voice.Say(t, "Send it."), 16000), vad.New(16000)
	if !detector.Push(slices.Concat(speech, make([]int16, 16000))) {
		t.Error("speech inside a long chunk was missed")
	}
	if detector.Push(make([]int16, 1)) {
		t.Error("still speech a second later")
	}
	for i := 0; !detector.Push(speech[i : i+1]); {
		i++
	}
	detector.Reset()
	if detector.Push(make([]int16, 160)) {
		t.Error("still speech after Reset")
	}
	if allocations := testing.AllocsPerRun(3, func() { detector.Push(speech); detector.Reset() }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkOneSecond(b *testing.B) {
	for _, rate := range []int{16000, 48000} {
		b.Run(fmt.Sprint(rate), func(b *testing.B) {
			pcm, detector := voice.Samples(b, voice.Read(b)[0].Path, rate)[rate:2*rate], vad.New(rate)
			for b.Loop() {
				detector.Push(pcm)
			}
		})
	}
}
