// Package rtc is the WebRTC transport of OpenAI's voice services: JSON events on a data channel, and
// Opus both ways. A Peer stands where a transport.Socket does, and its errors follow the same rules.
//
//	peer, err := rtc.Dial(ctx, endpoint, postOffer)
//	err = peer.Handshake(ctx, func() error { /* Read until the provider is ready */ })
//	peer.Listen(onSpeech)
//	go pacer.Run(stream.Done(), pace.Sink{Frame: peer.SendFrame})
//
// Events and audio travel apart, so neither is in order with the other.
package rtc
