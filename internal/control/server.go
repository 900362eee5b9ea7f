package control

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net"
	"sync"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	maxClients = 128
	// maxStreams is counted apart, so that no number of agents can lock the command line out.
	maxStreams       = 256
	stallWait        = time.Minute // for a client that has stopped reading
	lastResponseWait = time.Second // for a last response once the server is stopping
	closeWait        = 5 * time.Second
	acceptPause      = 100 * time.Millisecond // after running out of descriptors
)

// Server holds the single-instance lock and the control socket.
type Server struct {
	listener net.Listener
	lock     io.Closer
	// stopping ends when Close begins, and released when another instance could start.
	stopping, released context.Context
	stop, release      context.CancelFunc
	serving            chan struct{} // full while Serve runs
	closeOnce          sync.Once
}

// Listen takes the single-instance lock, or fails with notices.AlreadyRunning. Clients wait until Serve is called.
func Listen() (*Server, error) {
	listener, lock, err := listen()
	if err != nil {
		return nil, err
	}
	s := &Server{listener: listener, lock: lock, serving: make(chan struct{}, 1)}
	s.stopping, s.stop = context.WithCancel(context.Background())
	s.released, s.release = context.WithCancel(context.Background())
	return s, nil
}

// Serve answers clients until ctx ends or Close is called, and returns nil once the last response is out.
// A stream's function has the connection until it returns; the connection is closed then, or when ctx ends.
func (s *Server) Serve(ctx context.Context, core protocol.Core, streams map[string]func(context.Context, io.ReadWriteCloser)) error {
	select {
	case s.serving <- struct{}{}:
		defer func() { <-s.serving }()
	case <-s.stopping.Done():
		return nil
	}
	var clients sync.WaitGroup
	defer clients.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = s.listener.Close() })

	slots, streamSlots := make(chan struct{}, maxClients), make(chan struct{}, maxStreams)
	for {
		conn, err := s.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return nil
		}
		if err != nil {
			slog.Warn("control socket cannot accept", "error", err)
			time.Sleep(acceptPause)
			continue
		}
		if err := checkPeer(conn); err != nil {
			slog.Warn("control socket refused a client", "error", err)
			_ = conn.Close()
			continue
		}
		c := &client{link: newLink(conn), ctx: ctx, core: core, streams: streams, slots: slots, streamSlots: streamSlots}
		select {
		case slots <- struct{}{}:
			clients.Go(func() {
				defer func() { <-c.slots }()
				if c.serve() {
					// `earshot quit` waits for this, so that a launch right after it succeeds.
					context.AfterFunc(s.released, func() { _ = conn.Close() })
					return
				}
				_ = conn.Close()
			})
		default:
			_ = c.respond(protocol.Reply{}, notices.ControlBusy.Errorf("at most %d", maxClients))
			_ = conn.Close()
		}
	}
}

// Close stops serving, removes the socket and releases the lock. Closing twice is harmless.
func (s *Server) Close() error {
	var err error
	s.closeOnce.Do(func() {
		s.stop()
		_ = s.listener.Close() // before the lock goes, so that it cannot remove a successor's socket
		select {
		case s.serving <- struct{}{}:
		case <-time.After(closeWait):
			slog.Warn("a control request was still running at exit")
		}
		err = s.lock.Close()
		s.release()
	})
	return err
}

// client is the server's side of one connection.
type client struct {
	*link
	ctx     context.Context
	core    protocol.Core
	streams map[string]func(context.Context, io.ReadWriteCloser)
	// These semaphores count connections. A client holds a slot, and swaps it for a stream slot if it opens a stream.
	slots, streamSlots chan struct{}
}

// serve handles the connection's request, and reports whether it was an accepted quit.
func (c *client) serve() (quitting bool) {
	_ = c.SetReadDeadline(time.Now().Add(ioWait))
	defer context.AfterFunc(c.ctx, func() {
		_ = c.SetReadDeadline(time.Now())
		_ = c.SetWriteDeadline(time.Now().Add(lastResponseWait))
	})()
	req, err := c.readRequest()
	switch {
	case err != nil:
		_ = c.respond(protocol.Reply{}, err)
	case req.Watch:
		c.watch()
	case req.Stream != "":
		c.stream(req.Stream)
	default:
		return c.command(req.Command) && req.Op == protocol.OpQuit
	}
	return false
}

func (c *client) readRequest() (request, error) {
	line, err := c.readLine(maxRequest)
	switch {
	case c.ctx.Err() != nil:
		return request{}, notices.NotRunning.Err()
	case errors.Is(err, errLineTooLong):
		return request{}, notices.InputInvalid.Errorf("a request is at most %d bytes", maxRequest)
	case err != nil && !errors.Is(err, io.EOF):
		return request{}, notices.RequestInvalid.Errorf("no whole line within %s", ioWait)
	}
	return parseRequest(line)
}

func (c *client) command(cmd protocol.Command) (succeeded bool) {
	parent := c.ctx
	if cmd.Op == protocol.OpQuit {
		parent = context.WithoutCancel(parent) // quitting ends c.ctx, and must not look like a failure
	}
	ctx, cancel := context.WithTimeout(parent, commandWait)
	defer cancel()
	reply, err := c.core.Do(ctx, cmd)
	if notices.CodeOf(err) == notices.Internal && ctx.Err() != nil {
		err = notices.ControlLost.Err()
	} else if err != nil && notices.AsError(err).Cause != nil {
		slog.Warn("command failed", "op", cmd.Op, "code", notices.CodeOf(err), "cause", notices.AsError(err).Cause)
	}
	return c.respond(reply, err) == nil && err == nil
}

func (c *client) watch() {
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	_ = c.SetReadDeadline(time.Time{})
	go func() { // ends when either side closes
		_, _ = io.Copy(io.Discard, c.reader)
		cancel()
	}()
	var last []byte
	for snapshot := range c.core.Watch(ctx) {
		line, err := json.Marshal(response{Reply: protocol.Reply{Snapshot: &snapshot}})
		if err == nil && !bytes.Equal(line, last) {
			last, err = line, c.writeLine(line)
		}
		if err != nil {
			return
		}
	}
	_ = c.respond(protocol.Reply{}, notices.NotRunning.Err())
}

func (c *client) stream(name string) {
	handle, known := c.streams[name]
	if !known {
		_ = c.respond(protocol.Reply{}, notices.RequestInvalid.Errorf("no such stream"))
		return
	}
	select {
	case c.streamSlots <- struct{}{}:
		<-c.slots
		c.slots = c.streamSlots
	default:
		_ = c.respond(protocol.Reply{}, notices.ControlBusy.Errorf("at most %d", maxStreams))
		return
	}
	if c.respond(protocol.Reply{}, nil) != nil || c.SetDeadline(time.Time{}) != nil {
		return
	}
	defer context.AfterFunc(c.ctx, func() { _ = c.Close() })()
	handle(c.ctx, c.link)
}

func (c *client) respond(reply protocol.Reply, failure error) error {
	if failure != nil {
		reply = protocol.Reply{}
	}
	line, err := json.Marshal(response{reply, notices.AsError(failure)})
	if err != nil {
		return err
	}
	return c.writeLine(line)
}

func (c *client) writeLine(line []byte) error {
	_ = c.SetWriteDeadline(time.Now().Add(stallWait))
	if c.ctx.Err() != nil {
		_ = c.SetWriteDeadline(time.Now().Add(lastResponseWait))
	}
	_, err := c.Write(append(line, '\n'))
	return err
}
