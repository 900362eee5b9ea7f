package wake

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"earshot/internal/audio"
	"earshot/providers/local"
	"earshot/speech/models"
	"earshot/speech/worker"
	"earshot/test/testkit/must"
)

var (
	speechModel = flag.String("speech-model", models.Parakeet, "the model that confirms wakes in the benchmarks")
	transcripts = flag.String("transcripts", "", "a folder that keeps what the recogniser heard, from one benchmark run to the next")
)

// The test binary also plays the recogniser's worker.
func TestMain(m *testing.M) {
	if worker.Wanted(os.Args[1:]) {
		_ = worker.Serve(os.Stdin, os.Stdout)
		return
	}
	os.Exit(m.Run())
}

func realRecogniser(t testing.TB) Recogniser {
	chosen, err := models.ForSpeech(*speechModel)
	if err != nil {
		t.Skipf("the speech model could not be installed: %v", err)
	}
	engines := local.NewEngines()
	t.Cleanup(engines.Close)
	recogniser, err := engines.ForPhrases(t.Context(), local.Options{Models: chosen})
	must.Code(t, err, "")
	return recogniser
}

// remembered hears each clip once.
type remembered struct {
	Recogniser
	folder string
}

func remembering(t testing.TB, recogniser Recogniser) Recogniser {
	if *transcripts == "" {
		return remembered{recogniser, t.TempDir()}
	}
	return remembered{recogniser, *transcripts}
}

func (r remembered) Hear(ctx context.Context, pcm []int16) (string, error) {
	path := filepath.Join(r.folder, fmt.Sprintf("%s %x", r.Name(), sha256.Sum256(audio.AppendBytes(nil, pcm))))
	if text, err := os.ReadFile(path); err == nil {
		return string(text), nil
	}
	text, err := r.Recogniser.Hear(ctx, pcm)
	if err != nil {
		return "", err
	}
	return text, os.WriteFile(path, []byte(text), 0o600)
}

// scripted hears its texts in turn, and then the last one for ever.
type scripted struct {
	texts []string
	err   error
	clips [][]int16
}

func (*scripted) Name() string { return "scripted" }

func (s *scripted) Hear(_ context.Context, pcm []int16) (string, error) {
	s.clips = append(s.clips, pcm)
	if s.err != nil {
		return "", s.err
	}
	return s.texts[min(len(s.clips), len(s.texts))-1], nil
}
