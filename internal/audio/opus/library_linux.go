//go:build cgo

package opus

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

static void *(*encoder_create)(int32_t rate, int channels, int application, int *error);
static int (*encoder_ctl)(void *state, int request, ...);
static int32_t (*encode)(void *state, const int16_t *pcm, int samples, unsigned char *packet, int32_t size);
static void (*encoder_destroy)(void *state);
static void *(*decoder_create)(int32_t rate, int channels, int *error);
static int (*decode)(void *state, const unsigned char *packet, int32_t size, int16_t *pcm, int samples, int fec);
static void (*decoder_destroy)(void *state);

static int load_library(const char *name) {
	void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
	return library
		&& (encoder_create = dlsym(library, "opus_encoder_create"))
		&& (encoder_ctl = dlsym(library, "opus_encoder_ctl"))
		&& (encode = dlsym(library, "opus_encode"))
		&& (encoder_destroy = dlsym(library, "opus_encoder_destroy"))
		&& (decoder_create = dlsym(library, "opus_decoder_create"))
		&& (decode = dlsym(library, "opus_decode"))
		&& (decoder_destroy = dlsym(library, "opus_decoder_destroy"));
}

static void *new_encoder(int rate, int application) { return encoder_create(rate, 1, application, NULL); }
static void control_encoder(void *state, int request, int32_t value) { encoder_ctl(state, request, value); }
static void free_encoder(void *state) { encoder_destroy(state); }
static void *new_decoder(int rate) { return decoder_create(rate, 1, NULL); }
static void free_decoder(void *state) { decoder_destroy(state); }

static int encode_frame(void *state, const int16_t *pcm, int samples, unsigned char *packet, int size) {
	return encode(state, pcm, samples, packet, size);
}

static int decode_packet(void *state, const unsigned char *packet, int size, int16_t *pcm, int samples, int fec) {
	return decode(state, packet, size, pcm, samples, fec);
}
*/
import "C"

import (
	"sync"
	"unsafe"

	"earshot/internal/notices"
)

type state = unsafe.Pointer

var load = sync.OnceValue(func() error { return loadFrom("libopus.so.0") })

func loadFrom(library string) error {
	name := C.CString(library)
	defer C.free(unsafe.Pointer(name))
	if C.load_library(name) == 0 {
		return notices.OpusUnavailable.Err()
	}
	return nil
}

func createEncoder(rate, application int) state {
	return C.new_encoder(C.int(rate), C.int(application))
}

func control(s state, request, value int) { C.control_encoder(s, C.int(request), C.int32_t(value)) }
func destroyEncoder(s state)              { C.free_encoder(s) }
func createDecoder(rate int) state        { return C.new_decoder(C.int(rate)) }
func destroyDecoder(s state)              { C.free_decoder(s) }

func encode(s state, pcm []int16, packet []byte) int {
	return int(C.encode_frame(s, (*C.int16_t)(unsafe.SliceData(pcm)), C.int(len(pcm)), (*C.uchar)(unsafe.SliceData(packet)), C.int(len(packet))))
}

func decode(s state, packet []byte, pcm []int16, redundant bool) int {
	var fec C.int
	if redundant {
		fec = 1
	}
	return int(C.decode_packet(s, (*C.uchar)(unsafe.SliceData(packet)), C.int(len(packet)), (*C.int16_t)(unsafe.SliceData(pcm)), C.int(len(pcm)), fec))
}
