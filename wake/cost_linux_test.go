package wake

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/test/testkit/must"
)

func processorSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	must.Code(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage), "")
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

// BenchmarkProcessor gives the detector and openWakeWord the same two minutes of speech.
func BenchmarkProcessor(b *testing.B) {
	const seconds = 120
	var takes [][]int16
	var speech []int16
	for _, recording := range openCorpus(b) {
		if recording.Folder == "alexa" && len(takes) < 5 {
			takes = append(takes, read(b, recording))
		}
		if recording.Folder == "background/en-read" && len(speech) < seconds*Rate {
			speech = append(speech, read(b, recording)...)
		}
	}
	speech = speech[:seconds*Rate]

	backbone, started := loadBackbone(b), processorSeconds(b)
	model, err := backbone.Enroll(b.Context(), takes, EnrollOptions{Lenient: true})
	must.Code(b, err, "")
	b.ReportMetric(processorSeconds(b)-started, "s-enrolment")

	detector := backbone.NewDetector(model, 0.5, nil)
	started = processorSeconds(b)
	for chunk := range slices.Chunk(speech, Rate/50) {
		detector.Feed(chunk)
	}
	ours := processorSeconds(b) - started

	peer := exec.Command(filepath.Join(tools(), "venv", "bin", "python"), "-Wignore", "testdata/peer.py", tools())
	peer.Stdin, peer.Stderr = bytes.NewReader(audio.AppendBytes(nil, speech)), os.Stderr
	out, err := peer.Output()
	must.Code(b, err, "")
	theirs, err := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
	must.Code(b, err, "")

	b.ReportMetric(100*ours/seconds, "%core")
	b.ReportMetric(100*theirs/seconds, "%core-openWakeWord")
	b.ReportMetric(ours/theirs, "of-openWakeWord")
}
