// Package sample holds one short sentence of speech, for trying a recogniser or a provider without the microphone.
package sample

import (
	"bytes"
	_ "embed"

	"earshot/internal/audio/wav"
)

// Word is one that any recogniser should hear in it.
const Word = "window"

// recording is a synthetic voice (Piper) saying "Open the window."
//
//go:embed sample.wav
var recording []byte

// Speech returns the sentence at a rate.
func Speech(rate int) []int16 {
	pcm, _ := wav.Read(bytes.NewReader(recording), rate) // it is built in
	return pcm
}
