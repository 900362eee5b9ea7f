//go:build linux

package local

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech/whisperserver"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
)

// whisperCLI runs the peer with its own defaults, on the same model and in the same environment.
func (r *rig) whisperCLI(path string) (text string, took, cpu time.Duration) {
	program, err := whisperserver.Find("whisper-cli")
	must.Code(r, err, "")
	cmd := exec.Command(program, "--model", r.options.Models[0].Path, "--file", path)
	began := time.Now()
	out, err := cmd.Output()
	took = time.Since(began)
	must.Equal(r, err, nil)
	for line := range strings.Lines(string(out)) {
		_, said, _ := strings.Cut(line, "]") // after the timestamps
		text += said
	}
	return text, took, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

func (r *rig) serverCPU() (total time.Duration) {
	for _, field := range strings.Fields(procFile(r, r.engine().PID(), "stat"))[13:15] {
		var ticks time.Duration
		_, _ = fmt.Sscan(field, &ticks)
		total += ticks * 10 * time.Millisecond
	}
	return total
}

// speak holds the key for as long as pcm lasts, and measures from the key-up.
func (r *rig) speak(pcm []int16) (final providers.Transcript, took, cpu time.Duration) {
	r.begin("hold", nil)
	due := time.Now()
	for frame := range slices.Chunk(pcm, frameSamples) {
		due = due.Add(time.Second / second)
		time.Sleep(time.Until(due))
		r.send(frame)
	}
	cpu, keyUp := r.serverCPU(), time.Now()
	r.end()
	final = r.final()
	return final, time.Since(keyUp), r.serverCPU() - cpu
}

func median(values []time.Duration) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2].Seconds()
}

// BenchmarkKeyUpToText lets go of the key at the last sample of a 5.3 s sentence. The target is a ratio of 0.5.
func BenchmarkKeyUpToText(b *testing.B) {
	const rounds = 5
	r, recording := withWhisper(b), voice.Read(b)[2]
	r.dial(protocol.ModeHold)
	var ours, ourCPU, theirs, theirCPU [rounds]time.Duration
	for b.Loop() {
		for i := range rounds {
			var final providers.Transcript
			final, ours[i], ourCPU[i] = r.speak(samples(b, recording.Path))
			mustBeClose(b, final.Text, recording.Text)
			_, theirs[i], theirCPU[i] = r.whisperCLI(recording.Path)
		}
	}
	b.ReportMetric(1000*median(ours[:]), "ms")
	b.ReportMetric(1000*median(theirs[:]), "whisper-cli-ms")
	b.ReportMetric(median(ours[:])/median(theirs[:]), "ratio")
	b.ReportMetric(median(ourCPU[:])/median(theirCPU[:]), "cpu-ratio")
	for field, unit := range map[string]string{"VmRSS:": "recogniser-MB", "VmHWM:": "recogniser-peak-MB"} {
		_, rest, _ := strings.Cut(procFile(b, r.engine().PID(), "status"), field)
		var kilobytes float64
		_, _ = fmt.Sscan(rest, &kilobytes)
		b.ReportMetric(kilobytes/1024, unit)
	}
}

// BenchmarkWordErrors takes every transcribed WAV of pocketsphinx-testdata. The target is to be within one point.
func BenchmarkWordErrors(b *testing.B) {
	r := withWhisper(b)
	r.dial(protocol.ModeHold)
	var words, ours, theirs int
	for b.Loop() {
		for _, recording := range slices.Concat(voice.Read(b), voice.Cards(b)) {
			final, _, _ := r.speak(samples(b, recording.Path))
			peer, _, _ := r.whisperCLI(recording.Path)
			words += len(voice.Words(recording.Text))
			ours += voice.WordErrors(recording.Text, final.Text)
			theirs += voice.WordErrors(recording.Text, peer)
		}
	}
	b.ReportMetric(100*float64(ours)/float64(words), "WER-%")
	b.ReportMetric(100*float64(theirs)/float64(words), "whisper-cli-WER-%")
	b.ReportMetric(float64(words/b.N), "words")
}

// BenchmarkFiveMinutes shows what the seams of the longest hold cost in errors.
func BenchmarkFiveMinutes(b *testing.B) {
	r := withWhisper(b)
	pcm, said := reading(b, 12)
	for b.Loop() {
		b.ReportMetric(100*float64(voice.WordErrors(said, r.transcribe(pcm)))/float64(len(voice.Words(said))), "WER-%")
	}
}
