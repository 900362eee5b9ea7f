package sysmon

import (
	"runtime"
	"sync"
	"time"
)

const (
	// A speaker or a blocking call keeps one of the runtime's processors until the slowed monitor takes it back.
	leastProcessors = 4
	// settling outlasts a chime, and the start of a call.
	settling = 2 * time.Second
)

var (
	usual = max(runtime.GOMAXPROCS(0), leastProcessors)

	mu       sync.Mutex
	speakers int
)

func init() {
	if inTray() {
		runtime.GOMAXPROCS(usual)
	}
}

// CountSpeaker takes 1 before a speaker opens and -1 before it closes.
//
// While a lone speaker stays open, there is one processor for it and one for all the rest. With a third, the runtime
// would wake a thread to look for work each time a frame passes from one goroutine to the next.
func CountSpeaker(change int) {
	if !inTray() {
		return
	}
	mu.Lock()
	defer mu.Unlock()
	runtime.GOMAXPROCS(usual)
	speakers += change
	if speakers == 1 {
		time.AfterFunc(settling, narrow)
	}
}

func narrow() {
	mu.Lock()
	defer mu.Unlock()
	if speakers == 1 {
		runtime.GOMAXPROCS(2)
	}
}
