package tables

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// evict takes embedded data out of resident memory, so that standby does not carry it after an enrolment.
// The pages are read-only, and come back from the program's file if they are touched again.
func evict(data string) {
	page := os.Getpagesize()
	bytes := unsafe.Slice(unsafe.StringData(data), len(data))
	if skip := page - int(uintptr(unsafe.Pointer(unsafe.SliceData(bytes)))%uintptr(page)); skip < len(bytes) {
		_ = unix.Madvise(bytes[skip:][:(len(bytes)-skip)/page*page], unix.MADV_DONTNEED)
	}
}
