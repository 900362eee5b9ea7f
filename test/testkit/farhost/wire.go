//go:build linux

package farhost

import (
	"net"
	"sync"
	"testing"
	"time"

	"earshot/test/testkit/must"
)

// Direction is the way that bytes travel.
type Direction string

// Up leads to the far host.
const (
	Up   Direction = "up"
	Down Direction = "down"
)

// Wire is a TCP relay between ssh and sshd that can fail as a network does.
type Wire struct {
	listener net.Listener

	mu        sync.Mutex
	open      map[*connection]bool
	unplugged bool
	delay     time.Duration
}

// connection is guarded by its Wire's lock.
type connection struct {
	near, far net.Conn
	silent    bool
	// left is how many more bytes pass before a cut, in a direction that has one coming.
	left map[Direction]int
}

func newWire(t testing.TB, sshd string) *Wire {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must.Equal(t, err, nil)
	w := &Wire{listener: listener, open: map[*connection]bool{}}
	t.Cleanup(func() {
		_ = listener.Close()
		w.Cut()
	})
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			w.connect(near, sshd)
		}
	}()
	return w
}

func (w *Wire) port() int { return w.listener.Addr().(*net.TCPAddr).Port }

func (w *Wire) connect(near net.Conn, sshd string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.unplugged {
		_ = near.Close()
		return
	}
	far, err := net.Dial("tcp", sshd)
	if err != nil {
		_ = near.Close()
		return
	}
	c := &connection{near: near, far: far, left: map[Direction]int{}}
	w.open[c] = true
	go w.carry(c, Up, near, far)
	go w.carry(c, Down, far, near)
}

// parcel is one read on its way. The last ends the connection.
type parcel struct {
	data []byte
	due  time.Time
	last bool
}

func (w *Wire) carry(c *connection, way Direction, from, to net.Conn) {
	parcels := make(chan parcel, 1024)
	defer close(parcels)
	go func() {
		for p := range parcels {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data) // the other direction's reader sees a failure too
			if p.last {
				_, _ = from.Close(), to.Close()
			}
		}
	}()
	for buffer := make([]byte, 32<<10); ; {
		size, err := from.Read(buffer)
		p := w.pack(c, way, buffer[:size], err != nil)
		parcels <- p
		if p.last || err != nil {
			return
		}
	}
}

func (w *Wire) pack(c *connection, way Direction, data []byte, ended bool) parcel {
	w.mu.Lock()
	defer w.mu.Unlock()
	if c.silent {
		return parcel{}
	}
	if left, counted := c.left[way]; counted {
		ended = ended || len(data) > left
		data = data[:min(left, len(data))]
		c.left[way] -= len(data)
	}
	if ended {
		delete(w.open, c)
	}
	return parcel{append([]byte(nil), data...), time.Now().Add(w.delay), ended}
}

func (w *Wire) each(change func(*connection)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for c := range w.open {
		change(c)
	}
}

// Cut closes the connections that are open. New ones work.
func (w *Wire) Cut() {
	w.each(func(c *connection) {
		_, _ = c.near.Close(), c.far.Close()
		delete(w.open, c)
	})
}

// CutAfter lets that many more bytes pass one way on each open connection, and closes it at the next.
func (w *Wire) CutAfter(way Direction, bytes int) {
	w.each(func(c *connection) { c.left[way] = bytes })
}

// Silence has the open connections lose everything from now on, even their closing. New ones work.
func (w *Wire) Silence() { w.each(func(c *connection) { c.silent = true }) }

// Unplug turns new connections away until Plug.
func (w *Wire) Unplug() { w.setUnplugged(true) }

// Plug undoes Unplug.
func (w *Wire) Plug() { w.setUnplugged(false) }

func (w *Wire) setUnplugged(unplugged bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.unplugged = unplugged
}

// Delay holds every byte back for that long, each way.
func (w *Wire) Delay(oneWay time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.delay = oneWay
}
