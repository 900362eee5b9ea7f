// Package opus encodes and decodes mono speech with the system's libopus, which is loaded at first use.
// Without the library the constructors fail with notices.OpusUnavailable. On Linux, coding a frame allocates nothing.
package opus

import (
	"errors"
	"fmt"
	"time"

	"earshot/internal/notices"
)

const (
	// MaxPacket is the most bytes that one encoded frame takes.
	MaxPacket = 1276
	// LongestPacket is the most sound that one packet holds.
	LongestPacket = 120 * time.Millisecond
)

// Silence is 20 ms of nothing, in the form that every decoder takes as such.
const Silence = "\xf8\xff\xfe"

// Values from opus_defines.h.
const (
	applicationVoIP = 2048
	wideband        = 1103

	setBitrate    = 4002
	setBandwidth  = 4004
	setComplexity = 4010
	setInbandFEC  = 4012
	setPacketLoss = 4014
	resetState    = 4028
)

const (
	bitrate = 32000
	// complexity is from 0 to 10. BenchmarkEncode shows what each step costs.
	complexity = 1
	// expectedLoss, in percent, makes each packet carry a coarse copy of the one before it.
	expectedLoss = 10
)

var errDamaged = errors.New("opus: damaged packet")

// Encoder turns one stream of frames into packets. It is not safe for concurrent use.
type Encoder struct{ state state }

// NewEncoder takes a rate of 8, 12, 16, 24 or 48 kHz. The Encoder must be closed.
func NewEncoder(rate int) (*Encoder, error) {
	if err := load(); err != nil {
		return nil, err
	}
	s := createEncoder(rate, applicationVoIP)
	if s == nil {
		return nil, notices.Internal.Wrap(fmt.Errorf("opus: no encoder for %d Hz", rate))
	}
	control(s, setBitrate, bitrate)
	// Up to 8 kHz is all that a recogniser uses, and leaves room for the copies.
	control(s, setBandwidth, wideband)
	control(s, setComplexity, complexity)
	control(s, setInbandFEC, 1)
	control(s, setPacketLoss, expectedLoss)
	return &Encoder{s}, nil
}

// Encode writes one frame of 10, 20, 40 or 60 ms into buffer, and returns the part of it that is the packet.
func (e *Encoder) Encode(buffer []byte, pcm []int16) ([]byte, error) {
	n := encode(e.state, pcm, buffer)
	if n < 0 {
		return nil, notices.Internal.Wrap(fmt.Errorf("opus: error %d for a frame of %d samples", n, len(pcm)))
	}
	return buffer[:n], nil
}

// Reset forgets the sound so far. Call it when packets that it did not make, such as Silence, join the stream.
func (e *Encoder) Reset() { control(e.state, resetState, 0) }

// Close frees the encoder. Call it once.
func (e *Encoder) Close() { destroyEncoder(e.state) }

// Decoder turns one stream of packets, mono or stereo, into mono samples. It is not safe for concurrent use.
// The samples that its methods return are valid until the next call.
type Decoder struct {
	state state
	pcm   []int16
	last  int // samples in the last packet, and so presumably in a lost one
}

// NewDecoder takes the rates that NewEncoder does, whatever the sender's was. The Decoder must be closed.
func NewDecoder(rate int) (*Decoder, error) {
	if err := load(); err != nil {
		return nil, err
	}
	s := createDecoder(rate)
	if s == nil {
		return nil, notices.Internal.Wrap(fmt.Errorf("opus: no decoder for %d Hz", rate))
	}
	return &Decoder{state: s, pcm: make([]int16, rate*int(LongestPacket.Milliseconds())/1000), last: rate / 50}, nil
}

// Decode returns a packet's sound.
func (d *Decoder) Decode(packet []byte) ([]int16, error) {
	if len(packet) == 0 {
		return nil, errDamaged
	}
	n := decode(d.state, packet, d.pcm, false)
	if n < 0 {
		return nil, errDamaged
	}
	d.last = n
	return d.pcm[:n], nil
}

// Conceal stands in for one lost packet. next is the packet after it, which may carry a copy, or nil if that is lost too.
func (d *Decoder) Conceal(next []byte) []int16 {
	n := decode(d.state, next, d.pcm[:d.last], len(next) > 0)
	return d.pcm[:max(n, 0)]
}

// Close frees the decoder. Call it once.
func (d *Decoder) Close() { destroyDecoder(d.state) }
