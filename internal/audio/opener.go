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

// Input is what an open microphone can do besides. Its methods may be called from any goroutine, even after Close.
type Input interface {
	// SetBatched lets samples come a tenth of a second late, which costs less. None is lost. It does not block.
	SetBatched(batched bool)
	// FollowDefault moves a microphone that was opened as the default to the device that is the default now.
	// It waits for the sound server.
	FollowDefault() (moved bool)
	// Muted reports whether the system has muted the device. It waits for the sound server.
	Muted() bool
}
