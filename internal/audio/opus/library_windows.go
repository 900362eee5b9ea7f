package opus

import (
	"sync"
	"syscall"
	"unsafe"

	"earshot/internal/notices"
	"earshot/internal/platform/win32"
)

type state = *struct{ address uintptr }

var encoderCreate, encoderControl, encodeFrame, encoderDestroy, decoderCreate, decodePacket, decoderDestroy uintptr

var load = sync.OnceValue(func() error {
	if !win32.LoadFunctions(map[string]*uintptr{
		"opus_encoder_create": &encoderCreate, "opus_encoder_ctl": &encoderControl, "opus_encode": &encodeFrame, "opus_encoder_destroy": &encoderDestroy,
		"opus_decoder_create": &decoderCreate, "opus_decode": &decodePacket, "opus_decoder_destroy": &decoderDestroy,
	}, "opus.dll", "libopus-0.dll") {
		return notices.OpusUnavailable.Errorf("put opus.dll beside earshot.exe")
	}
	return nil
})

const mono = 1

func stateAt(address, _ uintptr, _ syscall.Errno) state {
	if address == 0 {
		return nil
	}
	return &struct{ address uintptr }{address}
}

func createEncoder(rate, application int) state {
	return stateAt(syscall.SyscallN(encoderCreate, uintptr(rate), mono, uintptr(application), 0))
}

func createDecoder(rate int) state {
	return stateAt(syscall.SyscallN(decoderCreate, uintptr(rate), mono, 0))
}

func control(s state, request, value int) {
	_, _, _ = syscall.SyscallN(encoderControl, s.address, uintptr(request), uintptr(value))
}

func destroyEncoder(s state) { _, _, _ = syscall.SyscallN(encoderDestroy, s.address) }
func destroyDecoder(s state) { _, _, _ = syscall.SyscallN(decoderDestroy, s.address) }

func encode(s state, pcm []int16, packet []byte) int {
	size, _, _ := syscall.SyscallN(encodeFrame, s.address, uintptr(unsafe.Pointer(unsafe.SliceData(pcm))), uintptr(len(pcm)),
		uintptr(unsafe.Pointer(unsafe.SliceData(packet))), uintptr(len(packet)))
	return int(int32(size))
}

func decode(s state, packet []byte, pcm []int16, redundant bool) int {
	var fec uintptr
	if redundant {
		fec = 1
	}
	samples, _, _ := syscall.SyscallN(decodePacket, s.address, uintptr(unsafe.Pointer(unsafe.SliceData(packet))), uintptr(len(packet)),
		uintptr(unsafe.Pointer(unsafe.SliceData(pcm))), uintptr(len(pcm)), fec)
	return int(int32(samples))
}
