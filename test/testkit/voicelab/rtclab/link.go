package rtclab

import (
	"encoding/json"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/webrtc/v4"

	"earshot/internal/audio/opus"
	"earshot/test/testkit/voicelab"
)

const (
	// oversizedBytes of padding put a message beyond the limit in the client's offer.
	oversizedBytes = 256 << 10
	// largestLead is how far audio may run ahead of the clock before a jitter buffer would discard it.
	largestLead = 500 * time.Millisecond
)

// Link is the server's end of one connection. Its callbacks run under the line's lock, which its methods need too.
type Link struct {
	Line      *voicelab.Line
	OnOpen    func()
	OnMessage func(message []byte)
	// Lag delays each of the client's messages, as a lost packet does, while the audio goes on.
	Lag time.Duration
	// Received and Sent are the events so far.
	Received, Sent []string
	speaker

	server     *voicelab.Server
	connection *webrtc.PeerConnection
	channel    *webrtc.DataChannel
	unplugged  atomic.Bool
	closing    bool
	ended      chan struct{}
}

// Linked is the voicelab.Peer of a WebRTC dialect.
type Linked interface{ RTC() *Link }

// With runs f on a call's link.
func With(call *voicelab.Call, f func(*Link)) {
	call.Peer(func(peer voicelab.Peer) { f(peer.(Linked).RTC()) })
}

// RTC makes a session that embeds a Link a Linked.
func (l *Link) RTC() *Link { return l }

func (l *Link) watch() {
	began, end := time.Now(), sync.OnceFunc(func() { close(l.ended) })
	l.connection.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateClosed || state == webrtc.PeerConnectionStateFailed {
			end()
		}
	})
	l.connection.OnTrack(func(track *webrtc.TrackRemote, _ *webrtc.RTPReceiver) { l.record(track, began) })
	l.connection.OnDataChannel(func(channel *webrtc.DataChannel) {
		if channel.Label() != "oai-events" || !channel.Ordered() {
			l.server.Violation("the data channel %q is not the ordered oai-events", channel.Label())
			return
		}
		open := sync.OnceFunc(func() {
			l.Line.Do(func() {
				l.channel = channel
				l.OnOpen()
			})
		})
		channel.OnOpen(open)
		channel.OnMessage(func(message webrtc.DataChannelMessage) {
			open() // pion may deliver the first message sooner
			l.deliver(message)
		})
	})
}

func (l *Link) deliver(message webrtc.DataChannelMessage) {
	var lag time.Duration
	l.Line.Do(func() { lag = l.Lag })
	time.Sleep(lag)
	l.Line.Do(func() {
		switch {
		case l.closing:
		case !message.IsString:
			l.server.Violation("the client sent a binary message")
		default:
			l.Received = append(l.Received, string(message.Data))
			l.OnMessage(message.Data)
		}
	})
}

func (l *Link) record(track *webrtc.TrackRemote, began time.Time) {
	decoder, err := opus.NewDecoder(Rate)
	if err != nil {
		l.server.T.Error(err)
		return
	}
	defer decoder.Close()
	var heard time.Duration
	var sequence uint16
	var due uint32
	for {
		packet, _, err := track.ReadRTP()
		if err != nil {
			return
		}
		pcm, err := decoder.Decode(packet.Payload)
		mistimed := heard > 0 && packet.SequenceNumber == sequence+1 && packet.Timestamp != due
		sequence, due = packet.SequenceNumber, packet.Timestamp+uint32(len(pcm)*48000/Rate)
		heard += time.Duration(len(pcm)) * time.Second / Rate
		if early := heard > time.Since(began)+largestLead; err != nil || mistimed || early {
			l.server.Violation("an audio packet is wrong: error %v, mistimed %t, faster than real time %t", err, mistimed, early)
			return
		}
		l.Line.Do(func() { l.Line.Hear(pcm) })
	}
}

// run plays the speaker until the connection or the test ends.
func (l *Link) run() {
	defer l.Line.End()
	defer l.connection.GracefulClose() //nolint:errcheck // the client may have gone
	encoder, err := opus.NewEncoder(Rate)
	if err != nil {
		l.server.T.Error(err)
		return
	}
	defer encoder.Close()
	for due, over := time.Now(), false; !over; due = due.Add(frame) {
		select {
		case <-l.ended:
			return
		case <-l.server.Stopped():
			return
		case <-time.After(time.Until(due)):
		}
		l.Line.Do(func() {
			if l.channel != nil {
				l.playFrame(encoder)
				over = l.closing && l.channel.BufferedAmount() == 0
			}
		})
	}
}

// Send writes value as JSON.
func (l *Link) Send(value any) {
	message, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	l.SendRaw(string(message))
}

// SendRaw writes one message as it is.
func (l *Link) SendRaw(message string) {
	if l.channel != nil && !l.closing {
		l.Sent = append(l.Sent, message)
		_ = l.channel.SendText(message) // the client may have gone
	}
}

// SendBinary is SendRaw with the other kind of message.
func (l *Link) SendBinary(message string) { _ = l.channel.Send([]byte(message)) }

// Close disconnects once the client has all that was sent.
func (l *Link) Close() { l.closing = true }

// Fail plays Malformed, Oversized, Stall or Drop.
func (l *Link) Fail(fault voicelab.Fault) {
	switch fault {
	case voicelab.Malformed:
		l.SendRaw(`{"type":"` + voicelab.ErrorText)
	case voicelab.Oversized:
		l.SendRaw(`{"type":"note","note":"` + voicelab.ErrorText + strings.Repeat(" ", oversizedBytes) + `"}`)
	case voicelab.Stall:
		l.unplugged.Store(true)
	case voicelab.Drop:
		l.Close()
	default:
		panic("rtclab: the dialect must play " + fault)
	}
}
