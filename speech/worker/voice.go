package worker

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"earshot/internal/notices"
	"earshot/speech"
	"earshot/speech/speakable"
)

const (
	// voiceIdleLimit is how long a voice that nobody uses keeps its memory.
	voiceIdleLimit = 10 * time.Minute
	// pauseSamples is the silence after each piece.
	pauseSamples = speech.VoiceRate * 150 / 1000
)

var voiceCodes = codes{notStarted: notices.VoiceFailed, failed: notices.VoiceFailed, behind: notices.VoiceFailed}

// Voice is a speech.Voice in a worker of its own, which starts when it is needed and ends when it is idle.
// Its methods may be called from any goroutine.
type Voice struct {
	idleLimit time.Duration

	mu     sync.Mutex
	client *Client
	users  int
	idle   *time.Timer
	closed bool
}

// NewVoice returns this system's voice: Piper on Linux, and the system's own elsewhere. It starts nothing yet.
func NewVoice() *Voice { return &Voice{idleLimit: voiceIdleLimit} }

// Installed says what the voice lacks, if anything, without starting it.
func (*Voice) Installed() error {
	_, err := voiceFiles()
	return err
}

// Languages returns the ISO 639-1 codes that the voice speaks, once it has loaded.
func (v *Voice) Languages(ctx context.Context) ([]string, error) {
	client, err := v.acquire(ctx)
	if err != nil {
		return nil, err
	}
	defer v.release()
	return client.languages, nil
}

// Speak gives play the sound of each sentence as soon as that is ready.
func (v *Voice) Speak(ctx context.Context, language, text string, play func(pcm []int16) error) error {
	client, err := v.acquire(ctx)
	if err != nil {
		return err
	}
	defer v.release()
	if !slices.Contains(client.languages, language) {
		return notices.VoiceNoLanguage.Errorf("%s", language)
	}
	for _, piece := range speakable.Pieces(withoutCommands(text)) {
		answer, err := client.ask(ctx, request{Say: &say{language, piece}})
		if err == nil && len(answer.Sound) > 0 {
			err = play(append(answer.Sound, make([]int16, pauseSamples)...))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// withoutCommands removes what an engine would obey: espeak-ng and macOS read commands between [[ and ]],
// and espeak-ng after a control character.
func withoutCommands(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '[' || r == ']' || (unicode.IsControl(r) && r != '\n') {
			return ' '
		}
		return r
	}, text)
}

// Close ends the worker for good.
func (v *Voice) Close() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.closed = true
	if v.idle != nil {
		v.idle.Stop()
	}
	if v.client != nil {
		v.client.Stop()
	}
}

// acquire returns a worker that is ready, starting one if need be. Unless it fails, release must follow.
func (v *Voice) acquire(ctx context.Context) (*Client, error) {
	client, err := v.share()
	if err != nil {
		return nil, err
	}
	if err := client.Await(ctx); err != nil {
		v.release()
		return nil, err
	}
	return client, nil
}

func (v *Voice) share() (*Client, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.closed {
		return nil, notices.VoiceFailed.Err()
	}
	if !v.running() {
		files, err := voiceFiles()
		if err != nil {
			return nil, err
		}
		v.client, err = start(VoiceCommand, request{LoadVoice: &files}, "", voiceCodes)
		if err != nil {
			return nil, err
		}
	}
	v.users++
	if v.idle != nil {
		v.idle.Stop()
	}
	return v.client, nil
}

func (v *Voice) running() bool {
	if v.client == nil {
		return false
	}
	select {
	case <-v.client.Exited():
		return false
	default:
		return true
	}
}

func (v *Voice) release() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.users--
	if v.users > 0 || !v.running() {
		return
	}
	client := v.client
	v.idle = time.AfterFunc(v.idleLimit, func() {
		v.mu.Lock()
		defer v.mu.Unlock()
		if v.users == 0 {
			client.Stop()
		}
	})
}
