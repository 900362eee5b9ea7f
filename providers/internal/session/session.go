// Package session is the part of a providers.Conn that is the same in every protocol: the lock, the event stream,
// holds and mute, waiting announcements, usage and hanging up. An adapter embeds a Session and supplies a Dialect.
//
// The caller's methods, the server's messages and timers each take one step under the lock. An error in a step
// ends the call, after the words heard so far have been reported.
package session

import (
	"strconv"
	"sync"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/pace"
	"earshot/providers/internal/transport"
	"earshot/providers/internal/utterance"
)

// Dialect turns the caller's requests into one protocol's messages. All but HangUp run within a step.
type Dialect interface {
	// OnMute says that hands-free audio has stopped.
	OnMute() error
	OnText(text string) error
	OnContext(text string) error
	OnInterrupt(heard providers.Heard) error
	OnResults(results []providers.ToolResult) error
	// UseIdleTime follows each step. It sends what has had to wait for quiet, such as the next announcement.
	UseIdleTime()
	// HangUp closes the connection. It runs once, after the stream has ended.
	HangUp()
}

// Speech follows the user's utterances, within a step. *utterance.Tracker is one.
type Speech interface {
	BeginHold(id string) error
	Audio(pcm []int16) error
	EndHold() error
	// Close reports every open utterance as final and unsure.
	Close()
}

// Session implements providers.Conn. Its fields are for its Dialect, under the lock.
type Session struct {
	sync.Mutex
	Mode          protocol.CallMode
	Deadlines     transport.Deadlines
	Stream        *transport.Stream
	Speech        Speech
	Announcements Announcements
	Muted         bool
	// LastReply is what NewReply last returned.
	LastReply string

	dialect Dialect
	hangUp  func()
	replies int
	usage   protocol.Usage
}

// New returns a session whose Speech the dialect has yet to set, by itself or with Track.
func New(dialect Dialect, mode protocol.CallMode, deadlines transport.Deadlines) *Session {
	return &Session{Mode: mode, Deadlines: deadlines, Stream: transport.NewStream(), dialect: dialect, hangUp: sync.OnceFunc(dialect.HangUp)}
}

// Track makes a Tracker the session's Speech. config needs only what is particular to the dialect.
func (s *Session) Track(config utterance.Config) *utterance.Tracker {
	config.Lock, config.Mode, config.Overdue, config.Fail = s, s.Mode, s.Deadlines.Transcript, s.Stream.Fail
	if config.Settled == nil {
		config.Settled = s.dialect.UseIdleTime
	}
	tracker := utterance.New(config)
	s.Speech = tracker
	return tracker
}

// Step changes the state, unless the call is over. It returns why the call is over, if it is.
func (s *Session) Step(change func() error) error {
	s.Lock()
	defer s.Unlock()
	if err := s.Stream.Err(); err != nil {
		return err
	}
	if err := change(); err != nil {
		s.Check(err)
	} else {
		s.dialect.UseIdleTime()
	}
	return s.Stream.Err()
}

// Post is Step for a change that cannot fail. It makes a Session the owner of a loop.Timer.
func (s *Session) Post(change func()) {
	_ = s.Step(func() error {
		change()
		return nil
	})
}

// Check ends the call if err is not nil, so that a step need not test each of its writes.
func (s *Session) Check(err error) {
	if err != nil {
		s.Speech.Close()
		s.Stream.Fail(err)
	}
}

// Fail is Check from outside a step.
func (s *Session) Fail(err error) { _ = s.Step(func() error { return err }) }

// Receive handles each message in a step until the call is over, and then hangs up.
func Receive[M any](s *Session, read func() (M, error), handle func(M) error) {
	defer s.hangUp()
	for s.Stream.Wait() {
		if message, err := read(); err != nil {
			s.Fail(err)
		} else {
			_ = s.Step(func() error { return handle(message) })
		}
	}
}

// Pace sends a pacer's audio until the call is over.
func (s *Session) Pace(pacer *pace.Pacer, sink pace.Sink) { s.Fail(pacer.Run(s.Stream.Done(), sink)) }

// Emit reports an event to the caller.
func (s *Session) Emit(event providers.Event) { s.Stream.Emit(event) }

// NewReply names a reply, for a protocol that does not.
func (s *Session) NewReply() string {
	s.replies++
	s.LastReply = "reply-" + strconv.Itoa(s.replies)
	return s.LastReply
}

// Bill adds to the call's usage.
func (s *Session) Bill(used protocol.Usage) {
	if used != (protocol.Usage{}) {
		s.usage.InputTokens += used.InputTokens
		s.usage.OutputTokens += used.OutputTokens
		s.usage.AudioSeconds += used.AudioSeconds
		s.Emit(providers.Usage{Total: s.usage})
	}
}

//revive:disable:exported The rest implements providers.Conn.

func (s *Session) Events() <-chan providers.Event { return s.Stream.Events() }

func (s *Session) BeginHold(id string) error {
	return s.Step(func() error { return s.Speech.BeginHold(id) })
}

func (s *Session) EndHold() error { return s.Step(s.Speech.EndHold) }

func (s *Session) SendAudio(pcm []int16) error {
	return s.Step(func() error {
		if s.Muted {
			return nil
		}
		return s.Speech.Audio(pcm)
	})
}

func (s *Session) SetMuted(muted bool) error {
	return s.Step(func() error {
		if s.Mode == protocol.ModeHold || muted == s.Muted {
			return nil
		}
		s.Muted = muted
		if !muted {
			return nil
		}
		return s.dialect.OnMute()
	})
}

func (s *Session) SendText(text string) error {
	return s.Step(func() error { return s.dialect.OnText(text) })
}

func (s *Session) Inform(text string) error {
	return s.Step(func() error { return s.dialect.OnContext(text) })
}

func (s *Session) Announce(text string) error {
	return s.Step(func() error {
		s.Announcements.add(text)
		return nil
	})
}

func (s *Session) Interrupt(heard providers.Heard) error {
	return s.Step(func() error { return s.dialect.OnInterrupt(heard) })
}

func (s *Session) SendResults(results []providers.ToolResult) error {
	return s.Step(func() error { return s.dialect.OnResults(results) })
}

func (s *Session) Close() error {
	s.Stream.Close()
	s.Lock()
	s.Speech.Close()
	s.Unlock()
	s.hangUp()
	return nil
}
