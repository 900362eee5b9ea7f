//go:build linux

package local

import (
	"testing"
	"testing/synctest"
	"time"

	"earshot/internal/notices"
	"earshot/speech"
	"earshot/speech/whisperserver"
	"earshot/test/testkit/must"
)

func TestAPhraseKeepsAnEngineBrieflyButNeverCutsDictationsTimeShort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := scripted(t, func(asked) speech.Result { return sure(" (wind)", " Hey Earshot.") })
		recogniser, err := r.engines.ForPhrases(t.Context(), r.options)
		must.Code(t, err, "")
		lifetime := func() time.Duration {
			heard, err := recogniser.Hear(t.Context(), make([]int16, speech.Rate))
			must.Code(t, err, "")
			must.Equal(t, heard, "Hey Earshot.")
			from := time.Now()
			<-r.engine().Exited()
			return time.Since(from)
		}
		must.Equal(t, r.engine(), nil)
		must.Equal(t, lifetime(), phraseIdleLimit)

		dictation, err := r.engines.acquire(t.Context(), r.options.Models[0])
		must.Code(t, err, "")
		r.engines.release(dictation)
		time.Sleep(time.Minute)
		must.Equal(t, lifetime(), idleLimit-time.Minute)
	})
}

func TestPhrasesGoToAQuickModelThatHearsTheUsersLanguage(t *testing.T) {
	r := newRig(t, speech.Model{Path: "parakeet", Languages: []string{"en", "de"}}, speech.Model{Path: "whisper"})
	for language, name := range map[string]string{"de": "parakeet", "ja": "whisper ja"} {
		r.options.Languages = []string{language}
		recogniser, err := r.engines.ForPhrases(t.Context(), r.options)
		must.Code(t, err, "")
		must.Equal(t, recogniser.Name(), name)
	}

	t.Setenv("PATH", "")
	t.Setenv("EARSHOT_TOOLS", t.TempDir())
	_, err := r.engines.ForPhrases(t.Context(), r.options)
	must.Code(t, err, notices.RecogniserMissing)
	_, err = r.engines.ForPhrases(t.Context(), Options{Models: []speech.Model{{Path: "whisper", WhisperCpp: true}}})
	must.Equal(t, err, whisperserver.ErrAbsent)
}
