// Package panel serves the settings page on loopback, from the moment it is asked for until its last page closes.
//
// A page gets in with a ticket: a secret in its address that works once, because addresses end up in process lists
// and in the browser's history. In return it gets the token of this launch, with which it can reload.
package panel

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	// ticketLife allows for a browser's slowest start, or for copying the address by hand.
	ticketLife = 2 * time.Minute
	// reloadGrace is how long the server waits for a page to come back.
	reloadGrace = 10 * time.Second
	ioWait      = 10 * time.Second
)

// Screen is where a page begins: a name from assets/panel/main.js, or else Home.
type Screen string

// The page itself chooses at Home: the guide, until that has been finished.
const (
	Home   Screen = ""
	Editor Screen = "draft"
)

// Panel does nothing until Address is called.
type Panel struct {
	core    protocol.Core
	host    Host
	stopped func()

	mu      sync.Mutex
	current *launch // nil while nothing is served
}

// launch is one run of the server.
type launch struct {
	*Panel
	address, token string
	server         *http.Server
	disconnect     context.CancelFunc

	// Under the Panel's lock.
	tickets    map[string]func() // each with what to do when it is used
	references int               // open pages and unused tickets; the server stops at zero
}

// New returns a Panel that must be closed. stopped is called, on a goroutine of its own, each time that the server has stopped.
func New(core protocol.Core, host Host, stopped func()) *Panel {
	return &Panel{core: core, host: host, stopped: stopped}
}

// Address starts the server if need be, and returns an address that opens a screen once.
// used is closed when a page has used it, or when it has expired.
func (p *Panel) Address(screen Screen) (address string, used <-chan struct{}, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current == nil {
		p.current, err = p.start()
		if err != nil {
			return "", nil, notices.PanelNotStarted.Wrap(err)
		}
	}
	l, ticket, done := p.current, rand.Text(), make(chan struct{})
	l.references++
	l.tickets[ticket] = func() { close(done) }
	time.AfterFunc(ticketLife, func() {
		if l.redeem(ticket) {
			l.release()
		}
	})
	// A fragment is never part of a request, so it reaches no proxy's log.
	fragment := url.Values{"ticket": {ticket}}
	if screen != Home {
		fragment.Set("screen", string(screen))
	}
	return "http://" + l.address + "/#" + fragment.Encode(), done, nil
}

// Close stops the server and disconnects its pages.
func (p *Panel) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopLocked()
}

func (p *Panel) start() (*launch, error) {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	ctx, disconnect := context.WithCancel(context.Background())
	l := &launch{Panel: p, address: listener.Addr().String(), token: rand.Text(), disconnect: disconnect, tickets: map[string]func(){}}
	l.server = &http.Server{
		Handler: l.routes(), ReadTimeout: ioWait, WriteTimeout: ioWait,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	go func() { _ = l.server.Serve(ownersOnly(listener)) }() // it ends by being closed
	return l, nil
}

func (p *Panel) stopLocked() {
	if l := p.current; l != nil {
		l.disconnect()
		_ = l.server.Close()
		p.current = nil
		go p.stopped()
	}
}

// redeem uses up a ticket. If it was valid, the caller must call release.
func (l *launch) redeem(ticket string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	used, valid := l.tickets[ticket]
	if valid {
		delete(l.tickets, ticket)
		used()
	}
	return valid
}

// readmit lets in a page that knows the token, and counts it as a reference.
func (l *launch) readmit(token string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.current != l || subtle.ConstantTimeCompare([]byte(token), []byte(l.token)) != 1 {
		return false
	}
	l.references++
	return true
}

func (l *launch) release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.references--
	if l.references == 0 && l.current == l {
		l.stopLocked()
	}
}
