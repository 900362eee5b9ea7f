package wake

import (
	"path/filepath"
	"testing"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/wake/internal/corpus"
)

func tools() string { return filepath.Join(desktop.Tools(), "wake") }

func loadBackbone(t testing.TB) *Backbone {
	backbone, err := Load(filepath.Join(tools(), "embedding_model.onnx"))
	if err != nil {
		t.Fatalf("the wake model is missing; run `make test`: %v", err)
	}
	return backbone
}

func openCorpus(t testing.TB) []corpus.Recording {
	recordings, err := corpus.Open(filepath.Join(desktop.Root(), "..", "shared", "wake-corpus"))
	if err != nil {
		t.Skipf("the speech corpus is absent: %v", err)
	}
	return recordings
}

func read(t testing.TB, recording corpus.Recording) []int16 {
	pcm, err := recording.Samples()
	must.Code(t, err, "")
	return pcm
}
