package transport

import (
	"cmp"
	"context"
	"net"
	"strings"

	"github.com/gorilla/websocket"
)

// Dial opens a WebSocket within the Connect deadline. ctx bounds the dial only. Redirects are not followed.
func Dial(ctx context.Context, target Target) (*Socket, error) {
	u, header, err := target.prepare()
	if err != nil {
		return nil, err
	}
	deadlines := DeadlinesOf(ctx)
	ctx, cancel := context.WithTimeout(ctx, deadlines.Connect)
	defer cancel()

	// gorilla does not notice a cancellation while it waits for the upgrade.
	detach := func() bool { return true }
	dialer := websocket.Dialer{
		WriteBufferSize: 16 << 10,
		NetDialContext: func(_ context.Context, _, address string) (net.Conn, error) {
			conn, err := connect(ctx, u, address)
			if err == nil {
				detach = context.AfterFunc(ctx, func() { conn.Close() })
			}
			return conn, err
		},
	}
	conn, response, err := dialer.DialContext(context.WithoutCancel(ctx), strings.Replace(u.String(), "http", "ws", 1), header)
	if response != nil {
		defer response.Body.Close()
	}
	switch cancelled := !detach(); {
	case cancelled:
		return nil, GaveUp(ctx)
	case err != nil && response != nil:
		return nil, refused(response, target.Log)
	case err != nil:
		return nil, unreachable(ctx, err, target.Log)
	}
	conn.SetReadLimit(cmp.Or(target.MaxMessage, MaxMessage))
	return newSocket(conn, response.Header, deadlines, target.Log), nil
}

// Handshake runs exchange, which sends and reads until the provider is ready. It is cut short by ctx
// or the Handshake deadline. After an error the socket is closed.
func (s *Socket) Handshake(ctx context.Context, exchange func() error) error {
	ctx, cancel := context.WithTimeout(ctx, s.deadlines.Handshake)
	defer cancel()
	detach := context.AfterFunc(ctx, func() { _ = s.abort(GaveUp(ctx)) })
	err := exchange()
	if !detach() {
		err = GaveUp(ctx)
	}
	if err != nil {
		s.Close()
	}
	return err
}
