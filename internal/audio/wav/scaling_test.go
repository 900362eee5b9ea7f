package wav

import (
	"bytes"
	"testing"

	"earshot/test/testkit/must"
	"earshot/test/testkit/scaling"
)

func BenchmarkWAVScaling(b *testing.B) {
	scaling.Compare(b, "seconds", 10, func(seconds int) func() {
		var file bytes.Buffer
		must.Code(b, Write(&file, make([]int16, seconds*44100), 44100), "")
		return func() {
			pcm, _ := Read(bytes.NewReader(file.Bytes()), 16000)
			must.Equal(b, len(pcm), seconds*16000)
		}
	})
}
