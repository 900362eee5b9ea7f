package soundfile

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

const rate = 16000

// tone has sox write half a second of 440 Hz at half of full scale.
func tone(t testing.TB, format string) []byte {
	path := filepath.Join(t.TempDir(), "tone")
	desktop.Run(t, "sox", strings.Fields("-D -n "+format+" "+path+" synth 0.5 sine 440 vol 0.5")...)
	content, err := os.ReadFile(path)
	must.Code(t, err, "")
	return content
}

func decoded(content []byte) ([]int16, error) {
	return Decode(bytes.NewReader(content), rate, notices.WakeFileInvalid)
}

func TestFormatsGiveTheSameSound(t *testing.T) {
	for _, format := range []string{"-t flac -r 16000 -b 16", "-t flac -r 44100 -b 24 -c 2", "-t flac -r 8000 -b 8", "-t wav -r 48000 -b 16 -c 2"} {
		pcm, err := decoded(tone(t, format))
		must.Code(t, err, "")
		must.Equal(t, len(pcm), rate/2)
		for i := 500; i < len(pcm)-500; i++ {
			if want := 16384 * math.Sin(2*math.Pi*440*float64(i)/rate); math.Abs(float64(pcm[i])-want) > 400 {
				t.Fatalf("%s: sample %d is %d, want %.0f", format, i, pcm[i], want)
			}
		}
	}
}

func TestTagsAreSkipped(t *testing.T) {
	pcm, err := decoded(slices.Concat([]byte("ID3\x03\x00\x00\x00\x00\x00\x02ab"), tone(t, "-t flac -r 24000 -b 16"), []byte("TAG a title")))
	must.Code(t, err, "")
	must.Equal(t, len(pcm), rate/2)
}

func TestBadFiles(t *testing.T) {
	good := tone(t, "-t flac -r 16000 -b 16")
	pcm, err := decoded(good[:len(good)-10])
	must.Code(t, err, "")
	must.Equal(t, len(pcm), 4096) // its first block

	good[len(good)-1] ^= 0xff // a checksum
	for _, content := range [][]byte{good, nil, []byte("OggS"), []byte("fLaC"), []byte("ID3 and then an MP3")} {
		_, err = decoded(content)
		must.Code(t, err, notices.WakeFileInvalid)
	}
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "absent")} {
		_, err = Read(path, rate)
		must.Code(t, err, notices.FileUnreadable)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(tone(f, "-t flac -r 8000 -b 8"))
	f.Fuzz(func(t *testing.T, content []byte) {
		if _, err := decoded(content); notices.CodeOf(err) == notices.Internal {
			t.Fatalf("no code: %v", err)
		}
	})
}

func TestFLACOfOverAnHourIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "long.flac")
	desktop.Run(t, "sox", "-D", "-r", "4000", "-n", "-b", "8", path, "trim", "0", "3601")
	_, err := Read(path, lowestRate)
	must.Code(t, err, notices.WAVTooLong)
}
