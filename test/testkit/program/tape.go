package program

import (
	"os/exec"
	"sort"
	"strconv"
	"sync"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/internal/mic"
	"earshot/test/testkit/desktop"
)

// Tape is a recording under way, at mic.Rate.
type Tape struct {
	mu     sync.Mutex
	data   []byte
	chunks []chunk
}

type chunk struct {
	end int // in samples
	at  time.Time
}

// TapeMicrophone records what the microphone hears from now on.
func (d *Devices) TapeMicrophone() *Tape { return d.tape("mic") }

// TapeSpeaker records what the speaker plays from now on.
func (d *Devices) TapeSpeaker() *Tape { return d.tape("speaker.monitor") }

func (d *Devices) tape(source string) *Tape {
	// Short buffers cost the sound server much, and only a benchmark reads the times.
	tape, buffer := &Tape{}, "50"
	if _, timed := d.t.(*testing.B); timed {
		buffer = "5"
	}
	parec := exec.Command("parec", "-s", d.server, "--raw", "--latency-msec="+buffer, "--format=s16le", "--channels=1", "--rate="+strconv.Itoa(mic.Rate), "-d", source)
	parec.Stdout = tape
	desktop.Start(d.t, parec)
	desktop.Await(d.t, "the recording to start", func() bool { return tape.Len() > 0 })
	return tape
}

func (t *Tape) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, data...)
	t.chunks = append(t.chunks, chunk{len(t.data) / 2, time.Now()})
	return len(data), nil
}

// Len counts the samples so far.
func (t *Tape) Len() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.data) / 2
}

// From returns the samples from an index on.
func (t *Tape) From(index int) []int16 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return audio.Samples(t.data[2*index:])
}

// Arrival is when a sample reached the recorder, which is at most one short buffer after the device had it.
func (t *Tape) Arrival(index int) time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.chunks[sort.Search(len(t.chunks), func(i int) bool { return t.chunks[i].end > index })].at
}

// Sound returns the first and last audible samples from an index on. Both are -1 if there are none.
func (t *Tape) Sound(from int) (first, last int) {
	const audible = 300
	first, last = -1, -1
	for i, sample := range t.From(from) {
		if sample > audible || sample < -audible {
			last = from + i
			if first < 0 {
				first = last
			}
		}
	}
	return first, last
}
