package echo

import (
	"sync"
	"syscall"
	"unsafe"

	"earshot/internal/notices"
	"earshot/internal/platform/win32"
)

var stateInit, stateControl, cancellation, stateDestroy uintptr

var speexLoaded = sync.OnceValue(func() bool {
	return win32.LoadFunctions(map[string]*uintptr{
		"speex_echo_state_init": &stateInit, "speex_echo_ctl": &stateControl,
		"speex_echo_cancellation": &cancellation, "speex_echo_state_destroy": &stateDestroy,
	}, "libspeexdsp-1.dll", "libspeexdsp.dll", "speexdsp.dll")
})

// speex is the system's adaptive filter.
type speex struct{ state uintptr }

func newFilter(rate, frame, tail int) (filter, error) {
	if !speexLoaded() {
		return nil, notices.EchoUnavailable.Errorf("put libspeexdsp-1.dll beside earshot.exe")
	}
	const setSamplingRate = 24
	state, _, _ := syscall.SyscallN(stateInit, uintptr(frame), uintptr(tail))
	_, _, _ = syscall.SyscallN(stateControl, state, setSamplingRate, uintptr(unsafe.Pointer(new(int32(rate)))))
	return speex{state}, nil
}

func (s speex) cancel(residual, captured, played []int16) {
	_, _, _ = syscall.SyscallN(cancellation, s.state,
		uintptr(unsafe.Pointer(&captured[0])), uintptr(unsafe.Pointer(&played[0])), uintptr(unsafe.Pointer(&residual[0])))
}

func (s speex) close() { _, _, _ = syscall.SyscallN(stateDestroy, s.state) }
