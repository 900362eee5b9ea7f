package rtc

import (
	"context"
	"io"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/internal/transport"
)

const (
	channelLabel = "oai-events"
	// maxMessage is the limit that the offer states, as Chrome's does. receiveWindow is larger, because
	// a message beyond the limit can be refused only once all of it has come.
	maxMessage    = 256 << 10
	receiveWindow = 16 * maxMessage

	pingsPerStall = 6
	// checkInterval is how often pion tries a path that has not answered.
	checkInterval = 200 * time.Millisecond
)

var (
	opusCodec = webrtc.RTPCodecParameters{
		RTPCodecCapability: webrtc.RTPCodecCapability{MimeType: webrtc.MimeTypeOpus, ClockRate: clockRate, Channels: 2, SDPFmtpLine: "minptime=10;useinbandfec=1"},
		PayloadType:        111,
	}
	errNoPath    = notices.LiveNetwork.Errorf("the server answered, but no audio connection came up; a firewall or VPN may be blocking WebRTC")
	errBadAnswer = notices.LiveProtocolUnsupported.Errorf("the server's answer does not describe an Opus call with a data channel")
)

// Exchange posts an SDP offer and returns the answer.
type Exchange func(ctx context.Context, offer string) (answer string, err error)

// Dial returns once the data channel is open. endpoint is where exchange posts. The exchange and ICE
// each get the Connect deadline, and ctx bounds the dial only.
func Dial(ctx context.Context, endpoint *url.URL, exchange Exchange) (*Peer, error) {
	if err := refuseProxy(endpoint); err != nil {
		return nil, err
	}
	deadlines := transport.DeadlinesOf(ctx)
	p, err := newPeer(settings(deadlines, providers.IsLoopback(endpoint)), deadlines)
	if err != nil {
		return nil, notices.Internal.Wrap(err)
	}
	if err := p.connect(ctx, exchange); err != nil {
		p.Close()
		return nil, notices.Internal.Wrap(err)
	}
	return p, nil
}

// settings name no STUN or TURN server: the provider has a public address, and no third party learns of the call.
func settings(deadlines transport.Deadlines, local bool) webrtc.SettingEngine {
	// pion's log lines quote addresses and SDP.
	s := webrtc.SettingEngine{LoggerFactory: &logging.DefaultLoggerFactory{Writer: io.Discard, DefaultLogLevel: logging.LogLevelDisabled}}
	s.DetachDataChannels()
	s.SetSCTPMaxMessageSize(maxMessage)
	s.SetSCTPMaxReceiveBufferSize(receiveWindow)
	s.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	s.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6, webrtc.NetworkTypeTCP4, webrtc.NetworkTypeTCP6})
	s.SetIncludeLoopbackCandidate(local)
	s.SetIPFilter(func(ip net.IP) bool { return !ip.IsLinkLocalUnicast() })
	s.SetRemoteIPFilter(func(ip net.IP) bool { return !ip.IsLinkLocalUnicast() && (local || !ip.IsLoopback()) })
	s.SetICETimeouts(deadlines.Stall/2, deadlines.Stall/2, deadlines.Stall/pingsPerStall)
	s.SetICEMaxBindingRequests(uint16(deadlines.Connect / checkInterval))
	// Speech is waiting, so the first path that works is taken.
	s.SetSrflxAcceptanceMinWait(0)
	s.SetPrflxAcceptanceMinWait(0)
	return s
}

// newConnection leaves out pion's interceptors, which serve video and would run for every packet.
func newConnection(settings webrtc.SettingEngine) (*webrtc.PeerConnection, error) {
	media := new(webrtc.MediaEngine)
	if err := media.RegisterCodec(opusCodec, webrtc.RTPCodecTypeAudio); err != nil {
		return nil, err
	}
	api := webrtc.NewAPI(webrtc.WithSettingEngine(settings), webrtc.WithMediaEngine(media), webrtc.WithInterceptorRegistry(new(interceptor.Registry)))
	return api.NewPeerConnection(webrtc.Configuration{BundlePolicy: webrtc.BundlePolicyMaxBundle})
}

func (p *Peer) connect(ctx context.Context, exchange Exchange) error {
	if _, err := p.connection.AddTrack(p.sender.track); err != nil {
		return err
	}
	channel, err := p.connection.CreateDataChannel(channelLabel, nil)
	if err != nil {
		return err
	}
	opened := make(chan struct{})
	channel.OnOpen(func() { close(opened) })

	offer, err := p.offer(ctx)
	if err != nil {
		return err
	}
	answer, err := exchange(ctx, offer)
	if err != nil {
		return err
	}
	if err := p.accept(answer); err != nil {
		return err
	}
	select {
	case <-opened:
	case <-p.ended:
		return errNoPath
	case <-time.After(p.deadlines.Connect):
		return errNoPath
	case <-ctx.Done():
		return transport.GaveUp(ctx)
	}
	p.events, err = channel.Detach()
	if err != nil {
		return errNoPath
	}
	p.channel = channel
	return nil
}

// offer holds every candidate, since there is no way to send one later.
func (p *Peer) offer(ctx context.Context) (string, error) {
	offer, err := p.connection.CreateOffer(nil)
	if err != nil {
		return "", err
	}
	gathered := webrtc.GatheringCompletePromise(p.connection)
	if err := p.connection.SetLocalDescription(offer); err != nil {
		return "", err
	}
	select {
	case <-gathered:
		return p.connection.LocalDescription().SDP, nil
	case <-ctx.Done():
		return "", transport.GaveUp(ctx)
	}
}

// accept drops pion's errors, which quote the SDP.
func (p *Peer) accept(answer string) error {
	description := webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: strings.TrimSpace(answer) + "\r\n"}
	if !describesCall(description) || p.connection.SetRemoteDescription(description) != nil {
		return errBadAnswer
	}
	return nil
}

// describesCall catches an answer that declines the audio or the channel, which pion would wait on.
func describesCall(answer webrtc.SessionDescription) bool {
	session, err := answer.Unmarshal()
	if err != nil {
		return false
	}
	accepted := map[string]bool{}
	for _, media := range session.MediaDescriptions {
		_, bundled := media.Attribute("bundle-only")
		accepted[media.MediaName.Media] = media.MediaName.Port.Value != 0 || bundled
	}
	return accepted["audio"] && accepted["application"] && strings.Contains(strings.ToLower(answer.SDP), " opus/48000")
}
