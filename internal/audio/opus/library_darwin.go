package opus

import (
	"sync"
	"unsafe"

	"earshot/internal/notices"
	"earshot/internal/platform/macos"
)

type state = unsafe.Pointer

var library struct {
	createEncoder  func(rate, channels, application int32, status *int32) state
	controlEncoder func(s state, request int32, inRegister, _, _, _, _, _, onStack int)
	encode         func(s state, pcm []int16, samples int32, packet []byte, size int32) int32
	destroyEncoder func(state)
	createDecoder  func(rate, channels int32, status *int32) state
	decode         func(s state, packet []byte, size int32, pcm []int16, samples int32, redundant bool) int32
	destroyDecoder func(state)
}

var load = sync.OnceValue(func() error {
	opus, found := macos.Installed("libopus.0.dylib")
	if !found {
		return notices.OpusUnavailable.Errorf("on macOS, run `brew install %s`", "opus")
	}
	opus.Bind(&library.createEncoder, "opus_encoder_create")
	opus.Bind(&library.controlEncoder, "opus_encoder_ctl")
	opus.Bind(&library.encode, "opus_encode")
	opus.Bind(&library.destroyEncoder, "opus_encoder_destroy")
	opus.Bind(&library.createDecoder, "opus_decoder_create")
	opus.Bind(&library.decode, "opus_decode")
	opus.Bind(&library.destroyDecoder, "opus_decoder_destroy")
	return nil
})

func createEncoder(rate, application int) state {
	return library.createEncoder(int32(rate), 1, int32(application), nil)
}

// control gives the value twice, because the function is variadic. An Intel Mac reads it from the third register;
// Apple silicon reads it from the stack, which begins after the eighth.
func control(s state, request, value int) {
	library.controlEncoder(s, int32(request), value, 0, 0, 0, 0, 0, value)
}

func destroyEncoder(s state)       { library.destroyEncoder(s) }
func createDecoder(rate int) state { return library.createDecoder(int32(rate), 1, nil) }
func destroyDecoder(s state)       { library.destroyDecoder(s) }

func encode(s state, pcm []int16, packet []byte) int {
	return int(library.encode(s, pcm, int32(len(pcm)), packet, int32(len(packet))))
}

func decode(s state, packet []byte, pcm []int16, redundant bool) int {
	return int(library.decode(s, packet, int32(len(packet)), pcm, int32(len(pcm)), redundant))
}
