//go:build linux

package local

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
)

// speak holds the key for as long as pcm lasts, and measures from the key-up.
func (r *rig) speak(pcm []int16) (final providers.Transcript, took, cpu time.Duration) {
	r.begin("hold", nil)
	due := time.Now()
	for frame := range slices.Chunk(pcm, frameSamples) {
		due = due.Add(time.Second / second)
		time.Sleep(time.Until(due))
		r.send(frame)
	}
	cpu, keyUp := r.engineCPU(), time.Now()
	r.end()
	final = r.final()
	return final, time.Since(keyUp), r.engineCPU() - cpu
}

// wholeClip is what a dictation program does at key-up, with the model already loaded.
func (r *rig) wholeClip(pcm []int16) (text string, took time.Duration) {
	began := time.Now()
	result, err := r.engine().Recognise(r.Context(), speech.Request{PCM: pcm, Language: english})
	must.Code(r, err, "")
	return wordsOf(result.Words).text, time.Since(began)
}

func (r *rig) engineCPU() (total time.Duration) {
	for _, field := range strings.Fields(procFile(r, r.engine().PID(), "stat"))[13:15] {
		var ticks time.Duration
		_, _ = fmt.Sscan(field, &ticks)
		total += ticks * 10 * time.Millisecond
	}
	return total
}

// reportMemory adds up the engines that the benchmark has started.
func (r *rig) reportMemory(b *testing.B) {
	var resident, private float64
	for _, running := range r.engines.running {
		resident += program.Process(running.PID()).Megabytes()
		private += program.Process(running.PID()).PrivateMegabytes()
	}
	b.ReportMetric(resident, "recogniser-MB")
	b.ReportMetric(private, "recogniser-private-MB")
	b.Logf("the recogniser holds %.0f MB, %.0f MB of it private", resident, private) // a failure prints no metrics
}

func median(values []time.Duration) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2].Seconds()
}

// BenchmarkWordErrors dictates all the corpus's English in real time, with the default settings.
func BenchmarkWordErrors(b *testing.B) {
	r, recordings := withParakeet(b), voice.Dictated(b, "en-")
	r.dial(protocol.ModeHold)
	var words, ours, whole, unsure float64
	for b.Loop() {
		for _, recording := range recordings {
			pcm := samples(b, recording.Path)
			final, _, _ := r.speak(pcm)
			peer, _ := r.wholeClip(pcm)
			words += float64(len(voice.Words(recording.Text)))
			ours += float64(voice.WordErrors(recording.Text, final.Text))
			whole += float64(voice.WordErrors(recording.Text, peer))
			if final.Unsure {
				unsure++
			}
		}
	}
	ours, whole = 100*ours/words, 100*whole/words
	b.ReportMetric(ours, "WER-%")
	b.ReportMetric(whole, "whole-clip-WER-%")
	b.ReportMetric(words/float64(b.N), "words")
	b.ReportMetric(unsure/float64(b.N), "unsure-holds")
	r.reportMemory(b)
	if ours > whole+0.5 {
		b.Errorf("%.2f%% of words are wrong, and %.2f%% on whole clips; the target is within half a point", ours, whole)
	}
}

// BenchmarkKeyUpToText lets go of the key at the end of each recording, which is cut between two sentences.
func BenchmarkKeyUpToText(b *testing.B) {
	var short, long [][]int16
	var joined []int16
	for _, recording := range voice.Dictated(b, "en-") {
		pcm := samples(b, recording.Path)
		if seconds := float64(len(pcm)) / speech.Rate; seconds >= 4.5 && seconds <= 5.5 {
			short = append(short, pcm)
		}
		if strings.Contains(recording.Path, "en-tech") {
			joined = append(joined, pcm...)
		}
		if len(joined) >= 27*speech.Rate {
			long, joined = append(long, joined), nil
		}
	}
	b.Run("5s", func(b *testing.B) { benchKeyUp(b, short, 0.5) })
	b.Run("30s", func(b *testing.B) { benchKeyUp(b, long[:7], 0.1) })
}

func benchKeyUp(b *testing.B, holds [][]int16, target float64) {
	r := withParakeet(b)
	r.dial(protocol.ModeHold)
	r.wholeClip(holds[0]) // which brings the model's file into memory
	var ours, whole []time.Duration
	for b.Loop() {
		for _, pcm := range holds {
			_, took, _ := r.speak(pcm)
			_, peer := r.wholeClip(pcm)
			ours, whole = append(ours, took), append(whole, peer)
		}
	}
	ratio := median(ours) / median(whole)
	b.ReportMetric(1000*median(ours), "ms")
	b.ReportMetric(1000*slices.Max(ours).Seconds(), "worst-ms")
	b.ReportMetric(1000*median(whole), "whole-clip-ms")
	b.ReportMetric(ratio, "ratio")
	r.reportMemory(b)
	if ratio > target {
		b.Errorf("%.0f ms is %.2f of the whole clip's %.0f ms; the target is %.1f", 1000*median(ours), ratio, 1000*median(whole), target)
	}
}

// BenchmarkTwiceOrInAnotherLanguage takes quiet commands and English with an accent, under `language auto`.
func BenchmarkTwiceOrInAnotherLanguage(b *testing.B) {
	var clips [][]int16
	for _, recording := range voice.Corpus(b, "background/en-commands", 40) {
		clips = append(clips, quietened(b, recording.Path))
	}
	for _, recording := range voice.Dictated(b, "en-accent") {
		clips = append(clips, samples(b, recording.Path))
	}
	b.Run("default", func(b *testing.B) { benchInventions(b, withParakeet(b), clips) })
	b.Run("small", func(b *testing.B) { benchInventions(b, withWhisper(b), clips) })
}

func benchInventions(b *testing.B, r *rig, clips [][]int16) {
	notLatin := func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }
	var wrong, asked float64
	for b.Loop() {
		for _, pcm := range clips {
			heard := r.hear(pcm)
			language := cmp.Or(heard.Readings[0].Language, r.engines.lastLanguage(), english)
			if saidTwice(heard.Text) || language != english || strings.ContainsFunc(heard.Text, notLatin) {
				wrong++
				b.Errorf("%q, as %s", heard.Text, language)
			}
			if heard.LanguageUnclear() {
				asked++
			}
		}
	}
	b.ReportMetric(float64(len(clips)), "clips")
	b.ReportMetric(wrong/float64(b.N), "wrong")
	b.ReportMetric(asked/float64(b.N), "asked")
	r.reportMemory(b)
}
