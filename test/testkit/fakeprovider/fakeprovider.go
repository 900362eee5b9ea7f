// Package fakeprovider is a provider in memory, for tests of what lies above the Conn interface.
// It has no goroutine or clock, so it works inside a testing/synctest bubble.
package fakeprovider

import (
	"context"
	"net/url"
	"slices"
	"sync"

	"earshot/providers"
)

var service = &url.URL{Host: "voice.invalid"}

// The kinds of provider that the rest of Earshot tells apart.
var (
	Dictation  = providers.Traits{InputRate: 16000, LocalRecogniser: true}
	Tools      = providers.Traits{InputRate: 24000, OutputRate: 24000, Tools: true, TypedTurns: true}.Cloud(service)
	Delegating = providers.Traits{InputRate: 24000, OutputRate: 24000, Negotiates: true}.Cloud(service)
	// Offline is a model that talks and calls actions on this computer.
	Offline = providers.Traits{InputRate: 16000, OutputRate: 24000, HasModel: true, LocalRecogniser: true, Tools: true, TypedTurns: true}
)

// Provider hands out a new Conn for each call.
type Provider struct {
	traits providers.Traits

	mu      sync.Mutex
	conns   []*Conn
	gate    chan struct{}
	refusal error
	answer  []providers.Event
}

// New returns a provider that answers at once.
func New(traits providers.Traits) *Provider { return &Provider{traits: traits} }

// Traits implements providers.Provider.
func (p *Provider) Traits() providers.Traits { return p.traits }

// HoldDial leaves dials waiting until release is called.
func (p *Provider) HoldDial() (release func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	gate := make(chan struct{})
	p.gate = gate
	return sync.OnceFunc(func() { close(gate) })
}

// Refuse makes dials fail with err, or succeed again for nil.
func (p *Provider) Refuse(err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.refusal = err
}

// AnswerHolds has later connections emit events at the end of each hold.
func (p *Provider) AnswerHolds(events ...providers.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.answer = events
}

// Dial implements providers.Provider.
func (p *Provider) Dial(ctx context.Context, setup providers.Setup) (providers.Conn, error) {
	p.mu.Lock()
	gate := p.gate
	p.mu.Unlock()
	if gate != nil {
		select {
		case <-gate:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.refusal != nil {
		return nil, p.refusal
	}
	conn := &Conn{Setup: setup, answer: p.answer, events: make(chan providers.Event, 1024)}
	p.conns = append(p.conns, conn)
	return conn, nil
}

// Conns returns every connection made so far.
func (p *Provider) Conns() []*Conn {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.conns)
}

// Last returns the latest connection, or nil.
func (p *Provider) Last() *Conn {
	if conns := p.Conns(); len(conns) > 0 {
		return conns[len(conns)-1]
	}
	return nil
}

// Record is all that a connection has been given.
type Record struct {
	Audio                      []int16
	Holds                      []string // those begun
	EndedHolds                 int
	Mutes                      []bool
	Typed, Informed, Announced []string
	Interrupts                 []providers.Heard
	Results                    []providers.ToolResult
	Batches                    int
	Closed                     bool
}

// Conn records what it is given and emits what the test says.
type Conn struct {
	Setup  providers.Setup
	events chan providers.Event
	answer []providers.Event

	mu     sync.Mutex
	record Record
}

// Seen returns the record so far.
func (c *Conn) Seen() Record {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.record
}

// Emit reports events as the provider. Those that nobody reads any more are dropped.
func (c *Conn) Emit(events ...providers.Event) {
	for _, event := range events {
		select {
		case c.events <- event:
		default:
		}
	}
}

func (c *Conn) note(change func(*Record)) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	change(&c.record)
	return nil
}

//revive:disable:exported The rest implements providers.Conn.

func (c *Conn) Events() <-chan providers.Event { return c.events }
func (c *Conn) Close() error                   { return c.note(func(r *Record) { r.Closed = true }) }

func (c *Conn) EndHold() error {
	defer c.Emit(c.answer...)
	return c.note(func(r *Record) { r.EndedHolds++ })
}

func (c *Conn) BeginHold(id string) error {
	return c.note(func(r *Record) { r.Holds = append(r.Holds, id) })
}

func (c *Conn) SendAudio(pcm []int16) error {
	return c.note(func(r *Record) { r.Audio = append(r.Audio, pcm...) })
}

func (c *Conn) SetMuted(muted bool) error {
	return c.note(func(r *Record) { r.Mutes = append(r.Mutes, muted) })
}

func (c *Conn) SendText(text string) error {
	return c.note(func(r *Record) { r.Typed = append(r.Typed, text) })
}

func (c *Conn) Inform(text string) error {
	return c.note(func(r *Record) { r.Informed = append(r.Informed, text) })
}

func (c *Conn) Announce(text string) error {
	return c.note(func(r *Record) { r.Announced = append(r.Announced, text) })
}

func (c *Conn) Interrupt(heard providers.Heard) error {
	return c.note(func(r *Record) { r.Interrupts = append(r.Interrupts, heard) })
}

func (c *Conn) SendResults(results []providers.ToolResult) error {
	return c.note(func(r *Record) { r.Results, r.Batches = append(r.Results, results...), r.Batches+1 })
}
