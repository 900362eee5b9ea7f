package wakecommands_test

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
	"earshot/wake"
)

func TestScanHasTheRecogniserRefuseASoundAlike(t *testing.T) {
	t.Parallel()
	earshot, random := program.Fresh(t), rand.New(rand.NewPCG(1, 1))
	// inRoom adds the faint hiss by which a room is known to be quiet.
	inRoom := func(text, tempo string) string {
		paced := filepath.Join(t.TempDir(), "paced.wav")
		desktop.Run(t, "sox", "-R", voice.Say(t, text), paced, "tempo", "-s", tempo, "pad", "0.5", "0.5")
		pcm := voice.Samples(t, paced, wake.Rate)
		for i := range pcm {
			pcm[i] += int16(8 * random.NormFloat64())
		}
		return program.Sound(t, pcm, wake.Rate)
	}
	const phrase = "Smart mirror."
	earshot.Run("wake", "enroll", inRoom(phrase, "0.93"), inRoom(phrase, "1"), inRoom(phrase, "1.07"))
	drawled, alike := inRoom(phrase, "0.5"), inRoom("Not nearer.", "1")
	woken := func() (files []string) {
		for line := range strings.Lines(earshot.Run("wake", "scan", drawled, alike)) {
			file, _, _ := strings.Cut(line, "\t")
			files = append(files, file)
		}
		return files
	}
	must.Equal(t, woken(), []string{drawled})

	noRecogniser := t.TempDir()
	earshot.Env = append(earshot.Env, "EARSHOT_MODELS="+noRecogniser)
	earshot.Run("models", "get", "wake", "--from", filepath.Join(desktop.Tools(), "wake"))
	must.Equal(t, woken(), []string{drawled, alike})
}
