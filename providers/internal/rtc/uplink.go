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

// uplink encodes our audio. Between holds and while muted it sends a fixed packet, which costs no encoding.
type uplink struct {
	track *webrtc.TrackLocalStaticRTP

	mu      sync.Mutex
	encoder *opus.Encoder // nil once closed
	packet  rtp.Packet
	buffer  []byte
	zeros   int // frames in a row
}

func newUplink() (*uplink, error) {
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
	return &uplink{track: track, encoder: encoder, packet: rtp.Packet{Header: header}, buffer: make([]byte, opus.MaxPacket), zeros: restAfter}, nil
}

func (u *uplink) send(pcm []int16) error {
	packet, err := u.pack(pcm)
	if packet != nil {
		_ = u.track.WriteRTP(packet) // like any lost packet; ICE notices if it lasts
	}
	return err
}

// pack returns the next packet, or nil once the uplink is closed.
func (u *uplink) pack(pcm []int16) (packet *rtp.Packet, err error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.encoder == nil {
		return nil, nil
	}
	u.packet.SequenceNumber++
	u.packet.Timestamp += uint32(len(pcm) * clockRate / Rate)
	if slices.ContainsFunc(pcm, func(sample int16) bool { return sample != 0 }) {
		u.zeros = 0
	} else {
		u.zeros++
	}
	if u.zeros == restAfter {
		u.encoder.Reset()
	}
	if u.zeros >= restAfter {
		u.packet.Payload = append(u.buffer[:0], opus.Silence...)
		return &u.packet, nil
	}
	u.packet.Payload, err = u.encoder.Encode(u.buffer, pcm)
	if err != nil {
		return nil, err
	}
	return &u.packet, nil
}

func (u *uplink) close() {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.encoder.Close()
	u.encoder = nil
}
