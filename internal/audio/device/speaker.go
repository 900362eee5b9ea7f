package device

import (
	"io"
	"log/slog"
	"slices"
	"sync"
	"time"
)

// One period is the whole delay to the speaker, and all that an interruption cannot take back. So a speaker begins
// with the shortest, and takes the next only if the machine is too busy to keep it filled.
var speakerPeriods = []time.Duration{28 * time.Millisecond, 70 * time.Millisecond, 160 * time.Millisecond}

// OpenOutput is a playback.Opener.
func OpenOutput(deviceName string, rate int, fill func(pcm []int16), lost func(error)) (io.Closer, error) {
	open := func(period time.Duration) (*stream, <-chan struct{}, error) {
		d := output
		d.period = period
		if period == slices.Max(speakerPeriods) {
			stream, err := d.open(deviceName, rate, fill, lost)
			return stream, nil, err
		}
		feed, starved := untilStarved(fill, rate, time.Duration(d.periods)*period)
		stream, err := d.open(deviceName, rate, feed, lost)
		return stream, starved, err
	}
	stream, starved, err := open(speakerPeriods[0])
	if err != nil {
		return nil, err
	}
	s := &speaker{stream: stream, quit: make(chan struct{})}
	s.growing.Go(func() {
		for _, period := range speakerPeriods[1:] {
			select {
			case <-s.quit:
				return
			case <-starved:
			}
			slog.Info("the speaker keeps running dry, and gets a longer buffer", "length", period)
			_ = s.stream.Close() // it cannot fail
			var err error
			s.stream, starved, err = open(period)
			if err != nil {
				lost(output.lost.Err())
				return
			}
		}
	})
	return s, nil
}

// untilStarved passes fill on until the device proves starved. Then it gives silence, and says so once that has pushed
// out all that the device held, so that closing it loses no sound.
func untilStarved(fill func([]int16), rate int, held time.Duration) (feed func([]int16), starved <-chan struct{}) {
	var g gaps
	drained := make(chan struct{})
	return func(pcm []int16) {
		length := time.Duration(len(pcm)) * time.Second / time.Duration(rate)
		if !g.starved() {
			fill(pcm)
			g.add(time.Now(), length)
			return
		}
		clear(pcm)
		if held > 0 {
			held -= length
			if held <= 0 {
				close(drained)
			}
		}
	}, drained
}

type speaker struct {
	stream  *stream // nil once lost
	quit    chan struct{}
	growing sync.WaitGroup
}

func (s *speaker) Close() error {
	close(s.quit)
	s.growing.Wait()
	if s.stream == nil {
		return nil
	}
	return s.stream.Close()
}
