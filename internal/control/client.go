package control

import (
	"context"
	"encoding/json"
	"io"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// Do runs one command in the tray. notices.NotRunning means that it was not run; notices.ControlLost, that it may have been.
// A quit returns once the tray has released its single-instance lock.
func Do(ctx context.Context, cmd protocol.Command) (protocol.Reply, error) {
	wait := commandWait + ioWait
	if cmd.Op == protocol.OpStatus || cmd.Op == protocol.OpShow || cmd.Op == protocol.OpQuit {
		wait = ioWait
	}
	l, reply, err := open(ctx, request{Command: cmd}, wait)
	if err != nil {
		return protocol.Reply{}, err
	}
	defer l.Close()
	if cmd.Op == protocol.OpQuit {
		defer l.closeWhenDone(ctx)()
		_ = l.SetDeadline(time.Now().Add(ioWait))
		_, _ = l.reader.ReadByte()
	}
	return reply, nil
}

// Watch calls each with the current snapshot and every change. It returns each's error,
// ctx's error, or notices.NotRunning when the tray quits.
func Watch(ctx context.Context, each func(protocol.Snapshot) error) error {
	l, reply, err := open(ctx, request{Watch: true}, ioWait)
	if err != nil {
		return err
	}
	defer l.Close()
	defer l.closeWhenDone(ctx)()
	for ; err == nil; reply, err = l.readResponse(ctx) {
		if reply.Snapshot == nil {
			return notices.ControlLost.Errorf("a response without a snapshot")
		}
		if err := each(*reply.Snapshot); err != nil {
			return err
		}
	}
	return err
}

// OpenStream returns a raw connection to the tray's stream of that name. ctx bounds the opening only.
func OpenStream(ctx context.Context, name string) (io.ReadWriteCloser, error) {
	l, _, err := open(ctx, request{Stream: name}, ioWait)
	if err != nil {
		return nil, err
	}
	return l, nil
}

// open sends a request and reads its first response. The link is left without a deadline.
func open(ctx context.Context, req request, wait time.Duration) (*link, protocol.Reply, error) {
	line, err := json.Marshal(req)
	if err != nil {
		return nil, protocol.Reply{}, notices.Internal.Wrap(err)
	}
	if len(line) >= maxRequest {
		return nil, protocol.Reply{}, notices.InputInvalid.Errorf("a request is at most %d bytes", maxRequest)
	}
	conn, err := dial(ctx)
	if err != nil {
		return nil, protocol.Reply{}, err
	}
	l := newLink(conn)
	defer l.closeWhenDone(ctx)()
	_ = l.SetDeadline(time.Now().Add(wait))
	_, _ = l.Write(append(line, '\n')) // if this fails, the read gives the server's reason or fails too
	reply, err := l.readResponse(ctx)
	if err != nil {
		_ = l.Close()
		return nil, protocol.Reply{}, err
	}
	_ = l.SetDeadline(time.Time{})
	return l, reply, nil
}

func (l *link) closeWhenDone(ctx context.Context) (stop func() bool) {
	return context.AfterFunc(ctx, func() { _ = l.Close() })
}

func (l *link) readResponse(ctx context.Context) (protocol.Reply, error) {
	var got response
	line, err := l.readLine(maxResponse)
	if err == nil {
		err = json.Unmarshal(line, &got)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return protocol.Reply{}, notices.ControlLost.Wrap(ctx.Err())
	case err != nil:
		return protocol.Reply{}, notices.ControlLost.Wrap(err)
	case got.Error != nil:
		return protocol.Reply{}, got.Error
	}
	return got.Reply, nil
}
