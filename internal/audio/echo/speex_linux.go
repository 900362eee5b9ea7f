//go:build cgo

package echo

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdint.h>

static void *(*state_init)(int frame, int tail);
static int (*state_ctl)(void *state, int request, void *value);
static void (*cancellation)(void *state, const int16_t *captured, const int16_t *played, int16_t *out);
static void (*state_destroy)(void *state);

static int speex_load(void) {
	void *library = dlopen("libspeexdsp.so.1", RTLD_NOW | RTLD_LOCAL);
	return library
		&& (state_init = dlsym(library, "speex_echo_state_init"))
		&& (state_ctl = dlsym(library, "speex_echo_ctl"))
		&& (cancellation = dlsym(library, "speex_echo_cancellation"))
		&& (state_destroy = dlsym(library, "speex_echo_state_destroy"));
}

static void *speex_new(int rate, int frame, int tail) {
	enum { set_sampling_rate = 24 };
	void *state = state_init(frame, tail);
	state_ctl(state, set_sampling_rate, &rate);
	return state;
}

static void speex_cancel(void *state, const int16_t *captured, const int16_t *played, int16_t *out) {
	cancellation(state, captured, played, out);
}

static void speex_free(void *state) { state_destroy(state); }
*/
import "C"

import (
	"sync"
	"unsafe"

	"earshot/internal/notices"
)

var speexLoaded = sync.OnceValue(func() bool { return C.speex_load() != 0 })

// speex is the system's adaptive filter.
type speex struct{ state unsafe.Pointer }

func newFilter(rate, frame, tail int) (filter, error) {
	if !speexLoaded() {
		return nil, notices.EchoUnavailable.Err()
	}
	return speex{C.speex_new(C.int(rate), C.int(frame), C.int(tail))}, nil
}

func (s speex) cancel(residual, captured, played []int16) {
	C.speex_cancel(s.state, (*C.int16_t)(&captured[0]), (*C.int16_t)(&played[0]), (*C.int16_t)(&residual[0]))
}

func (s speex) close() { C.speex_free(s.state) }
