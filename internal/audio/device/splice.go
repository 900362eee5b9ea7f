package device

import "sync"

const (
	// The streams are aligned on the last 5 ms that were passed on.
	tailsPerSecond = 200
	// A stream that has not been aligned after 600 ms takes over as it is.
	tailsHeld = 120
	// Two pieces are the same sound if their difference has at most this share of the energy. Streams that are
	// resampled do not agree to the bit.
	sameSound = 0.1
)

// splicer joins two streams of one microphone, which overlap, so that no sound is lost or repeated.
// It holds the new stream's samples back until they contain the end of what the old one has delivered.
// Within a steady vowel the join may be off by whole cycles, which cannot be heard.
type splicer struct {
	deliver func([]int16)

	mu      sync.Mutex // is contended only while two streams run
	streams int
	current int // the number of the stream that is passed on
	tail    []int16
}

func newSplicer(rate int, deliver func([]int16)) *splicer {
	return &splicer{deliver: deliver, tail: make([]int16, rate/tailsPerSecond)}
}

// first returns the callback of the stream that is passed on from the start.
func (s *splicer) first() (transfer func([]int16)) {
	return func(pcm []int16) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.current == 0 {
			s.passLocked(pcm)
		}
	}
}

// next returns the callback of a stream that is to replace the current one.
// One of another microphone cannot be aligned, and takes over with its first samples.
func (s *splicer) next(sameDevice bool) (transfer func([]int16), tookOver <-chan struct{}) {
	s.streams++
	number, done := s.streams, make(chan struct{})
	var held []int16
	if sameDevice {
		held = make([]int16, 0, tailsHeld*len(s.tail))
	}
	return func(pcm []int16) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.current > number {
			return
		}
		if s.current < number {
			if len(held)+len(pcm) <= cap(held) {
				held = append(held, pcm...)
				end, found := find(s.tail, held)
				if !found {
					return
				}
				pcm = held[end:]
			}
			s.current = number
			close(done)
		}
		s.passLocked(pcm)
	}, done
}

func (s *splicer) passLocked(pcm []int16) {
	last := pcm[max(0, len(pcm)-len(s.tail)):]
	kept := copy(s.tail, s.tail[len(last):])
	copy(s.tail[kept:], last)
	s.deliver(pcm)
}

// find returns where the piece of sound that is most like wanted ends. Of equal ones, it takes the first.
func find(wanted, sound []int16) (end int, found bool) {
	var energy float64
	for _, sample := range wanted {
		energy += float64(sample) * float64(sample)
	}
	least := energy*sameSound + 1
	for start := 0; start+len(wanted) <= len(sound); start++ {
		var difference float64
		for i := 0; i < len(wanted) && difference < least; i++ {
			gap := float64(wanted[i]) - float64(sound[start+i])
			difference += gap * gap
		}
		if difference < least {
			least, end, found = difference, start+len(wanted), true
		}
	}
	return end, found
}
