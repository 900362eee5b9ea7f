package rtc

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/pion/rtp"
	"github.com/pion/webrtc/v4"

	"earshot/internal/audio/opus"
)

const (
	// Rate is the sample rate of the audio that a Peer takes and gives.
	Rate = 24000
	// clockRate is the rate of an Opus stream's timestamps, whatever its samples'.
	clockRate = 48000
	// restAfter is how many frames of zeros the encoder gets, to finish the sound before them.
	restAfter = 10
)

// sender encodes our audio. Between holds and while muted it sends a fixed packet, which costs no encoding.
type sender struct {
	track *webrtc.TrackLocalStaticRTP

	mu      sync.Mutex
	encoder *opus.Encoder // nil once closed
	packet  rtp.Packet
	buffer  []byte
	zeros   int // frames in a row
}

func newSender() (*sender, error) {
	track, err := webrtc.NewTrackLocalStaticRTP(opusCodec.RTPCodecCapability, "audio", "earshot")
	if err != nil {
		return nil, err
	}
	encoder, err := opus.NewEncoder(Rate)
	if err != nil {
		return nil, err
	}
	// A start in the lower half keeps SRTP's count of wraps right if the first packets are lost.
	header := rtp.Header{Version: 2, SequenceNumber: rand.N[uint16](1 << 15), Timestamp: rand.Uint32()}
	return &sender{track: track, encoder: encoder, packet: rtp.Packet{Header: header}, buffer: make([]byte, opus.MaxPacket), zeros: restAfter}, nil
}

func (s *sender) send(pcm []int16) error {
	packet, err := s.pack(pcm)
	if packet != nil {
		_ = s.track.WriteRTP(packet) // like any lost packet; ICE notices if it lasts
	}
	return err
}

// pack returns the next packet, or nil once the sender is closed.
func (s *sender) pack(pcm []int16) (packet *rtp.Packet, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.encoder == nil {
		return nil, nil
	}
	s.packet.SequenceNumber++
	s.packet.Timestamp += uint32(len(pcm) * clockRate / Rate)
	if slices.ContainsFunc(pcm, func(sample int16) bool { return sample != 0 }) {
		s.zeros = 0
	} else {
		s.zeros++
	}
	if s.zeros == restAfter {
		s.encoder.Reset()
	}
	if s.zeros >= restAfter {
		s.packet.Payload = append(s.buffer[:0], opus.Silence...)
		return &s.packet, nil
	}
	s.packet.Payload, err = s.encoder.Encode(s.buffer, pcm)
	if err != nil {
		return nil, err
	}
	return &s.packet, nil
}

func (s *sender) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.encoder.Close()
	s.encoder = nil
}
