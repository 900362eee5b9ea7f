package link

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"time"

	"earshot/agents"
	"earshot/agents/internal/apisession"
	"earshot/internal/bounded"
	"earshot/internal/notices"
)

const (
	maxUnsent = 8 // requests that a stalled program has not read
	// maxPending bounds the requests that wait for a reply. The oldest is dropped, as its reply may never come.
	maxPending = 128
	maxName    = 40 // characters
)

// Tray is the tray's end of every link. Its functions must not block.
type Tray struct {
	Attach    func(agents.Session)
	Notify    func(error)
	Terminals *Terminals
	Mods      *Mods
}

// peer is one connected program. The goroutine in Serve owns it, and others reach it through its channels.
type peer struct {
	Tray
	process int
	gone    <-chan struct{}
	hangUp  func()

	sessionRequests chan apisession.Request
	calls           chan call
	unsent          chan Request

	sessions map[string]*session // by the program's id
	pending  map[int]func(Report)
	serial   int
}

// call is a request that has not left yet.
type call struct {
	Request
	deadline time.Time
	late     func() bool // true from the deadline on, or once the caller has stopped waiting
	settle   func(Report)
}

// Serve follows one program. It returns when the stream or ctx ends, with the stream and all its sessions closed.
func (t Tray) Serve(ctx context.Context, stream io.ReadWriteCloser) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	defer stream.Close()
	context.AfterFunc(ctx, func() { _ = stream.Close() })
	lines := bufio.NewReader(stream)
	line, err := NextMessage(lines)
	if err != nil {
		return
	}
	var greeting Greeting
	if json.Unmarshal(line, &greeting) != nil || greeting.Version != Version {
		t.TurnAway(greeting.Program, lines)
		return
	}

	p := &peer{
		Tray: t, process: greeting.Process, gone: ctx.Done(), hangUp: hangUp,
		sessionRequests: make(chan apisession.Request), calls: make(chan call), unsent: make(chan Request, maxUnsent),
		sessions: map[string]*session{}, pending: map[int]func(Report){},
	}
	defer p.close()
	reports := make(chan Report)
	go p.read(lines, reports)
	go p.write(stream)
	for {
		select {
		case <-ctx.Done():
			return
		case report := <-reports:
			p.apply(report)
		case request := <-p.sessionRequests:
			p.forward(request)
		case c := <-p.calls:
			p.start(c)
		}
	}
}

// TurnAway tells the user to restart a program of another version, and returns when its stream ends.
// It sends nothing and does not hang up, or the program would dial again and again.
func (t Tray) TurnAway(program string, stream io.Reader) {
	t.Notify(notices.LinkOutdated.Errorf("%s", bounded.Opening(program, maxName)))
	_, _ = io.Copy(io.Discard, stream)
}

func (p *peer) read(lines *bufio.Reader, reports chan<- Report) {
	defer p.hangUp()
	for {
		line, err := NextMessage(lines)
		if err != nil {
			return
		}
		var report Report
		if json.Unmarshal(line, &report) != nil { // the fields that did fit say what it was about
			report.Unrecognised, report.Error = true, &notices.Error{Code: notices.SendUnknown}
		}
		select {
		case reports <- report:
		case <-p.gone:
			return
		}
	}
}

func (p *peer) write(stream io.Writer) {
	defer p.hangUp()
	for lines := json.NewEncoder(stream); ; {
		select {
		case <-p.gone:
			return
		case request := <-p.unsent:
			if lines.Encode(request) != nil {
				return
			}
		}
	}
}

func (p *peer) apply(report Report) {
	switch {
	case report.Session != nil:
		p.applySession(report)
	case report.Mod != nil:
		p.Mods.put(p, *report.Mod)
	case report.Focus != nil:
		p.Terminals.put(p, *report.Focus)
	default:
		p.settle(report.ReplyTo, report)
	}
}

// start first asks for the program's clock, so one that is stalled is never handed anything to act on when it wakes.
func (p *peer) start(c call) {
	if c.Op == Look {
		p.send(c.Request, c.settle)
		return
	}
	p.send(Request{Op: Clock}, func(told Report) {
		if told.Error != nil || c.late() {
			c.settle(Outcome(notices.SendFailed.Err()))
			return
		}
		c.Deadline = told.Clock + time.Until(c.deadline).Milliseconds()
		p.send(c.Request, c.settle)
	})
}

func (p *peer) send(request Request, settle func(Report)) {
	p.serial++
	request.ID, p.pending[p.serial] = p.serial, settle
	select {
	case p.unsent <- request:
	default:
		p.settle(request.ID, Outcome(notices.SendFailed.Err()))
	}
	p.settle(request.ID-maxPending, Outcome(notices.SendUnknown.Err()))
}

func (p *peer) settle(id int, reply Report) {
	if settle := p.pending[id]; settle != nil {
		delete(p.pending, id)
		settle(reply)
	}
}

func (p *peer) close() {
	for _, s := range p.sessions {
		s.Close()
	}
	p.Terminals.remove(p)
	p.Mods.remove(p)
}
