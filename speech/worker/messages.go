// Package worker runs a recogniser or a voice in a second process of this program, so that its memory and its crashes are not
// the tray's. Requests and audio go over the process's standard input and output, and reach no file and no port.
//
// The tray sends a load, then requests, and each is answered in order. A worker ends when its input does.
package worker

import (
	"earshot/internal/notices"
	"earshot/speech"
)

// The hidden commands that make the program call Serve. They differ only so that a list of processes tells them apart.
const (
	Command      = "speech-worker"
	VoiceCommand = "voice-worker"
)

// Wanted reports whether a program's arguments ask it to call Serve.
func Wanted(args []string) bool {
	return len(args) == 1 && (args[0] == Command || args[0] == VoiceCommand)
}

// request has one field set besides ID.
type request struct {
	ID        uint64
	Load      *load
	Recognise *speech.Request
	LoadVoice *load
	Say       *say
	// Cancel names an earlier request, which is still answered. It gets no answer itself.
	Cancel uint64
}

type load struct{ Library, Model string }

type say struct{ Language, Sentence string }

type response struct {
	ID        uint64
	Heard     speech.Result
	Languages []string // of a voice that has loaded
	Sound     []int16
	Code      notices.Code // empty on success
	Detail    string
}

func (r response) err() error {
	if r.Code == "" {
		return nil
	}
	return r.Code.Errorf("%s", r.Detail)
}
