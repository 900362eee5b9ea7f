//go:build linux

package local

import (
	"context"
	"os"
	"sync"
	"testing"

	"earshot/internal/notices"
	"earshot/speech"
)

// asked is a request to a scripted recogniser.
type asked struct {
	speech.Request
	cancelled <-chan struct{}
}

// script is a recogniser that answers as a test says. An answer without segments is a failure.
type script struct {
	answer func(asked) speech.Result
	exited chan struct{}
	stop   sync.Once
}

func (s *script) Await(context.Context) error { return nil }
func (s *script) Exited() <-chan struct{}     { return s.exited }
func (s *script) PID() int                    { return 0 }
func (s *script) Stop()                       { s.stop.Do(func() { close(s.exited) }) }

func (s *script) Recognise(ctx context.Context, request speech.Request) (speech.Result, error) {
	result := s.answer(asked{request, ctx.Done()})
	if result.Segments == nil {
		return result, notices.RecogniserFailed.Err()
	}
	result.Effort = max(result.Effort, request.Effort)
	return result, nil
}

// sure is an answer with one confident segment for each text.
func sure(texts ...string) speech.Result {
	result := speech.Result{Segments: []speech.Segment{}, Languages: map[string]float64{english: 0.99}}
	for _, text := range texts {
		result.Segments = append(result.Segments, segment(text, 0.9))
	}
	return result
}

func segment(text string, confidence float64) speech.Segment {
	return speech.Segment{Text: text, Confidence: confidence}
}

// scripted returns a rig with a scripted model like Whisper.
func scripted(t *testing.T, answer func(asked) speech.Result) *rig {
	return newRig(t).script(nil, answer)
}

// script adds a scripted model that has the given languages, or any.
func (r *rig) script(languages []string, answer func(asked) speech.Result) *rig {
	file, err := os.CreateTemp(r.TempDir(), "model")
	if err != nil || file.Close() != nil {
		r.Fatal(err)
	}
	r.options.Models = append(r.options.Models, speech.Model{Path: file.Name(), Languages: languages})
	others := r.engines.start
	r.engines.start = func(ctx context.Context, model speech.Model) (speech.Recogniser, error) {
		if model.Path != file.Name() {
			return others(ctx, model)
		}
		return &script{answer: answer, exited: make(chan struct{})}, nil
	}
	return r
}
