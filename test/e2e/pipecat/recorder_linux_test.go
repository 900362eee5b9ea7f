package pipecat_test

import (
	"encoding/json"
	"strconv"
	"testing"
	"time"

	"earshot/internal/mic"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/program"
)

const longBuffer = 500 * time.Millisecond

// recorder listens to a virtual device without changing its pace.
//
// Such a device moves sound in blocks as short as its most hurried client asks for, so a recorder with a short buffer
// would speed up every contender and wake it more often. With longBuffer it still gets each block at once.
type recorder struct{ *program.Tape }

func (r *rig) record(b *testing.B, source string, buffer time.Duration) recorder {
	tape, bytes := &program.Tape{}, "--latency="+strconv.Itoa(2*int(buffer*mic.Rate/time.Second))
	parec := r.command("parec", "--raw", bytes, "--format=s16le", "--channels=1", "--rate="+strconv.Itoa(mic.Rate), "-d", source)
	parec.Stdout = tape
	desktop.Start(b, parec)
	desktop.Await(b, "the recording to start", func() bool { return tape.Len() > 0 })
	return recorder{tape}
}

// captured dates a sample as a microphone would: a block is handed over when its last sample is in.
// It goes by the most punctual of the next few blocks, which takes the recorder's own delays out.
func (r recorder) captured(index int) time.Time {
	at := r.Arrival(index)
	for later := range min(mic.Rate/10, r.Len()-index) {
		if by := r.Arrival(index + later).Add(-length(later, mic.Rate)); by.Before(at) {
			at = by
		}
	}
	return at
}

// sounded dates a sample as a speaker would: a block is handed over when its first sample is due.
func (r recorder) sounded(index int, block time.Duration) time.Time {
	if due := r.captured(index).Add(block); due.After(r.Arrival(index)) {
		return due
	}
	return r.Arrival(index)
}

// holdSpeakerBlock keeps the speaker's blocks as short as the contender has made them, and returns their length.
//
// ALSA reconnects after every pause in pipecat's sound. An idle virtual speaker would slip in a block of 50 ms
// at that moment, which a real one takes back.
func (s *session) holdSpeakerBlock() time.Duration {
	block := s.speakerBlock()
	s.record(s.b, "speaker.monitor", 2*block) // half of a recorder's buffer is the device's
	if held := s.speakerBlock(); (held - block).Abs() > block/20 {
		s.b.Fatalf("the recorder changed the speaker's blocks from %v to %v", block, held)
	}
	return block
}

func (s *session) speakerBlock() time.Duration {
	var sinks []struct {
		Name    string
		Latency struct{ Configured float64 }
	}
	err := json.Unmarshal([]byte(s.devices.Pactl("--format=json", "list", "sinks")), &sinks)
	for _, sink := range sinks {
		if sink.Name == "speaker" && sink.Latency.Configured > 0 {
			return time.Duration(sink.Latency.Configured) * time.Microsecond
		}
	}
	s.b.Fatalf("the sound server gave no latency for the speaker: %v", err)
	return 0
}

func length(samples, rate int) time.Duration {
	return time.Duration(samples) * time.Second / time.Duration(rate)
}

func audible(sample int16) bool { return sample > 1000 || sample < -1000 }

// burst is a stretch of sound, from its first audible sample to its last.
type burst struct{ first, last int }

// bursts splits pcm at every silence longer than pause.
func bursts(pcm []int16, rate int, pause time.Duration) (found []burst) {
	for i, sample := range pcm {
		switch n := len(found); {
		case !audible(sample):
		case n > 0 && length(i-found[n-1].last, rate) <= pause:
			found[n-1].last = i
		default:
			found = append(found, burst{i, i})
		}
	}
	return found
}

// audibleTime is how much of pcm is loud.
func audibleTime(pcm []int16, rate int) time.Duration {
	count := 0
	for _, sample := range pcm {
		if audible(sample) {
			count++
		}
	}
	return length(count, rate)
}

// mustCarry fails unless about as much sound came out as went in.
func (s *session) mustCarry(what string, got, want time.Duration) {
	if (got - want).Abs() > want/10 {
		s.b.Fatalf("%s: %v of sound went in, and %v came out", what, want, got)
	}
}
