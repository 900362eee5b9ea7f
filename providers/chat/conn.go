package chat

import (
	"context"
	"strings"
	"sync"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/transport"
)

// conn passes sound to the recogniser, and asks the model whenever the user has finished saying something.
type conn struct {
	providers.Conn // the recogniser
	provider
	opening request // without the conversation
	events  *transport.Stream
	alive   context.Context
	hangUp  context.CancelFunc
	working sync.WaitGroup

	mu      sync.Mutex
	history history
	// hearing are the utterances that have begun and have no final transcript yet.
	hearing map[string]bool
	// due is true while the model has something to answer.
	due bool
	// rounds counts the requests since the user last spoke.
	rounds int
	reply  *reply
	// bargeIns counts the utterances that have cut a reply off, and whose Interrupt from the caller has yet to come.
	bargeIns int
	callIDs  map[string]bool
	usage    protocol.Usage
	// mute is true once the user has been told that the voice does not work.
	mute bool
}

func newConn(p provider, ears providers.Conn, opening request) *conn {
	c := &conn{Conn: ears, provider: p, opening: opening, events: transport.NewStream(), hearing: map[string]bool{}, callIDs: map[string]bool{}}
	c.alive, c.hangUp = context.WithCancel(context.Background())
	c.working.Go(func() { _, _ = p.voice.Languages(c.alive) }) // it loads while the user speaks; speaking reports any failure
	c.working.Go(c.listen)
	return c
}

func (c *conn) listen() {
	for c.events.Wait() {
		select {
		case event := <-c.Conn.Events():
			_ = c.do(func() { c.hear(event) })
		case <-c.alive.Done():
		}
		if c.alive.Err() != nil {
			return
		}
	}
}

// do runs one step, and then asks the model if that is due.
func (c *conn) do(step func()) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.alive.Err() != nil {
		return nil
	}
	step()
	if c.due && len(c.hearing) == 0 && c.reply == nil && c.alive.Err() == nil {
		c.due = false
		c.ask()
	}
	return nil
}

func (c *conn) hear(event providers.Event) {
	switch e := event.(type) {
	case providers.SpeechStarted:
		c.cutReply()
		c.hearing[e.Utterance] = true
		c.bargeIns++
	case providers.Transcript:
		if e.Final {
			delete(c.hearing, e.Utterance)
			c.takeTurn(e.Text)
		}
	case providers.Closed:
		c.hangUp()
		if e.Err != nil {
			c.events.Fail(e.Err)
		}
		return
	}
	c.events.Emit(event)
}

func (c *conn) takeTurn(words string) {
	if strings.TrimSpace(words) != "" {
		c.cutReply()
		c.history.addTurn(words)
		c.due, c.rounds = true, 0
	}
}

func (c *conn) Events() <-chan providers.Event { return c.events.Events() }

func (c *conn) BeginHold(id string) error {
	_ = c.do(func() {
		c.cutReply()
		c.hearing[id] = true
	})
	return c.Conn.BeginHold(id)
}

func (c *conn) SendText(text string) error { return c.do(func() { c.takeTurn(text) }) }
func (c *conn) Inform(text string) error   { return c.do(func() { c.history.inform(text) }) }

// Announce is spoken as it is, and never reaches the model.
func (c *conn) Announce(text string) error { return c.do(func() { c.announce(text) }) }

func (c *conn) Interrupt(providers.Heard) error {
	return c.do(func() {
		if c.bargeIns > 0 { // a reply under way is the answer to those words
			c.bargeIns--
			return
		}
		c.cutReply()
		c.due = false
	})
}

func (c *conn) SendResults(results []providers.ToolResult) error {
	return c.do(func() {
		for _, result := range results {
			c.due = c.history.addResult(result) || c.due
		}
	})
}

func (c *conn) Close() error {
	c.mu.Lock()
	c.hangUp()
	c.mu.Unlock()
	c.events.Close()
	err := c.Conn.Close()
	c.working.Wait()
	return err
}
