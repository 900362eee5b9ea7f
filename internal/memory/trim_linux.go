//go:build cgo

package memory

/*
#include <malloc.h>

static void trim(void) {
#ifdef __GLIBC__
	malloc_trim(0);
#endif
}
*/
import "C"

// trimCHeap frees what the sound libraries are done with. glibc keeps it in an arena for each thread that they ran on.
func trimCHeap() { C.trim() }
