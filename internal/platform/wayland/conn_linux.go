package wayland

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// sendTimeout bounds a wait for a compositor that has stopped reading.
const sendTimeout = 10 * time.Second

const (
	readSize = 4096
	maxFiles = 28 // that libwayland sends at once
)

// The two objects that every connection has, and their requests and events.
const (
	display  Object = 1
	registry Object = 2

	displaySync, displayGetRegistry = 0, 1
	displayError, displayDeleteID   = 0, 1
	registryBind                    = 0
	registryGlobal, registryRemove  = 0, 1
)

// Global is something that the compositor offers.
type Global struct {
	Name      uint32
	Interface string
	Version   uint32
}

// Conn is a connection to the compositor. One goroutine calls Dispatch and RoundTrip, which run handlers
// with the lock held. While it does, any other must hold the lock for everything but Close.
type Conn struct {
	sync.Mutex
	// Globals are in the order in which they appeared.
	Globals []Global
	// GlobalChanged, if set, hears of those that come and go.
	GlobalChanged func(g Global, present bool)

	socket   *net.UnixConn
	handlers map[Object]func(*Event)
	last     Object
	free     []Object
	unread   []byte
	files    []int
	failure  error
}

// Dial connects to the session's compositor and reads what it offers.
func Dial(ctx context.Context) (*Conn, error) {
	path := cmp.Or(os.Getenv("WAYLAND_DISPLAY"), "wayland-0")
	if !filepath.IsAbs(path) {
		path = filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), path)
	}
	socket, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: path, Net: "unix"})
	if err != nil {
		return nil, err
	}
	c := &Conn{socket: socket, last: display}
	c.handlers = map[Object]func(*Event){display: c.onDisplay}
	c.Send(display, displayGetRegistry, c.New(c.onRegistry))
	if err := c.RoundTrip(ctx); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close makes Dispatch fail. The compositor then destroys every object.
func (c *Conn) Close() { _ = c.socket.Close() }

// New makes an id for the next request to create an object under. handle may be nil.
func (c *Conn) New(handle func(*Event)) (id Object) {
	if spare := len(c.free) - 1; spare >= 0 {
		id, c.free = c.free[spare], c.free[:spare]
	} else {
		c.last++
		id = c.last
	}
	c.handlers[id] = handle
	return id
}

// Adopt handles the events of an object that the compositor has created.
func (c *Conn) Adopt(id Object, handle func(*Event)) { c.handlers[id] = handle }

// Find returns the first global that has one of the interfaces.
func (c *Conn) Find(interfaces ...string) (Global, bool) {
	for _, g := range c.Globals {
		if slices.Contains(interfaces, g.Interface) {
			return g, true
		}
	}
	return Global{}, false
}

// Bind takes a global into use, at no later a version than the caller knows.
func (c *Conn) Bind(g Global, version uint32, handle func(*Event)) Object {
	id := c.New(handle)
	c.Send(registry, registryBind, g.Name, g.Interface, min(version, g.Version), id)
	return id
}

// Send makes a request. Arguments are Object, int, uint32, string or *os.File. A failure is reported by Dispatch.
func (c *Conn) Send(to Object, opcode uint16, args ...any) {
	message, files := encode(to, opcode, args)
	var rights []byte
	if files != nil {
		rights = unix.UnixRights(files...)
	}
	_ = c.socket.SetWriteDeadline(time.Now().Add(sendTimeout))
	if _, _, err := c.socket.WriteMsgUnix(message, rights, nil); err != nil {
		c.Fail(err)
	}
}

// Destroy sends an object's last request, and drops the events that are still on their way to it.
func (c *Conn) Destroy(id Object, opcode uint16) {
	delete(c.handlers, id)
	c.Send(id, opcode)
}

// Fail ends the connection with an error for Dispatch to return.
func (c *Conn) Fail(err error) {
	c.failure = cmp.Or(c.failure, err)
	c.Close()
}

// Then calls done, among the events, once the compositor has dealt with every request so far.
func (c *Conn) Then(done func()) {
	c.Send(display, displaySync, c.New(func(*Event) { done() }))
}

// RoundTrip dispatches until the compositor has dealt with every request so far.
func (c *Conn) RoundTrip(ctx context.Context) error {
	defer context.AfterFunc(ctx, c.Close)()
	done := false
	for c.Then(func() { done = true }); !done; {
		if err := c.Dispatch(); err != nil {
			return err
		}
	}
	return nil
}

// Dispatch waits for events and handles those that have come.
func (c *Conn) Dispatch() error {
	c.unread = slices.Grow(c.unread, readSize)
	control := make([]byte, unix.CmsgSpace(maxFiles*wordSize))
	size, controlSize, _, _, err := c.socket.ReadMsgUnix(c.unread[len(c.unread):cap(c.unread)], control)
	c.Lock()
	defer c.Unlock()
	if err != nil {
		return cmp.Or(c.failure, err)
	}
	messages, _ := unix.ParseSocketControlMessage(control[:controlSize])
	for _, message := range messages {
		files, _ := unix.ParseUnixRights(&message)
		c.files = append(c.files, files...)
	}
	rest := c.unread[:len(c.unread)+size]
	for len(rest) >= headerSize && c.failure == nil {
		from, header := Object(order.Uint32(rest)), order.Uint32(rest[wordSize:])
		length := int(header >> 16)
		if length < headerSize {
			return errors.New("the compositor sent a malformed message")
		}
		if length > len(rest) {
			break
		}
		if handle := c.handlers[from]; handle != nil {
			handle(&Event{Opcode: uint16(header), body: rest[headerSize:length], conn: c})
		}
		rest = rest[length:]
	}
	c.unread = append(c.unread[:0], rest...)
	return c.failure
}

func (c *Conn) onDisplay(e *Event) {
	switch id := Object(e.Uint()); e.Opcode {
	case displayError:
		c.Fail(fmt.Errorf("the compositor refused a request to object %d with code %d: %s", id, e.Uint(), e.Text()))
	case displayDeleteID:
		delete(c.handlers, id)
		c.free = append(c.free, id)
	}
}

func (c *Conn) onRegistry(e *Event) {
	g := Global{Name: e.Uint(), Interface: e.Text(), Version: e.Uint()}
	switch i := slices.IndexFunc(c.Globals, func(known Global) bool { return known.Name == g.Name }); {
	case e.Opcode == registryGlobal:
		c.Globals = append(c.Globals, g)
	case e.Opcode == registryRemove && i >= 0:
		g = c.Globals[i]
		c.Globals = slices.Delete(c.Globals, i, i+1)
	default:
		return
	}
	if c.GlobalChanged != nil {
		c.GlobalChanged(g, e.Opcode == registryGlobal)
	}
}
