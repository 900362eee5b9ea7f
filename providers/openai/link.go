package openai

import (
	"slices"
	"time"

	"earshot/providers/internal/transport"
)

// link carries one call. Only read may block; the sending methods are called one at a time.
// A transport that brings speech outside the events hands it to conn.emitSpeech.
type link interface {
	// read returns the next event, which is valid until the next read.
	read() ([]byte, error)
	send(event clientEvent) error
	sendAudio(pcm []int16) error
	// sendAfterAudio sends an event once the audio given so far has left.
	sendAfterAudio(event clientEvent) error
	// truncateItem tells the server that an item was heard only so far.
	truncateItem(item string, played time.Duration) error
	// close unblocks read. It may be called from anywhere, more than once.
	close()
}

// samplesPerAppend splits a backlog, so that no message nears any server's limit.
const samplesPerAppend = 4800

// socketLink is the WebSocket transport, where audio travels in order among the events.
type socketLink struct {
	socket  *transport.Socket
	encoder transport.AudioEncoder
}

func newSocketLink(socket *transport.Socket) *socketLink {
	return &socketLink{socket, transport.AudioEncoder{Before: `{"type":"input_audio_buffer.append","audio":"`, After: `"}`}}
}

func (l *socketLink) read() ([]byte, error)                  { return l.socket.Read() }
func (l *socketLink) send(event clientEvent) error           { return l.socket.SendJSON(event) }
func (l *socketLink) sendAfterAudio(event clientEvent) error { return l.send(event) }
func (l *socketLink) close()                                 { l.socket.Close() }

func (l *socketLink) sendAudio(pcm []int16) error {
	for piece := range slices.Chunk(pcm, samplesPerAppend) {
		if err := l.socket.Send(l.encoder.Encode(piece)); err != nil {
			return err
		}
	}
	return nil
}

func (l *socketLink) truncateItem(item string, played time.Duration) error {
	return l.send(clientEvent{Type: "conversation.item.truncate", ItemID: item, ContentIndex: new(0), AudioEndMS: new(played.Milliseconds())})
}
