package voicelab

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"time"

	"earshot/internal/protocol"
	"earshot/providers"
)

// Stage is how far the recognition of a turn has come.
type Stage int

// Every turn ends as Final or Failed, unless the test leaves it open.
const (
	Interim Stage = iota
	Final
	Failed
)

// Peer is a dialect's side of one call: it puts the test's moves on the wire. Turns and replies are
// named by ids that are unique in the call, and which the dialect may use on the wire.
type Peer interface {
	// SpeechStarted is the voice detector's news. Barge in here as the real service does.
	SpeechStarted(turn string)
	// SpeechStopped follows it. It is not called for a turn that Line.Commit ended.
	SpeechStopped(turn string)
	// Transcribe gives the whole text so far, which extends the text given before.
	Transcribe(turn, text string, stage Stage)

	// BeginReply opens a reply, prompted or not, and returns its id (see Line.NewID).
	BeginReply() string
	// Say adds text and audio in one burst. After a cancel it still sends them, as late audio.
	Say(reply, text string, pcm []int16)
	// CallTools sends calls, or delegations of each one's Arguments as plain text where there are no tools.
	CallTools(reply string, calls []providers.ToolCall)
	// FinishReply ends a reply, cancelled by the provider or completed, and bills usage for it.
	// The client may have cancelled it already.
	FinishReply(reply string, cancelled bool, usage protocol.Usage)

	// Break plays a fault in mid-call. Socket.Break knows those common to all WebSockets.
	Break(fault Fault)
}

// Prompted is a Peer whose client asks for each reply.
type Prompted interface {
	// PromptDue reports whether the client has said something that it has yet to ask a reply to.
	PromptDue() bool
}

// Line is a dialect's handle on one call, which may span several connections.
// Apart from Do, After and End, its methods and Record need the lock that Do holds.
type Line struct {
	Record Record

	server *Server
	peer   Peer

	mu       sync.Mutex
	changed  chan struct{} // replaced at each change
	accepted bool
	ids      int
	turns    []*Turn
	turnFrom int    // where in Record.Audio the next turn begins
	speaking string // the turn that the detector has opened
	detector detector
}

// Open begins a call. The test sees it after Ready.
func (s *Server) Open(peer Peer) *Line {
	return &Line{server: s, peer: peer, changed: make(chan struct{}), detector: detector{rate: s.Dialect.InputRate}}
}

// Do runs f under the call's lock, then wakes a waiting test.
func (l *Line) Do(f func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	f()
	close(l.changed)
	l.changed = make(chan struct{})
}

// After runs f as Do does, after a delay, unless the call has ended.
func (l *Line) After(delay time.Duration, f func()) {
	time.AfterFunc(delay, func() {
		l.Do(func() {
			if !l.Record.Ended {
				f()
			}
		})
	})
}

// End records that the call is over.
func (l *Line) End() { l.Do(func() { l.Record.Ended = true }) }

// Ready records the setup, and hands the call to Accept the first time.
func (l *Line) Ready(setup Setup) {
	l.Record.Setup = setup
	if !l.accepted {
		l.accepted = true
		l.server.ready <- &Call{line: l}
	}
}

// NewID returns an id that is unique in the call.
func (l *Line) NewID(prefix string) string {
	l.ids++
	return fmt.Sprintf("%s_%d", prefix, l.ids)
}

// Hear records the client's audio, and runs the voice detector over it if the setup says so.
func (l *Line) Hear(pcm []int16) {
	l.Record.Audio = append(l.Record.Audio, pcm...)
	for l.Record.Setup.DetectTurns && l.detector.advance(l.Record.Audio) {
		if l.detector.speaking {
			l.speaking = l.NewID("turn")
			l.turnFrom = max(l.turnFrom, l.detector.onset())
			l.Record.SpeechStarts++
			l.peer.SpeechStarted(l.speaking)
		} else {
			l.peer.SpeechStopped(l.endTurn(l.detector.position))
		}
	}
}

// Speaking is the turn that the voice detector has open, or "".
func (l *Line) Speaking() string { return l.speaking }

// Uncommitted is the audio received since the last turn ended.
func (l *Line) Uncommitted() []int16 { return l.Record.Audio[l.turnFrom:] }

// Commit ends a turn at the client's request, and returns its id: Speaking's, if that is open.
func (l *Line) Commit() string {
	defer l.Discard()
	return l.endTurn(len(l.Record.Audio))
}

// Discard leaves the audio so far out of any turn. It stays in the Record.
func (l *Line) Discard() {
	l.turnFrom, l.speaking = len(l.Record.Audio), ""
	l.detector = detector{rate: l.detector.rate, position: l.turnFrom}
}

func (l *Line) endTurn(end int) string {
	turn := &Turn{ID: l.speaking, Audio: l.Record.Audio[l.turnFrom:end:end], line: l}
	if turn.ID == "" {
		turn.ID = l.NewID("turn")
	}
	l.turns = append(l.turns, turn)
	l.Record.Turns++
	l.turnFrom, l.speaking = end, ""
	if strings.Contains(l.Record.Setup.Instructions, "connection test") {
		l.After(frame, func() { l.answerTest(turn.ID) })
	}
	return turn.ID
}

// answerTest plays the model for `earshot binding test`, whose caller is waiting for that command.
func (l *Line) answerTest(turn string) {
	l.peer.Transcribe(turn, TestWords, Final)
	reply := l.peer.BeginReply()
	l.peer.Say(reply, "OK.", Tone(l.server.Dialect.OutputRate, 10*frame))
	l.peer.FinishReply(reply, false, protocol.Usage{})
}

// Result records the answer to a tool call or delegation.
func (l *Line) Result(id, text string) {
	result := Result{ID: id, Text: text}
	if json.Unmarshal([]byte(text), &result.Outcome) != nil {
		result.Outcome = providers.Outcome{Message: text}
	}
	l.Record.Results = append(l.Record.Results, result)
}
