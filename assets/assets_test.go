package assets

import (
	"bytes"
	"fmt"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"earshot/internal/notices"
)

// With -artifacts, this test also saves the icons.
func TestIconsDifferAndHaveNoTranslucentPixels(t *testing.T) {
	seen, folder := map[string]Icon{}, t.ArtifactDir()
	for _, icon := range []Icon{IconIdle, IconStandby, IconListening, IconInCall, IconMuted, IconWorking, IconWaiting, IconFinished, IconError} {
		file := icon.PNG()
		if twin, taken := seen[string(file)]; taken {
			t.Errorf("%s looks like %s", icon, twin)
		}
		seen[string(file)] = icon
		img, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		for i := range iconPixels * iconPixels {
			if _, _, _, alpha := img.At(i%iconPixels, i/iconPixels).RGBA(); alpha != 0 && alpha != 0xffff {
				t.Fatalf("%s has a translucent pixel", icon)
			}
		}
		if err := os.WriteFile(filepath.Join(folder, string(icon)+".png"), file, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSoundsAreShortQuietSmoothAndDistinct(t *testing.T) {
	seen := map[string]bool{}
	for _, tone := range []notices.Tone{notices.ToneInfo, notices.ToneSuccess, notices.ToneAttention, notices.ToneError} {
		pcm, rate := Sound(tone)
		seen[fmt.Sprint(pcm)] = true
		if seconds := float64(len(pcm)) / float64(rate); seconds < 0.1 || seconds > 0.6 {
			t.Errorf("%s lasts %.2f s", tone, seconds)
		}
		if peak := float64(slices.Max(pcm)) / math.MaxInt16; peak < 0.05 || peak > 0.25 {
			t.Errorf("%s peaks at %.2f", tone, peak)
		}
		if pcm[0] != 0 || pcm[len(pcm)-1] != 0 {
			t.Errorf("%s starts or ends with a click", tone)
		}
	}
	if len(seen) != 4 {
		t.Errorf("only %d different sounds", len(seen))
	}
}
