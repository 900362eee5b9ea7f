//go:build cgo

package device

import (
	"unsafe"

	"github.com/gen2brain/malgo"
)

// backendCallbacks is how miniaudio's ma_context begins.
type backendCallbacks struct {
	_                      [3]uintptr // onContextInit, onContextUninit and onContextEnumerateDevices
	onContextGetDeviceInfo uintptr
}

// disableLookup keeps miniaudio from asking the server about one device, which it does only to name a stream's device.
// On PulseAudio it follows a null pointer if that device has just been unplugged (miniaudio 0.11, in malgo 0.11.24).
// The callback is optional, but malgo has no call to clear it.
func disableLookup(server malgo.Context) {
	callbacks := *(***backendCallbacks)(unsafe.Pointer(&server))
	(*callbacks).onContextGetDeviceInfo = 0
}
