package chat

import (
	"strings"
	"time"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/speech/speakable"
)

// breath is how long a text that ends like a sentence waits for more, such as the rest of "v1.2", before it is spoken.
const breath = 150 * time.Millisecond

// mouth shows a text and speaks it sentence by sentence while it grows, without holding its writer up.
type mouth struct {
	conn  *conn
	reply *reply
	// latest holds the newest text, if the voice has not seen it.
	latest chan string
	done   chan struct{}
}

func (c *conn) openMouth(r *reply) *mouth {
	m := &mouth{c, r, make(chan string, 1), make(chan struct{})}
	go m.run()
	return m
}

// say takes the whole text so far.
func (m *mouth) say(text string) {
	if text == "" {
		return
	}
	m.conn.events.Wait()
	m.emit(providers.ReplyText{Reply: m.reply.id, Text: text})
	select {
	case <-m.latest:
	default:
	}
	m.latest <- text
}

// close returns when all has been spoken.
func (m *mouth) close() {
	close(m.latest)
	<-m.done
}

func (m *mouth) emit(event providers.Event) {
	m.conn.during(m.reply, func() { m.conn.events.Emit(event) })
}

func (m *mouth) run() {
	defer close(m.done)
	var sentences speakable.Stream
	var paused <-chan time.Time
	for taken := 0; ; {
		select {
		case text, open := <-m.latest:
			if !open {
				m.speak(sentences.End())
				return
			}
			m.speak(sentences.Add(text[taken:]))
			taken, paused = len(text), nil
			if strings.TrimRight(text, ".!?。！？ \n") != strings.TrimRight(text, " \n") {
				paused = time.After(breath)
			}
		case <-paused:
			if len(m.latest) == 0 && !sentences.InCode() {
				m.speak(sentences.End())
				sentences = speakable.Stream{}
			}
		}
	}
}

func (m *mouth) speak(text speakable.Text) {
	c, r := m.conn, m.reply
	if text.Words == "" || r.ctx.Err() != nil {
		return
	}
	err := c.voice.Speak(r.ctx, text.Language, text.Words, func(pcm []int16) error {
		c.events.Wait()
		m.emit(providers.ReplyAudio{Reply: r.id, Item: r.id, PCM: pcm})
		return r.ctx.Err()
	})
	c.during(r, func() {
		if err != nil && !c.mute { // the conversation goes on in writing
			c.mute = true
			c.events.Emit(providers.Warning{Notice: notices.Of(err)})
		}
	})
}
