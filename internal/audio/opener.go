package audio

import "io"

// Opener starts a sound device: the one with that name or id, or the system's default for "".
//
// One thread at a time calls transfer with samples to read (a microphone) or to overwrite (a speaker), in pieces of
// any size. transfer must not block, allocate, log or keep pcm. lost is called at most once, if the device stops by
// itself; it must not block, and the device must still be closed. Neither is called after Close has returned.
//
// Opening and closing wait for the sound server, so a caller sets its own deadline on both.
type Opener func(deviceName string, rate int, transfer func(pcm []int16), lost func(error)) (io.Closer, error)

// Batcher is an open microphone that costs less if its samples may come a tenth of a second late. None is lost either way.
type Batcher interface {
	// SetBatched does not block. After it is turned off, what was held back comes with the next samples.
	SetBatched(batched bool)
}
