//go:build cgo

package device

/*
#cgo LDFLAGS: -Wl,--wrap=goDataCallback
#include <stdlib.h>
#include "relay_linux.h"
*/
import "C"

import (
	"encoding/binary"
	"os"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// rest is how long samples may wait in the sound server for a listener that is in no hurry.
const rest = 90 * time.Millisecond

// relay carries a microphone's samples from its thread to a goroutine through a pipe.
//
// Waking a thread costs more than all that is done with a frame. So the device's thread never calls into Go, which
// would also rouse the runtime's monitor; it wakes Go only for whole frames; and when batched it sleeps too.
type relay struct {
	thread        *C.struct_relay
	writer, hurry *os.File
	batched       atomic.Bool
	drained       chan struct{}
}

func newRelay(rate int, captured func([]int16)) (*relay, error) {
	event, err := unix.Eventfd(1, unix.EFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	hurry := os.NewFile(uintptr(event), "hurry")
	reader, writer, err := os.Pipe()
	if err != nil {
		hurry.Close()
		return nil, err
	}
	thread := (*C.struct_relay)(C.malloc(C.sizeof_struct_relay))
	// Fd makes the writes block. Were the pipe ever full, sound would wait in the server.
	*thread = C.struct_relay{
		pipe: C.int(writer.Fd()), hurry: C.int(event), rest_ms: C.int(rest.Milliseconds()),
		frame: C.int(input.period.Seconds() * float64(rate)), rest_samples: C.int(rest.Seconds() * float64(rate)),
	}
	r := &relay{thread: thread, writer: writer, hurry: hurry, drained: make(chan struct{})}
	go r.deliver(reader, captured)
	return r, nil
}

func (r *relay) deliver(reader *os.File, captured func([]int16)) {
	defer close(r.drained)
	defer reader.Close()
	buffer := make([]byte, 1<<16)
	raw, _ := reader.SyscallConn() // fails only for a nil file
	_ = raw.Read(func(fd uintptr) (ended bool) {
		for {
			// A raw call, which cannot block here, leaves the runtime's monitor asleep.
			count, _, failure := unix.RawSyscall(unix.SYS_READ, fd, uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)))
			if failure != 0 || count == 0 {
				return failure != unix.EAGAIN
			}
			// Writes are whole samples, and a pipe splits them only at its pages.
			captured(asSamples(buffer[:count]))
		}
	})
}

func (r *relay) setBatched(batched bool) {
	switch {
	case r.batched.Swap(batched) == batched:
	case batched:
		_, _ = r.hurry.Read(make([]byte, 8)) // it is readable, and fails only once closed
	default:
		_, _ = r.hurry.Write(binary.NativeEndian.AppendUint64(nil, 1))
	}
}

// divert is the device's first callback, and its last in Go.
func (r *relay) divert(pcm []byte) {
	C.relay_take(r.thread, (*C.int16_t)(unsafe.Pointer(unsafe.SliceData(pcm))), C.int(len(pcm)/2))
}

// close follows the device's, and returns after the last delivery.
func (r *relay) close() {
	r.writer.Close()
	r.hurry.Close()
	C.free(unsafe.Pointer(r.thread))
	<-r.drained
}
