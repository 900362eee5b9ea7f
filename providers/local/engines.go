package local

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"earshot/internal/notices"
	"earshot/speech"
	"earshot/speech/whisperserver"
	"earshot/speech/worker"
)

// idleLimit is how long an engine that nobody uses keeps its memory.
const idleLimit = 10 * time.Minute

// Engines owns the recognisers' processes, one for each model in use. It costs nothing until it is used.
type Engines struct {
	start     func(context.Context, speech.Model) (speech.Recogniser, error)
	idleLimit time.Duration

	mu       sync.Mutex
	running  map[string]*engine // by the model's path; nil once closed
	language string             // the one heard last, or ""
}

// engine is a recogniser that calls share.
type engine struct {
	speech.Recogniser
	users int
	idle  *time.Timer
	// keepUntil is the latest time that any of its users has asked for.
	keepUntil time.Time
}

// NewEngines starts nothing yet.
func NewEngines() *Engines {
	return &Engines{start: startRecogniser, idleLimit: idleLimit, running: map[string]*engine{}}
}

// startRecogniser uses whisper-server where it can, and otherwise Earshot's own worker.
func startRecogniser(ctx context.Context, model speech.Model) (speech.Recogniser, error) {
	path, _ := filepath.Abs(model.Path)
	if model.WhisperCpp && whisperserver.CanOpen(runtime.GOOS, path) {
		program, err := whisperserver.Usable(ctx)
		if err == nil {
			return whisperserver.Start(program, path)
		}
		slog.Debug("Whisper runs in the worker", "because", err)
	}
	return worker.Start(path)
}

// Close ends the processes for good.
func (e *Engines) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, shared := range e.running {
		if shared.idle != nil {
			shared.idle.Stop()
		}
		shared.Stop()
	}
	e.running = nil
}

// acquire returns an engine that is ready, starting one if need be. It must be released.
func (e *Engines) acquire(ctx context.Context, model speech.Model) (*engine, error) {
	shared, err := e.share(ctx, model)
	if err != nil {
		return nil, err
	}
	if err := shared.Await(ctx); err != nil {
		e.release(shared)
		return nil, err
	}
	return shared, nil
}

func (e *Engines) share(ctx context.Context, model speech.Model) (*engine, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.running == nil {
		return nil, notices.RecogniserFailed.Err()
	}
	shared := e.running[model.Path]
	if shared == nil || closed(shared.Exited()) {
		if info, err := os.Stat(model.Path); err != nil || info.IsDir() {
			return nil, notices.ModelMissing.Err()
		}
		// A pass that is given up must not cut short the choice of engine.
		started, err := e.start(context.WithoutCancel(ctx), model)
		if err != nil {
			return nil, err
		}
		shared = &engine{Recogniser: started}
		e.running[model.Path] = shared
	}
	shared.users++
	if shared.idle != nil {
		shared.idle.Stop()
	}
	return shared, nil
}

func (e *Engines) release(shared *engine) { e.releaseFor(shared, e.idleLimit) }

// releaseFor keeps an engine that nobody uses for at least a while.
func (e *Engines) releaseFor(shared *engine, keep time.Duration) {
	e.mu.Lock()
	defer e.mu.Unlock()
	shared.users--
	keep = max(keep, time.Until(shared.keepUntil))
	shared.keepUntil = time.Now().Add(keep)
	if shared.users > 0 || closed(shared.Exited()) {
		return
	}
	shared.idle = time.AfterFunc(keep, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		if shared.users == 0 {
			shared.Stop()
		}
	})
}

func (e *Engines) lastLanguage() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.language
}

// ExpectLanguage makes a language the one that a close call goes to, until another is clearly heard.
// It is for the user's answer about a Transcript's Readings.
func (e *Engines) ExpectLanguage(language string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.language = language
}

func closed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
