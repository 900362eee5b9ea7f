package rtc

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/datachannel"
	"github.com/pion/sctp"
	"github.com/pion/webrtc/v4"

	"earshot/internal/notices"
	"earshot/providers/internal/transport"
)

const (
	usualMessage = 16 << 10
	maxQueued    = 4 << 20 // bytes of events that the server has not acknowledged
	closeGrace   = 500 * time.Millisecond
)

var (
	errHungUp  = notices.LiveNetwork.Wrap(net.ErrClosed)
	errDropped = notices.LiveNetwork.Errorf("the server closed the connection")
	errStalled = notices.LiveNetwork.Errorf("the server stopped answering")
)

// Peer is one connection. One goroutine reads and one sends frames; any may send events or close.
type Peer struct {
	connection *webrtc.PeerConnection
	channel    *webrtc.DataChannel
	events     datachannel.ReadWriteCloser
	incoming   []byte
	sender     *sender
	listener   atomic.Pointer[func([]int16)]
	deadlines  transport.Deadlines

	ending sync.Once
	cause  error         // may be read once ended is closed
	ended  chan struct{} // closed by the first failure, or by Close
	gone   chan struct{} // closed when the sockets are
}

func newPeer(settings webrtc.SettingEngine, deadlines transport.Deadlines) (*Peer, error) {
	sender, err := newSender()
	if err != nil {
		return nil, err
	}
	connection, err := newConnection(settings)
	if err != nil {
		sender.close()
		return nil, err
	}
	p := &Peer{
		connection: connection, incoming: make([]byte, usualMessage), sender: sender, deadlines: deadlines,
		ended: make(chan struct{}), gone: make(chan struct{}),
	}
	connection.OnTrack(func(track *webrtc.TrackRemote, _ *webrtc.RTPReceiver) {
		if err := receive(track, p.hear); err != nil {
			_ = p.abort(err)
		}
	})
	connection.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		switch state {
		case webrtc.PeerConnectionStateFailed:
			_ = p.abort(errStalled)
		case webrtc.PeerConnectionStateClosed:
			_ = p.abort(errDropped)
		}
	})
	return p, nil
}

// Handshake runs exchange, which reads until the provider is ready. It is cut short by ctx or the
// Handshake deadline. After an error the peer is closed.
func (p *Peer) Handshake(ctx context.Context, exchange func() error) error {
	ctx, cancel := context.WithTimeout(ctx, p.deadlines.Handshake)
	defer cancel()
	watching := context.AfterFunc(ctx, func() { _ = p.abort(transport.GaveUp(ctx)) })
	err := exchange()
	if !watching() {
		err = transport.GaveUp(ctx)
	}
	if err != nil {
		p.Close()
	}
	return err
}

// Read returns the next event, text or binary, which is valid until the next Read.
func (p *Peer) Read() ([]byte, error) {
	n, err := p.events.Read(p.incoming)
	if errors.Is(err, io.ErrShortBuffer) { // the message is still queued
		large := make([]byte, maxMessage)
		n, err = p.events.Read(large)
		if err == nil {
			return large[:n], nil
		}
	}
	switch {
	case errors.Is(err, io.ErrShortBuffer):
		return nil, p.abort(transport.Oversized())
	case err != nil:
		return nil, p.abort(errDropped)
	}
	return p.incoming[:n], nil
}

// SendJSON queues one event without blocking. A broken connection is left for Read to report, after the provider's last words.
func (p *Peer) SendJSON(event any) error {
	message, err := json.Marshal(event)
	if err != nil {
		return notices.Internal.Wrap(err)
	}
	if p.channel.BufferedAmount() > maxQueued {
		return p.abort(notices.LiveNetwork.Errorf("the connection is too slow"))
	}
	if _, err := p.events.WriteDataChannel(message, true); errors.Is(err, sctp.ErrOutboundPacketTooLarge) {
		return notices.LiveProtocolUnsupported.Errorf("the server's data channel takes no message of %d KiB; shorten the draft", len(message)>>10)
	}
	return nil
}

// SendFrame sends 20 ms of audio at Rate, at once. It is a pace.Sink's Frame.
func (p *Peer) SendFrame(pcm []int16) error { return p.sender.send(pcm) }

// Listen has speech passed to hear, at Rate and as it arrives; the silence between is left out.
// hear may keep pcm, and must not block.
func (p *Peer) Listen(hear func(pcm []int16)) { p.listener.Store(&hear) }

func (p *Peer) hear(pcm []int16) {
	if hear := p.listener.Load(); hear != nil {
		(*hear)(pcm)
	}
}

// Close gives queued events half a second to leave, then disconnects. It unblocks Read. Closing twice is harmless.
func (p *Peer) Close() {
	if p.channel != nil {
		p.flush()
	}
	_ = p.abort(errHungUp)
	select {
	case <-p.gone:
	case <-time.After(closeGrace):
	}
}

func (p *Peer) flush() {
	// pion has a callback for this, but only one, and Close may run twice at once.
	for began := time.Now(); p.channel.BufferedAmount() > 0 && time.Since(began) < closeGrace; {
		select {
		case <-p.ended:
			return
		case <-time.After(closeGrace / 50):
		}
	}
}

// abort disconnects, and returns the first cause.
func (p *Peer) abort(cause error) error {
	p.ending.Do(func() {
		p.cause = cause
		close(p.ended)
		go func() {
			defer close(p.gone)
			p.sender.close()
			_ = p.connection.Close() // the call is over either way
		}()
	})
	return p.cause
}
