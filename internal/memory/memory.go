// Package memory gives back what a program at rest does not need.
package memory

import "runtime/debug"

// Release frees the heap's garbage, which a program that allocates nothing would keep for minutes.
// On Linux it also trims the C heap.
func Release() {
	debug.FreeOSMemory()
	trimCHeap()
}
