// Package rtclab is the WebRTC end of the voicelab servers: a real pion peer on loopback, which
// takes the events channel and one Opus track, and plays speech in real time.
package rtclab

import (
	"errors"
	"io"
	"net"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"

	"earshot/test/testkit/voicelab"
)

// Rate is the sample rate of the audio that a Link records and plays.
const Rate = 24000

// Faults are those that every WebRTC dialect plays.
func Faults() []voicelab.Fault {
	return []voicelab.Fault{
		voicelab.BadKey, voicelab.BadKeyAfterUpgrade, voicelab.TooManyRequests, voicelab.NoICE,
		voicelab.Malformed, voicelab.Oversized, voicelab.Stall, voicelab.Drop, voicelab.OutOfQuota, voicelab.Expired,
	}
}

// Host answers one server's offers.
type Host struct {
	// OnlyTCP plays a network that blocks UDP. Set it before the first offer.
	OnlyTCP bool

	server *voicelab.Server
	links  sync.WaitGroup
}

// NewHost is for a Dialect's Mount. The test ends only once its links have closed.
func NewHost(server *voicelab.Server) *Host {
	h := &Host{server: server}
	server.T.Cleanup(h.links.Wait)
	return h
}

// Answer connects link, whose callbacks are set. With the fault NoICE, the answer is valid but nothing listens.
func (h *Host) Answer(link *Link, offer string, fault voicelab.Fault) (answer string, err error) {
	if err := checkOffer(offer); err != nil {
		return "", err
	}
	link.server, link.ended = h.server, make(chan struct{})
	link.unplugged.Store(fault == voicelab.NoICE)
	settings, socket, err := h.listen(&link.unplugged)
	if err != nil {
		return "", err
	}
	api := webrtc.NewAPI(webrtc.WithSettingEngine(settings), webrtc.WithInterceptorRegistry(new(interceptor.Registry)))
	link.connection, err = api.NewPeerConnection(webrtc.Configuration{})
	if err != nil {
		return "", errors.Join(err, socket.Close())
	}
	if answer, err = link.negotiate(offer); err != nil {
		return "", errors.Join(err, link.connection.Close(), socket.Close())
	}
	h.links.Go(func() {
		defer socket.Close()
		link.run()
	})
	return answer, nil
}

func checkOffer(offer string) error {
	if !strings.HasSuffix(offer, "\r\n") || strings.Count(offer, "\n") != strings.Count(offer, "\r\n") {
		return errors.New("every line of the offer must end in CRLF")
	}
	for _, needed := range []string{"m=audio ", "opus/48000/2", "a=sendrecv", "m=application ", "a=candidate:"} {
		if !strings.Contains(offer, needed) {
			return errors.New("the offer lacks " + needed)
		}
	}
	return nil
}

// listen opens the link's one socket. As an ICE-lite peer it only ever answers, like the real services.
func (h *Host) listen(unplugged *atomic.Bool) (s webrtc.SettingEngine, socket io.Closer, err error) {
	s.LoggerFactory = &logging.DefaultLoggerFactory{Writer: io.Discard, DefaultLogLevel: logging.LogLevelDisabled}
	s.SetLite(true)
	s.SetSCTPRTOMax(time.Second) // a busy client drops packets, and the usual back-off would outlast a test
	s.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	s.SetIncludeLoopbackCandidate(true)
	s.SetIPFilter(net.IP.IsLoopback)
	s.DisableActiveTCP(true)
	s.SetICETimeouts(voicelab.Patience, voicelab.Patience, 0)
	if h.OnlyTCP {
		listener, err := net.Listen("tcp4", "127.0.0.1:0")
		if err != nil {
			return s, nil, err
		}
		mux := webrtc.NewICETCPMux(s.LoggerFactory.NewLogger(""), listener, 64)
		s.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeTCP4})
		s.SetICETCPMux(mux)
		return s, mux, nil
	}
	conn, err := net.ListenPacket("udp4", "127.0.0.1:0")
	if err != nil {
		return s, nil, err
	}
	mux := webrtc.NewICEUDPMux(s.LoggerFactory.NewLogger(""), cable{conn, unplugged})
	s.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4})
	s.SetICEUDPMux(mux)
	return s, mux, nil
}

func (l *Link) negotiate(offer string) (string, error) {
	var err error
	l.track, err = webrtc.NewTrackLocalStaticRTP(webrtc.RTPCodecCapability{MimeType: webrtc.MimeTypeOpus}, "audio", "lab")
	if err != nil {
		return "", err
	}
	l.watch()
	// The client's limit is overlooked, so that Oversized can be played.
	offer = regexp.MustCompile(`max-message-size:\d+`).ReplaceAllString(offer, "max-message-size:1073741823")
	if err := l.connection.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offer}); err != nil {
		return "", err
	}
	if _, err := l.connection.AddTrack(l.track); err != nil {
		return "", err
	}
	answer, err := l.connection.CreateAnswer(nil)
	if err != nil {
		return "", err
	}
	gathered := webrtc.GatheringCompletePromise(l.connection)
	if err := l.connection.SetLocalDescription(answer); err != nil {
		return "", err
	}
	<-gathered
	return l.connection.LocalDescription().SDP, nil
}

// cable is a socket that can fall silent without closing.
type cable struct {
	net.PacketConn
	unplugged *atomic.Bool
}

func (c cable) ReadFrom(packet []byte) (int, net.Addr, error) {
	for {
		if n, from, err := c.PacketConn.ReadFrom(packet); err != nil || !c.unplugged.Load() {
			return n, from, err
		}
	}
}

func (c cable) WriteTo(packet []byte, to net.Addr) (int, error) {
	if c.unplugged.Load() {
		return len(packet), nil
	}
	return c.PacketConn.WriteTo(packet, to)
}
