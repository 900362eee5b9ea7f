//go:build cgo && !linux

package device

// relay delivers a microphone's samples on the device's own thread, and cannot batch them.
type relay struct{ captured func([]int16) }

func newRelay(_ int, captured func([]int16)) (*relay, error) { return &relay{captured}, nil }

func (r *relay) divert(pcm []byte) { r.captured(asSamples(pcm)) }
func (*relay) setBatched(bool)     {}
func (*relay) close()              {}
