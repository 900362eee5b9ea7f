//go:build linux

package local

import (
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

// BenchmarkWhisperKeyUpToText lets go of the key at the last sample of a 5.3 s sentence. The target is a ratio of 0.5.
func BenchmarkWhisperKeyUpToText(b *testing.B) {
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
	r.reportMemory(b)
}

// BenchmarkWhisperWordErrors takes every transcribed WAV of pocketsphinx-testdata. The target is to be within one point.
func BenchmarkWhisperWordErrors(b *testing.B) {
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

// BenchmarkWhisperFiveMinutes shows what the seams of the longest hold cost in errors.
func BenchmarkWhisperFiveMinutes(b *testing.B) {
	r := withWhisper(b)
	pcm, said := reading(b, 12)
	for b.Loop() {
		b.ReportMetric(100*float64(voice.WordErrors(said, r.transcribe(pcm)))/float64(len(voice.Words(said))), "WER-%")
	}
}
