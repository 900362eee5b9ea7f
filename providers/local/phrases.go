package local

import (
	"context"
	"path/filepath"
	"time"

	"earshot/providers/local/internal/text"
	"earshot/speech"
	"earshot/speech/whisperserver"
	"earshot/speech/worker"
)

// phraseIdleLimit keeps an engine for a second try at the wake word. Talk in the room must not keep it loaded all day.
const phraseIdleLimit = 30 * time.Second

// PhraseRecogniser writes down clips of a second or two, in one pass each. It is a wake.Recogniser.
type PhraseRecogniser struct {
	engines  *Engines
	model    speech.Model
	language string
}

// ForPhrases uses the model that dictation would, so that a wake finds it loaded or leaves it so. It starts nothing yet.
// It fails if that model cannot run, or is Whisper without whisper-server, which takes seconds over the shortest clip.
func (e *Engines) ForPhrases(ctx context.Context, options Options) (*PhraseRecogniser, error) {
	spoken, useful, err := options.useful()
	if err != nil {
		return nil, err
	}
	if useful[0].WhisperCpp {
		_, err = whisperserver.Usable(ctx)
	} else {
		_, err = worker.Library()
	}
	if err != nil {
		return nil, err
	}
	return &PhraseRecogniser{e, useful[0], spoken.expectedOf(useful[0], "")}, nil
}

// Name differs between recognisers that may write the same sound differently. Parakeet ignores the language.
func (r *PhraseRecogniser) Name() string {
	if r.model.Languages != nil {
		return filepath.Base(r.model.Path)
	}
	return filepath.Base(r.model.Path) + " " + r.language
}

// Hear adds no silence around the clip, with which Parakeet more often writes nothing of a noisy one.
func (r *PhraseRecogniser) Hear(ctx context.Context, pcm []int16) (heard string, err error) {
	shared, err := r.engines.share(ctx, r.model)
	if err != nil {
		return "", err
	}
	defer r.engines.releaseFor(shared, min(phraseIdleLimit, r.engines.idleLimit))
	result, err := shared.Recognise(ctx, speech.Request{PCM: pcm, Language: r.language})
	for _, segment := range result.Segments {
		heard = text.Join(heard, text.Clean(segment.Text))
	}
	return heard, err
}
