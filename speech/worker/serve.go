package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"runtime"

	"earshot/internal/notices"
	"earshot/speech/internal/transcribecpp"
)

// maxWaiting is more than the requests that callers can have given up on during one pass.
const maxWaiting = 64

type job struct {
	request
	ctx context.Context
}

// synthesiser is a loaded voice.
type synthesiser interface {
	Languages() []string
	// Say returns a sentence's sound at speech.VoiceRate.
	Say(ctx context.Context, language, sentence string) ([]int16, error)
}

// Serve is the worker's side. It returns as soon as in ends, even during a pass, and the process should then exit.
func Serve(in io.Reader, out io.Writer) error {
	jobs := make(chan job, maxWaiting)
	defer close(jobs)
	go work(jobs, gob.NewEncoder(out))

	// The client has one request under way at a time, so only the latest can be cancelled.
	var latest uint64
	cancel := context.CancelFunc(func() {})
	for decoder := gob.NewDecoder(in); ; {
		var next request
		err := decoder.Decode(&next)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return notices.InputInvalid.Errorf("%v", err)
		case next.Cancel == 0:
			ctx, cancelNext := context.WithCancel(context.Background())
			latest, cancel = next.ID, cancelNext
			jobs <- job{next, ctx}
		case next.Cancel == latest:
			cancel()
		}
	}
}

func work(jobs <-chan job, out *gob.Encoder) {
	runtime.LockOSThread() // the C library keeps a heap for each thread
	var session *transcribecpp.Session
	var voice synthesiser
	for j := range jobs {
		answer := response{ID: j.ID}
		var err error
		switch {
		case j.Load != nil:
			session, err = transcribecpp.Open(j.Load.Library, j.Load.Model)
		case j.Recognise != nil && session != nil && j.ctx.Err() == nil:
			answer.Heard, err = session.Recognise(j.ctx, *j.Recognise)
		case j.LoadVoice != nil:
			voice, err = openVoice(*j.LoadVoice)
			if err == nil {
				answer.Languages = voice.Languages()
			}
		case j.Say != nil && voice != nil && j.ctx.Err() == nil:
			answer.Sound, err = voice.Say(j.ctx, j.Say.Language, j.Say.Sentence)
		default:
			answer.Code = notices.RecogniserFailed
		}
		if err != nil {
			failure := notices.AsError(err)
			answer.Code, answer.Detail = failure.Code, failure.Detail
		}
		if out.Encode(answer) != nil {
			return
		}
	}
}
