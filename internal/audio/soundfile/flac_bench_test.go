package soundfile

import (
	"path/filepath"
	"strconv"
	"testing"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/scaling"
)

func BenchmarkFLACScaling(b *testing.B) {
	scaling.Compare(b, "seconds", 5, func(seconds int) func() {
		path := filepath.Join(b.TempDir(), "noise.flac")
		desktop.Run(b, "sox", "-n", "-r", "44100", "-b", "16", path, "synth", strconv.Itoa(seconds), "pinknoise")
		return func() {
			pcm, _ := Read(path, rate)
			must.Equal(b, len(pcm), seconds*rate)
		}
	})
}
