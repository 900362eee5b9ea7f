package openai

import (
	"time"

	"earshot/providers/internal/pace"
	"earshot/providers/internal/rtc"
)

const (
	// commitDelay is the silence between a hold and its commit. The commit takes another path than
	// the audio, and must not overtake the last word in the encoder or the server's jitter buffer.
	commitDelay = 240 * time.Millisecond

	clearInput = "input_audio_buffer.clear"
)

// rtcLink is the WebRTC transport, where audio leaves in real time and apart from the events.
type rtcLink struct {
	peer    *rtc.Peer
	pacer   *pace.Pacer
	hangUp  func()
	cleared chan struct{} // the server's confirmations
	conn    *conn
}

func newRTCLink(peer *rtc.Peer, hangUp func()) *rtcLink {
	return &rtcLink{peer: peer, pacer: pace.New(rtc.Rate), hangUp: hangUp, cleared: make(chan struct{}, 1)}
}

func (l *rtcLink) read() ([]byte, error)                  { return l.peer.Read() }
func (l *rtcLink) send(event clientEvent) error           { return l.peer.SendJSON(event) }
func (l *rtcLink) sendAudio(pcm []int16) error            { return l.pacer.Write(pcm) }
func (*rtcLink) truncateItem(string, time.Duration) error { return nil }

// close hangs up first: a server that has seen the connection close no longer knows the call.
func (l *rtcLink) close() {
	l.hangUp()
	l.peer.Close()
}

func (l *rtcLink) sendAfterAudio(event clientEvent) error {
	if event.Type == clearInput {
		return nil // the next hold begins with one
	}
	// The hold's transcript is not due while its audio is still waiting here.
	c := l.conn
	u := c.utterances[len(c.utterances)-1]
	u.deadline.Stop()
	err := l.pacer.Write(make([]int16, c.samplesIn(commitDelay)))
	l.pacer.Mark(func() error {
		return c.Step(func() error {
			c.review(u)
			return l.send(event)
		})
	})
	return err
}

// emptyInput discards the silence sent since the last hold, which the next commit would have transcribed and billed.
// It holds the audio back until the server confirms, because a clear that came late would take the first words too.
func (l *rtcLink) emptyInput() error {
	select {
	case <-l.cleared: // one that was given up on
	default:
	}
	if err := l.send(clientEvent{Type: clearInput}); err != nil {
		return err
	}
	select {
	case <-l.cleared:
	case <-time.After(l.conn.Deadlines.Reply):
	case <-l.conn.Stream.Done():
	}
	return nil
}

func (l *rtcLink) inputEmptied() {
	select {
	case l.cleared <- struct{}{}:
	default:
	}
}
