//go:build cgo

package device

/*
#cgo LDFLAGS: -Wl,--wrap=goDataCallback
#include <errno.h>
#include <stdint.h>
#include <unistd.h>

// Each device has a thread of its own.
static __thread int pipe_end = -1;

static void divert(int fd) { pipe_end = fd; }

void __real_goDataCallback(void *device, void *out, void *in, uint32_t samples);

// The linker sends malgo's calls into Go through here.
void __wrap_goDataCallback(void *device, void *out, void *in, uint32_t samples) {
	if (pipe_end < 0) {
		__real_goDataCallback(device, out, in, samples);
		return;
	}
	for (char *at = in, *end = at + 2 * samples; at < end;) {
		ssize_t count = write(pipe_end, at, end - at);
		if (count < 0 && errno != EINTR) return;
		if (count > 0) at += count;
	}
}
*/
import "C"

import (
	"os"
	"sync/atomic"
	"syscall"
	"time"
)

// batchInterval is how long samples may wait in the pipe for a listener that is in no hurry.
const batchInterval = 100 * time.Millisecond

// relay carries a microphone's samples from its thread to a goroutine through a pipe.
//
// After each call from C into Go the runtime's monitor thread polls for 10 ms, which was most of what an open
// microphone cost. With the pipe, Go can sleep through several periods.
type relay struct {
	writer  *os.File
	batched atomic.Bool
	hurry   chan struct{}
	drained chan struct{}
}

func newRelay(captured func([]int16)) (*relay, error) {
	// Not os.Pipe, whose every write would wake the runtime's poller. Were the pipe ever full, sound would wait in the server.
	var ends [2]int
	if err := syscall.Pipe2(ends[:], syscall.O_CLOEXEC); err != nil {
		return nil, err
	}
	r := &relay{writer: os.NewFile(uintptr(ends[1]), "microphone"), hurry: make(chan struct{}, 1), drained: make(chan struct{})}
	go r.deliver(os.NewFile(uintptr(ends[0]), "microphone"), captured)
	return r, nil
}

func (r *relay) deliver(reader *os.File, captured func([]int16)) {
	defer close(r.drained)
	defer reader.Close()
	buffer, pause := make([]byte, 1<<16), time.NewTimer(0)
	for {
		// Writes are whole samples, and a pipe splits them only at its pages.
		count, err := reader.Read(buffer)
		if err != nil {
			return
		}
		captured(asSamples(buffer[:count]))
		if r.batched.Load() {
			pause.Reset(batchInterval)
			select {
			case <-pause.C:
			case <-r.hurry:
			}
		}
	}
}

func (r *relay) setBatched(batched bool) {
	if r.batched.Swap(batched) && !batched {
		select {
		case r.hurry <- struct{}{}:
		default:
		}
	}
}

// divert is the device's first callback, and has the later ones go straight to the pipe.
func (r *relay) divert(pcm []byte) {
	_, _ = r.writer.Write(pcm) // the reader outlives the device
	C.divert(C.int(r.writer.Fd()))
}

// close follows the device's, and returns after the last delivery.
func (r *relay) close() {
	r.setBatched(false)
	r.writer.Close()
	<-r.drained
}
