package wav

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"earshot/internal/audio"
	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
)

var samples = []int16{1, -2, math.MaxInt16, math.MinInt16}

// Offsets in what Write makes.
const fileSizeAt, encodingAt, channelsAt, rateAt, dataAt, dataSizeAt = 4, 20, 22, 24, 36, 40

func written(t testing.TB) []byte {
	var file bytes.Buffer
	if err := Write(&file, samples, 16000); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func patched(file []byte, at int, value any) []byte {
	file = slices.Clone(file)
	_, _ = binary.Encode(file[at:], binary.LittleEndian, value)
	return file
}

func TestReadsWhatSoxWrites(t *testing.T) {
	for _, options := range []string{
		"-r 16000 -c 1 -b 16", "-r 8000 -c 1 -b 8", "-r 44100 -c 2 -b 16", "-r 48000 -c 2 -b 24", "-r 11025 -c 1 -b 24",
		"-r 96000 -c 6 -b 32", "-r 22050 -c 1 -b 32 -e float", "-r 192000 -c 3 -b 64 -e float",
	} {
		for way, script := range map[string]string{
			"file": `sox -R -n $1 "$2" synth 0.2 sine 500 vol 0.5`,
			"pipe": `sox -R -n $1 -t wav - synth 0.2 sine 500 vol 0.5 | cat >"$2"`,
		} {
			t.Run(options+" "+way, func(t *testing.T) {
				path := filepath.Join(t.TempDir(), "tone.wav")
				desktop.Run(t, "bash", "-o", "pipefail", "-c", script, "sox", options, path)
				file, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				pcm, err := Read(bytes.NewReader(file), 16000)
				if err != nil || len(pcm) != 3200 {
					t.Fatalf("%d samples, %v", len(pcm), err)
				}
				for i := 400; i < 2800; i++ {
					if want := 16384 * math.Sin(2*math.Pi*500*float64(i)/16000); math.Abs(float64(pcm[i])-want) > 700 {
						t.Fatalf("sample %d is %d, want %.0f", i, pcm[i], want)
					}
				}
			})
		}
	}
}

func TestSoxReadsWhatWeWrite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ours.wav")
	if err := os.WriteFile(path, written(t), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := audio.Samples([]byte(desktop.Run(t, "sox", path, "-r", "16000", "-c", "1", "-L", "-t", "s16", "-"))); !slices.Equal(got, samples) {
		t.Errorf("sox read %v", got)
	}
}

func TestUnusualFiles(t *testing.T) {
	plain, oddChunk := written(t), []byte("LIST\x03\x00\x00\x00abc\x00")
	noSize := patched(plain, dataSizeAt, uint32(0))
	for name, c := range map[string]struct {
		file []byte
		want []int16
	}{
		"odd chunk first":     {slices.Concat(plain[:dataAt], oddChunk, plain[dataAt:]), samples},
		"chunk last":          {slices.Concat(plain, oddChunk), samples},
		"streamed, all ones":  {patched(plain, dataSizeAt, uint32(math.MaxUint32)), samples},
		"streamed, zero":      {patched(noSize, fileSizeAt, uint32(0)), samples},
		"streamed, header":    {patched(noSize, fileSizeAt, uint32(36)), samples},
		"cut inside a sample": {plain[:len(plain)-1], samples[:3]},
		"empty, then a chunk": {slices.Concat(patched(noSize, fileSizeAt, uint32(48))[:44], oddChunk), nil},
	} {
		if got, err := Read(bytes.NewReader(c.file), 16000); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	plain := written(t)
	for name, c := range map[string]struct {
		file []byte
		want notices.Code
	}{
		"empty":       {nil, notices.WAVInvalid},
		"MP3":         {[]byte("ID3" + strings.Repeat("\x00", 100)), notices.WAVInvalid},
		"no sound":    {plain[:dataAt], notices.WAVInvalid},
		"no format":   {slices.Concat(plain[:12], plain[dataAt:]), notices.WAVInvalid},
		"ADPCM":       {patched(plain, encodingAt, uint16(2)), notices.WAVInvalid},
		"no channels": {patched(plain, channelsAt, uint16(0)), notices.WAVInvalid},
		"rate of one": {patched(plain, rateAt, uint32(1)), notices.WAVInvalid},
		"two hours":   {patched(plain, dataSizeAt, uint32(2*3600*32000)), notices.WAVTooLong},
	} {
		if _, err := Read(bytes.NewReader(c.file), 16000); notices.CodeOf(err) != c.want {
			t.Errorf("%s: %v, want %s", name, err, c.want)
		}
	}
}

type endless struct{}

func (endless) Read(b []byte) (int, error) { return len(b), nil }

func TestAnEndlessStreamIsRefused(t *testing.T) {
	// One sample a second reaches the limit at once.
	layout := &format{Encoding: encodingInteger, Channels: 1, Rate: 1, FrameBytes: 2}
	if _, err := readSamples(endless{}, layout, 1); notices.CodeOf(err) != notices.WAVTooLong {
		t.Error(err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(written(f))
	f.Add(patched(written(f), encodingAt, uint16(encodingExtensible)))
	f.Add(patched(written(f), encodingAt, format{encodingFloat, 2, 44100, 0, 8, 32}))
	f.Fuzz(func(t *testing.T, file []byte) {
		pcm, err := Read(bytes.NewReader(file), 16000)
		if notices.CodeOf(err) == notices.Internal || len(pcm) > len(file)*16000/minRate {
			t.Errorf("%d samples from %d bytes, %v", len(pcm), len(file), err)
		}
	})
}
