package rtc

import (
	"errors"
	"net"
	"time"

	"github.com/pion/rtp"
	"github.com/pion/webrtc/v4"

	"earshot/internal/audio/opus"
)

const (
	largestDatagram = 1500
	// reorderWait is how long a missing packet is waited for. Playback stands still meanwhile.
	reorderWait = 50 * time.Millisecond
	// window is how many packets may wait behind a missing one.
	window = 16
	// longestGuess is how many lost packets in a row are concealed. Beyond that the guess has faded to nothing.
	longestGuess = 5
)

// receive passes the speech on a track to hear, until the track ends.
func receive(track *webrtc.TrackRemote, hear func([]int16)) error {
	decoder, err := opus.NewDecoder(Rate)
	if err != nil {
		return err
	}
	defer decoder.Close()
	order := sequencer{decoder: decoder, play: newSquelch(hear).push}
	datagram := make([]byte, largestDatagram)
	var packet rtp.Packet
	for waiting := false; ; {
		n, _, err := track.Read(datagram)
		timeout, ok := errors.AsType[net.Error](err)
		switch {
		case ok && timeout.Timeout():
			order.giveUp()
		case errors.Is(err, webrtc.ErrCodecNotFound):
		case err != nil:
			return nil //nolint:nilerr // Peer.Read reports the end of the connection
		case packet.Unmarshal(datagram[:n]) == nil:
			order.push(packet.SequenceNumber, packet.Payload)
		}
		if gap := order.held > 0; gap != waiting {
			var deadline time.Time
			waiting = gap
			if gap {
				deadline = time.Now().Add(reorderWait)
			}
			_ = track.SetReadDeadline(deadline) // a closed track fails the next read
		}
	}
}

// sequencer decodes packets in order, and conceals those that are lost. A packet that comes in turn is not delayed.
type sequencer struct {
	decoder *opus.Decoder
	play    func(pcm []int16)

	begun bool
	next  uint16
	held  int
	slots [window]slot
}

type slot struct {
	filled  bool
	payload []byte
}

func (s *sequencer) push(sequence uint16, payload []byte) {
	switch ahead := int16(sequence - s.next); {
	case !s.begun, ahead >= window, ahead < -8*window: // an outage, or a new numbering
		s.giveUp()
		s.begun, s.next = true, sequence
	case ahead < 0:
		return
	}
	if place := &s.slots[sequence%window]; !place.filled {
		place.filled, place.payload = true, append(place.payload[:0], payload...)
		s.held++
	}
	s.advance()
}

// advance plays up to the next gap.
func (s *sequencer) advance() {
	for ; s.slots[s.next%window].filled; s.next++ {
		place := &s.slots[s.next%window]
		place.filled = false
		s.held--
		if len(place.payload) == 0 { // padding
			continue
		}
		pcm, err := s.decoder.Decode(place.payload)
		if err != nil {
			pcm = s.decoder.Conceal(nil)
		}
		s.play(pcm)
	}
}

// giveUp stops waiting, and plays all that is held.
func (s *sequencer) giveUp() {
	for lost := 1; s.held > 0; lost++ {
		s.next++
		if after := &s.slots[s.next%window]; after.filled {
			s.play(s.decoder.Conceal(after.payload))
			s.advance()
			lost = 0
		} else if lost < longestGuess {
			s.play(s.decoder.Conceal(nil))
		}
	}
}
