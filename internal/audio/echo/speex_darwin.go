package echo

import (
	"sync"

	"earshot/internal/notices"
	"earshot/internal/platform/macos"
)

var speexdsp struct {
	create  func(frame, tail int32) uintptr
	control func(state uintptr, request int32, value *int32) int32
	cancel  func(state uintptr, captured, played, residual []int16)
	destroy func(state uintptr)
}

var speexLoaded = sync.OnceValue(func() bool {
	library, found := macos.Installed("libspeexdsp.1.dylib")
	if found {
		library.Bind(&speexdsp.create, "speex_echo_state_init")
		library.Bind(&speexdsp.control, "speex_echo_ctl")
		library.Bind(&speexdsp.cancel, "speex_echo_cancellation")
		library.Bind(&speexdsp.destroy, "speex_echo_state_destroy")
	}
	return found
})

// speex is the installed library's adaptive filter.
type speex struct{ state uintptr }

func newFilter(rate, frame, tail int) (filter, error) {
	if !speexLoaded() {
		return nil, notices.EchoUnavailable.Errorf("on macOS, run `brew install %s`", "speexdsp")
	}
	const setSamplingRate = 24
	state := speexdsp.create(int32(frame), int32(tail))
	speexdsp.control(state, setSamplingRate, new(int32(rate)))
	return speex{state}, nil
}

func (s speex) cancel(residual, captured, played []int16) {
	speexdsp.cancel(s.state, captured, played, residual)
}

func (s speex) close() { speexdsp.destroy(s.state) }
