package words

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"earshot/speech"
	"earshot/speech/models"
	"earshot/speech/tidy"
	"earshot/speech/worker"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/voice"
)

// The test binary also plays the recogniser's worker.
func TestMain(m *testing.M) {
	if slices.Equal(os.Args[1:], []string{worker.Command}) {
		_ = worker.Serve(os.Stdin, os.Stdout)
		return
	}
	os.Exit(m.Run())
}

// parakeet returns what the model hears when a Piper voice says a text. That takes seconds, so it is cached.
func parakeet(b *testing.B) func(b *testing.B, speaker, text string) string {
	model, err := models.Path(models.Parakeet)
	if err != nil {
		b.Skipf("Parakeet is absent: %v", err)
	}
	var recogniser speech.Recogniser
	recogniser, err = worker.Start(model)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(recogniser.Stop)
	return func(b *testing.B, speaker, text string) string {
		key := sha256.Sum256([]byte(filepath.Base(model) + "\n" + filepath.Base(speaker) + "\n" + text))
		cached := filepath.Join(desktop.Tools(), "words", fmt.Sprintf("heard-%x.txt", key[:12]))
		if heard, err := os.ReadFile(cached); err == nil {
			return string(heard)
		}
		silence := make([]int16, speech.Rate/5)
		pcm := slices.Concat(silence, voice.Samples(b, voice.SayWith(b, speaker, text), speech.Rate), silence)
		result, err := recogniser.Recognise(b.Context(), speech.Request{PCM: pcm, Language: "en"})
		if err != nil {
			b.Fatal(err)
		}
		var heard string
		for _, segment := range result.Segments {
			heard = strings.TrimSpace(heard + " " + strings.TrimSpace(segment.Text))
		}
		if err := os.WriteFile(cached, []byte(heard), 0o600); err != nil {
			b.Fatal(err)
		}
		return heard
	}
}

// BenchmarkNames counts the names that come out exactly right, in requests that two voices say and Parakeet hears.
func BenchmarkNames(b *testing.B) {
	indexes, hear := projects(b), parakeet(b)
	speakers := []string{filepath.Join(desktop.Tools(), "voice", "voice.onnx"), filepath.Join(desktop.Tools(), "words", "ljspeech.onnx")}
	for _, name := range []string{"tuning", "held-back"} {
		b.Run(name, func(b *testing.B) {
			var asHeard, respelt tally
			for _, line := range sentences(b, "requests-"+name+".txt") {
				project, request, _ := strings.Cut(line, ": ")
				for _, speaker := range speakers {
					heard := hear(b, speaker, markedName.ReplaceAllString(request, "$1"))
					got, _ := Respell(tidy.Text(heard), indexes[project])
					for _, marked := range markedName.FindAllStringSubmatch(request, -1) {
						asHeard.count(holds(heard, marked[2]))
						respelt.count(holds(got, marked[2]))
						if testing.Verbose() && !holds(got, marked[2]) {
							b.Logf("%s is not in: %s", marked[2], got)
						}
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(asHeard.percent(), "%-right-as-heard")
			b.ReportMetric(respelt.percent(), "%-right")
			if respelt.percent() < 85 {
				b.Errorf("%d of %d names were right; the target is 85%%", respelt.with, respelt.of)
			}
		})
	}
}
