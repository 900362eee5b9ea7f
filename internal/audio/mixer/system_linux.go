package mixer

import (
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jfreymuth/pulse/proto"
)

const (
	nameProperty = "application.name"
	ownName      = "Earshot"
	hardwareSink = 0x4 // PA_SINK_HARDWARE
	// settleTime lets PipeWire's session manager, which is another process, apply or remember a switch.
	settleTime = 150 * time.Millisecond
)

// ownerProperties name a stream's owner. PulseAudio and PipeWire remember its switch under the first that it has.
var ownerProperties = []string{"media.role", "application.id", nameProperty}

// pulse is a connection to PulseAudio, or to PipeWire's service for it.
type pulse struct {
	conn   net.Conn
	client *proto.Client
}

func (p *pulse) close() { _ = p.conn.Close() }

func (p *pulse) inputMuted(deviceID string) (bool, error) {
	var source proto.GetSourceInfoReply
	if err := p.client.Request(&proto.GetSourceInfo{SourceIndex: proto.Undefined, SourceName: deviceID}, &source); err != nil {
		return false, err
	}
	return source.Mute || !slices.ContainsFunc(source.ChannelVolumes, func(volume uint32) bool { return volume > 0 }), nil
}

// speakers leaves out the virtual sinks, except the default one: they feed recorders and virtual microphones.
func (p *pulse) speakers() (indexes []uint32, err error) {
	var server proto.GetServerInfoReply
	var sinks proto.GetSinkInfoListReply
	if err := p.client.Request(&proto.GetServerInfo{}, &server); err != nil {
		return nil, err
	}
	if err := p.client.Request(&proto.GetSinkInfoList{}, &sinks); err != nil {
		return nil, err
	}
	for _, sink := range sinks {
		if sink.Flags&hardwareSink != 0 || sink.SinkName == server.DefaultSinkName {
			indexes = append(indexes, sink.SinkIndex)
		}
	}
	return indexes, nil
}

func (p *pulse) channels() (channels []channel, err error) {
	speakers, err := p.speakers()
	if err != nil {
		return nil, err
	}
	var streams proto.GetSinkInputInfoListReply
	if err := p.client.Request(&proto.GetSinkInputInfoList{}, &streams); err != nil {
		return nil, err
	}
	for _, stream := range streams {
		// The server's own streams, such as an equaliser's, carry Earshot's sounds too.
		isFilter := stream.ClientIndex == proto.Undefined || stream.Properties["node.link-group"] != nil
		owner := ownerOf(stream.Properties)
		if isFilter || owner == "" || stream.Properties[nameProperty].String() == ownName {
			continue
		}
		channels = append(channels, channel{
			id: strconv.FormatUint(uint64(stream.SinkInputIndex), 10), owner: owner,
			muted: stream.Muted, audible: !stream.Corked && slices.Contains(speakers, stream.SinkIndex),
		})
	}
	return channels, nil
}

func ownerOf(properties proto.PropList) string {
	for _, name := range ownerProperties {
		if value, has := properties[name]; has {
			return name + "=" + value.String()
		}
	}
	return ""
}

func (p *pulse) setMuted(id string, muted bool) error {
	index, err := strconv.ParseUint(id, 10, 32)
	if err != nil {
		return err
	}
	return p.client.Request(&proto.SetSinkInputMute{SinkInputIndex: uint32(index), Mute: muted}, nil)
}

// unmuteAbsent opens a paused stream in the owner's name, and unmutes that.
func (p *pulse) unmuteAbsent(owner string) error {
	name, value, _ := strings.Cut(owner, "=")
	if !slices.Contains(ownerProperties, name) {
		return nil // the record is damaged, and nothing is remembered under that name
	}
	var stream proto.CreatePlaybackStreamReply
	err := p.client.Request(&proto.CreatePlaybackStream{
		SampleSpec: proto.SampleSpec{Format: proto.FormatInt16LE, Channels: 1, Rate: 48000},
		ChannelMap: proto.ChannelMap{proto.ChannelMono}, ChannelVolumes: proto.ChannelVolumes{uint32(proto.VolumeNorm)},
		SinkIndex: proto.Undefined, Corked: true,
		BufferMaxLength: proto.Undefined, BufferTargetLength: proto.Undefined,
		BufferPrebufferLength: proto.Undefined, BufferMinimumRequest: proto.Undefined,
		Properties: proto.PropList{"media.name": proto.PropListString(ownName), name: proto.PropListString(value)},
	}, &stream)
	if err != nil {
		return err
	}
	time.Sleep(settleTime)
	if err := p.client.Request(&proto.SetSinkInputMute{SinkInputIndex: stream.SinkInputIndex}, nil); err != nil {
		return err
	}
	time.Sleep(settleTime)
	return p.client.Request(&proto.DeletePlaybackStream{StreamIndex: stream.StreamIndex}, nil)
}
