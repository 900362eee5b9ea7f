package rtclab

import (
	"slices"
	"time"

	"github.com/pion/rtp"
	"github.com/pion/webrtc/v4"

	"earshot/internal/audio/opus"
)

const (
	frame        = 20 * time.Millisecond
	frameSamples = Rate / 50
	// tailFrames flush the encoder after a sound.
	tailFrames = 3
	// InFlight is how many samples are still on their way when a server stops speaking.
	InFlight = 3 * frameSamples
)

// speaker is the server's output buffer. It drains in real time, and sends silence when it is empty.
type speaker struct {
	// Rough loses one packet in ten, swaps two others and repeats a fourth.
	Rough bool
	// Began is when the first packet of the latest sound left.
	Began time.Time

	track  *webrtc.TrackLocalStaticRTP
	queue  []cue
	frames int
	tail   int
	late   *rtp.Packet
}

// cue is audio, or something to do when playback gets there.
type cue struct {
	pcm  []int16
	then func()
}

// Play queues speech.
func (s *speaker) Play(pcm []int16) { s.queue = append(s.queue, cue{pcm: pcm}) }

// Then runs f under the line's lock once all that is queued has been sent, unless it is cleared first.
func (s *speaker) Then(f func()) { s.queue = append(s.queue, cue{then: f}) }

// Clear empties the buffer.
func (s *speaker) Clear() { s.queue = nil }

func (s *speaker) playFrame(encoder *opus.Encoder) {
	pcm := make([]int16, frameSamples)
	for filled := 0; filled < len(pcm) && len(s.queue) > 0; {
		first := &s.queue[0]
		n := copy(pcm[filled:], first.pcm)
		first.pcm, filled = first.pcm[n:], filled+n
		if len(first.pcm) == 0 {
			s.queue = s.queue[1:]
			if first.then != nil {
				first.then()
			}
		}
	}
	s.tail--
	if slices.Max(pcm) > 0 {
		if s.tail <= 0 {
			s.Began = time.Now()
		}
		s.tail = tailFrames
	}
	s.frames++
	// The numbering wraps within the first seconds.
	packet := &rtp.Packet{Header: rtp.Header{Version: 2, SequenceNumber: uint16(s.frames - 60), Timestamp: uint32(s.frames * 960)}, Payload: []byte(opus.Silence)}
	if s.tail > 0 {
		packet.Payload, _ = encoder.Encode(make([]byte, opus.MaxPacket), pcm) // the frame's size is right
	} else if s.tail == 0 {
		encoder.Reset()
	}
	s.transmit(packet)
}

func (s *speaker) transmit(packet *rtp.Packet) {
	packets := []*rtp.Packet{packet}
	if s.late != nil {
		packets, s.late = append(packets, s.late), nil
	}
	switch step := s.frames % 10; {
	case !s.Rough:
	case step == 1:
		packets = nil
	case step == 5:
		packets, s.late = nil, packet
	case step == 8:
		packets = append(packets, packet)
	}
	for _, p := range packets {
		_ = s.track.WriteRTP(p) // the client may have gone
	}
}
