// Package playbacktest is a speaker for tests. Inside a testing/synctest bubble it plays in fake time.
package playbacktest

import (
	"io"
	"slices"
	"sync"
	"time"

	"earshot/internal/notices"
)

// Period is how often, and how much, the speaker pulls.
const Period = 10 * time.Millisecond

// Speaker records what is played on it, by any number of players.
type Speaker struct {
	mu        sync.Mutex
	played    []int16
	streams   int
	unplugged bool
}

// New returns a speaker that is plugged in.
func New() *Speaker { return &Speaker{} }

// Open is a playback.Opener.
func (s *Speaker) Open(_ string, rate int, fill func([]int16), lost func(error)) (io.Closer, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unplugged {
		return nil, notices.LiveSpeakerNotFound.Err()
	}
	s.streams++
	opened := &stream{speaker: s, quit: make(chan struct{})}
	opened.pulling.Go(func() {
		pcm := make([]int16, rate/int(time.Second/Period))
		for tick := time.Tick(Period); ; {
			select {
			case <-opened.quit:
				return
			case <-tick:
			}
			if !s.pull(fill, pcm) {
				lost(notices.LiveSpeakerLost.Err())
				return
			}
		}
	})
	return opened, nil
}

func (s *Speaker) pull(fill func([]int16), pcm []int16) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.unplugged {
		fill(pcm)
		s.played = append(s.played, pcm...)
	}
	return !s.unplugged
}

// Played returns everything pulled so far, silence included.
func (s *Speaker) Played() []int16 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.played)
}

// Sound returns Played without its zero samples.
func (s *Speaker) Sound() []int16 {
	return slices.DeleteFunc(s.Played(), func(sample int16) bool { return sample == 0 })
}

// IsOpen reports whether any player has the speaker open.
func (s *Speaker) IsOpen() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.streams > 0
}

// Unplug makes open players lose the speaker at their next pull, and Open fail.
func (s *Speaker) Unplug() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unplugged = true
}

type stream struct {
	speaker *Speaker
	quit    chan struct{}
	pulling sync.WaitGroup
}

func (s *stream) Close() error {
	close(s.quit)
	s.pulling.Wait()
	s.speaker.mu.Lock()
	defer s.speaker.mu.Unlock()
	s.speaker.streams--
	return nil
}
