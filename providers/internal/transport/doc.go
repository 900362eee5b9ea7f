// Package transport is what all network adapters share: dialling, limits, the event stream and the redacted log.
// Every error that it returns is a *notices.Error with none of the provider's words in its Detail.
//
// A WebSocket adapter's Dial goes like this:
//
//	log := transport.NewLog("name", key)
//	socket, err := transport.Dial(ctx, transport.Target{URL: endpoint, Header: header, Log: log})
//	err = socket.Handshake(ctx, func() error { /* Send and Read until the provider is ready */ })
//	go session.Receive(s, socket.Read, handle)
//
// Socket.Send and Stream.Emit never block, so both may be called within a step of the session.
// An SDP exchange uses Post in place of Dial.
//
// Take every timeout from DeadlinesOf(ctx) in Dial, so that a test can shorten them with WithDeadlines.
package transport
