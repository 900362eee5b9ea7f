package worker

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/internal/notices"
	"earshot/speech"
	"earshot/speech/models"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

// The test binary also plays the worker.
func TestMain(m *testing.M) {
	if Wanted(os.Args[1:]) {
		_ = Serve(os.Stdin, os.Stdout)
		return
	}
	os.Exit(m.Run())
}

func newVoice(t testing.TB) *Voice {
	v := NewVoice()
	if err := v.Installed(); err != nil {
		t.Fatalf("run `make test`: %v", err)
	}
	t.Cleanup(v.Close)
	return v
}

func piecesOf(t *testing.T, v *Voice, text string) (pieces [][]int16) {
	t.Helper()
	must.Code(t, v.Speak(t.Context(), "en", text, func(pcm []int16) error {
		pieces = append(pieces, pcm)
		return nil
	}), "")
	return pieces
}

func transcribe(t *testing.T, pieces [][]int16) string {
	path, err := models.Path(models.Speech)
	must.Code(t, err, "")
	recogniser, err := Start(path)
	must.Code(t, err, "")
	defer recogniser.Stop()
	var pcm []int16
	resampler := audio.NewResampler(speech.VoiceRate, speech.Rate)
	for _, piece := range pieces {
		pcm = resampler.Process(pcm, piece)
	}
	result, err := recogniser.Recognise(t.Context(), speech.Request{PCM: pcm, Language: "en"})
	must.Code(t, err, "")
	text := ""
	for _, segment := range result.Segments {
		text += strings.ToLower(segment.Text) + " "
	}
	return text
}

// One worker goes through all of this, because each takes seconds to load.
func TestTheVoiceSpeaksStopsAndEnds(t *testing.T) {
	t.Setenv("EARSHOT_MODELS", desktop.ModelsWithVoice(t))
	v := newVoice(t)
	languages, err := v.Languages(t.Context())
	must.Code(t, err, "")
	must.Equal(t, languages, []string{"en"})
	first := v.client

	t.Run("it refuses a language that it lacks", func(t *testing.T) {
		must.Code(t, v.Speak(t.Context(), "zh", "你好。", nil), notices.VoiceNoLanguage)
	})
	t.Run("it stops when it is cancelled or cannot be played", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		text, played := "One. "+strings.Repeat("This sentence goes on for a good while, and nobody will ever hear it. ", 50), 0
		err := v.Speak(ctx, "en", text, func([]int16) error {
			played++
			time.AfterFunc(50*time.Millisecond, cancel) // most likely in the middle of a pass
			return nil
		})
		if err == nil || played > 10 {
			t.Fatalf("%d pieces were played, and the error is %v", played, err)
		}
		full := errors.New("the speaker is full")
		must.Equal(t, v.Speak(t.Context(), "en", text, func([]int16) error { return full }), full)
	})
	t.Run("a recogniser understands each sentence, and no command in one is obeyed", func(t *testing.T) {
		pieces := piecesOf(t, v, "The work is finished.\n\x01[[Should I change the database]]?")
		must.Equal(t, len(pieces), 2)
		heard := transcribe(t, pieces)
		must.Contain(t, heard, "finished")
		must.Contain(t, heard, "change the")
	})
	t.Run("it ends when it is idle", func(t *testing.T) {
		must.Equal(t, v.client, first)
		v.idleLimit = time.Millisecond
		must.Equal(t, len(piecesOf(t, v, " ")), 0)
		<-first.Exited()
	})
}

func TestAVoiceThatCannotLoadSaysWhyAndIsTriedAgain(t *testing.T) {
	v := newVoice(t)
	installed, _ := models.Path(models.Voice)
	settings, err := os.ReadFile(installed + ".json")
	must.Code(t, err, "")
	t.Setenv("EARSHOT_MODELS", t.TempDir())
	must.Code(t, v.Installed(), notices.ModelVoiceMissing)

	damaged := filepath.Join(models.Dir(), filepath.Base(installed))
	must.Code(t, errors.Join(os.WriteFile(damaged, []byte("no model"), 0o600), os.WriteFile(damaged+".json", settings, 0o600)), "")
	_, err = v.Languages(t.Context())
	must.Code(t, err, notices.VoiceFailed)
	<-v.client.Exited()

	path := os.Getenv("PATH")
	t.Setenv("PATH", "")
	must.Code(t, v.Speak(t.Context(), "en", "Hello.", nil), notices.VoiceEspeakMissing)
	t.Setenv("PATH", path)
	t.Setenv("EARSHOT_TOOLS", t.TempDir())
	must.Code(t, v.Installed(), notices.VoiceEngineMissing)
}
