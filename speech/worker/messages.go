// Package worker runs a speech model in a second process of this program, so that its memory and its crashes are not
// the tray's. Requests and audio go over the process's standard input and output, and reach no file and no port.
//
// The tray sends a load, then requests, and each is answered in order. A worker ends when its input does.
// Another kind of model, such as a voice, is one more field in each message.
package worker

import (
	"earshot/internal/notices"
	"earshot/speech"
)

// Command is the hidden command that makes the program call Serve.
const Command = "speech-worker"

// request has one of Load, Recognise and Cancel set.
type request struct {
	ID        uint64
	Load      *load
	Recognise *speech.Request
	// Cancel names an earlier request, which is still answered. It gets no answer itself.
	Cancel uint64
}

type load struct{ Library, Model string }

type response struct {
	ID     uint64
	Heard  speech.Result
	Code   notices.Code // empty on success
	Detail string
}

func (r response) err() error {
	if r.Code == "" {
		return nil
	}
	return r.Code.Errorf("%s", r.Detail)
}
