package backbone

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"earshot/internal/audio"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/wake/internal/mel"
)

func tools() string { return filepath.Join(desktop.Tools(), "wake") }

func weights(t testing.TB) []byte {
	content, err := os.ReadFile(filepath.Join(tools(), "embedding_model.onnx"))
	if err != nil {
		t.Fatalf("the wake model is missing; run `make test`: %v", err)
	}
	return content
}

func newStream(t *testing.T) *Stream {
	network, err := Parse(weights(t))
	must.Code(t, err, "")
	return network.NewStream()
}

// warble is a pulsing, gliding buzz in noise, which moves every band.
func warble() []int16 {
	source, pcm := rand.New(rand.NewPCG(1, 1)), make([]int16, 2*mel.Rate)
	for i := range pcm {
		at := float64(i) / mel.Rate
		_, saw := math.Modf(150*at + 9*math.Sin(5*at))
		pcm[i] = audio.Clip(6000*saw*max(math.Sin(17*at), 0) + 100*source.NormFloat64())
	}
	return pcm
}

func rows(stream *Stream, frames []mel.Frame) (all []float32) {
	for ; len(frames) >= Step; frames = frames[Step:] {
		all = append(all, stream.Push((*[Step]mel.Frame)(frames))...)
	}
	return all
}

func TestMatchesOnnxruntime(t *testing.T) {
	pcm := warble()
	reference := exec.Command(filepath.Join(tools(), "venv", "bin", "python"), "testdata/reference.py", tools(), fmt.Sprint(noiseFloor))
	reference.Stdin, reference.Stderr = bytes.NewReader(audio.AppendBytes(nil, pcm)), os.Stderr
	out, err := reference.Output()
	must.Code(t, err, "")
	want := make([]float32, len(out)/4)
	must.Code(t, binary.Read(bytes.NewReader(out), binary.LittleEndian, want), "")

	// The reference's first window is samples 56 to 456, and its first row ends with its 80th frame.
	got := rows(newStream(t), mel.Frames(pcm[456-2*mel.Hop:])[1:])[9*Width:]
	must.Equal(t, len(got), len(want))
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) < 2e-3) {
			t.Fatalf("row %d, value %d is %v; onnxruntime has %v", i/Width, i%Width, got[i], want[i])
		}
	}
}

func TestResetIsSilence(t *testing.T) {
	stream, frames := newStream(t), mel.Frames(warble())
	rows(stream, frames)
	rows(stream, make([]mel.Frame, Reach+Step))
	afterSilence := rows(stream, frames)
	stream.Reset()
	must.Equal(t, rows(stream, frames), afterSilence)
}

func TestParseRefusesOtherModels(t *testing.T) {
	other, err := os.ReadFile(filepath.Join(tools(), "melspectrogram.onnx"))
	must.Code(t, err, "")
	for name, content := range map[string][]byte{"empty": nil, "cut short": weights(t)[:1<<20], "another network": other, "a page": []byte("<html>")} {
		if _, err := Parse(content); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

// The fuzzer patches the real file, since it would never find 20 convolutions by itself.
func FuzzParse(f *testing.F) {
	original := weights(f)
	f.Add(uint32(0), []byte{0x3a, 0x03, 0x0a, 0x01, 0x00})
	f.Add(uint32(bytes.Index(original, []byte("Conv"))), []byte("Relu"))
	f.Add(uint32(len(original)/2), []byte{0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff})
	f.Fuzz(func(_ *testing.T, at uint32, patch []byte) {
		_, _ = Parse(patch)
		content := slices.Clone(original)
		copy(content[int(at)%len(content):], patch)
		if network, err := Parse(content); err == nil {
			network.NewStream()
		}
	})
}
