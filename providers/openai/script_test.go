package openai

import (
	"encoding/json"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/transport"
	"earshot/test/testkit/must"
)

// script is a conn on a fake clock, whose server says exactly what the test gives it.
// It is the conn's link, and notes what it is sent in a few words.
type script struct {
	*testing.T
	conn       *conn
	incoming   chan []byte
	sent       []string
	lastSystem string // the text of the latest system item
}

func play(t *testing.T, v vendor, mode protocol.CallMode, scene func(*script)) {
	synctest.Test(t, func(t *testing.T) {
		s := &script{T: t, incoming: make(chan []byte)}
		s.conn = newConn(s, &provider{vendor: v}, providers.Setup{Mode: mode, Vocabulary: []string{"bbolt"}}, transport.DeadlinesOf(t.Context()), transport.NewLog("script"))
		go s.conn.receive()
		defer close(s.incoming)
		defer s.conn.Close()
		scene(s)
	})
}

func (s *script) read() ([]byte, error) {
	if message, open := <-s.incoming; open {
		return message, nil
	}
	return nil, net.ErrClosed
}

func (s *script) send(event clientEvent) error {
	note := event.Type
	if item := event.Item; item != nil {
		note = item.Role + item.CallID + " item"
		if item.Role == "system" {
			s.lastSystem = item.Content[0].Text
		}
	} else if event.Response.ToolChoice != "" {
		note += " " + event.Response.ToolChoice
	}
	s.sent = append(s.sent, note)
	return nil
}

func (s *script) sendAudio(pcm []int16) error {
	s.sent = append(s.sent, fmt.Sprint(time.Duration(len(pcm))*time.Second/pcmRate))
	return nil
}

func (s *script) truncateItem(item string, played time.Duration) error {
	s.sent = append(s.sent, fmt.Sprint("truncate ", item, " ", played))
	return nil
}

func (s *script) sendAfterAudio(event clientEvent) error { return s.send(event) }
func (s *script) close()                                 {}

// server sends an event whose other fields are given as JSON members.
func (s *script) server(kind, members string) {
	select {
	case s.incoming <- fmt.Appendf(nil, `{"type":%q,%s}`, kind, members):
		synctest.Wait()
	case <-s.conn.Stream.Done():
	}
}

func (s *script) refuse(code string) { s.server("error", fmt.Sprintf(`"error":{"code":%q}`, code)) }

func (s *script) begin(response string) {
	s.server("response.created", fmt.Sprintf(`"response":{"id":%q}`, response))
}

func (s *script) speak(response, item string, length time.Duration) {
	pcm, _ := json.Marshal(make([]byte, 2*s.conn.samplesIn(length)))
	s.server("response.output_audio.delta", fmt.Sprintf(`"response_id":%q,"item_id":%q,"delta":%s`, response, item, pcm))
}

func (s *script) end(response, status string, output ...string) {
	s.server("response.done", fmt.Sprintf(`"response":{"id":%q,"status":%q,"output":[%s]}`, response, status, strings.Join(output, ",")))
}

func (s *script) transcribe(item, text string) {
	s.server(transcriptEvent+"completed", fmt.Sprintf(`"item_id":%q,"transcript":%q`, item, text))
}

func (s *script) ok(errs ...error) {
	s.Helper()
	for _, err := range errs {
		must.Code(s, err, "")
	}
}

func loud(length time.Duration) []int16 {
	pcm := make([]int16, length*pcmRate/time.Second)
	pcm[0] = 8000
	return pcm
}

// hold says something in one press of the talk key, and has the server commit it as item.
func (s *script) hold(id, item string) {
	s.Helper()
	s.ok(s.conn.BeginHold(id), s.conn.SendAudio(loud(time.Second)), s.conn.EndHold())
	s.server("input_audio_buffer.committed", fmt.Sprintf(`"item_id":%q`, item))
}

// expectSent compares all that was sent since the last time.
func (s *script) expectSent(want ...string) {
	s.Helper()
	synctest.Wait()
	s.conn.Lock() // a timer's step may send next
	sent := s.sent
	s.sent = nil
	s.conn.Unlock()
	must.Equal(s, sent, want)
}

// events returns those since the last time, apart from audio.
func (s *script) events() (got []providers.Event) {
	for synctest.Wait(); len(s.conn.Events()) > 0; synctest.Wait() {
		event := <-s.conn.Events()
		if _, bulky := event.(providers.ReplyAudio); !bulky {
			got = append(got, event)
		}
	}
	return got
}

func (s *script) expect(want ...providers.Event) {
	s.Helper()
	must.Equal(s, s.events(), want)
}

// expectFinals is expect for the final transcripts alone.
func (s *script) expectFinals(want ...providers.Event) {
	s.Helper()
	must.Equal(s, slices.DeleteFunc(s.events(), func(e providers.Event) bool {
		transcript, _ := e.(providers.Transcript)
		return !transcript.Final
	}), want)
}

func final(utterance, text string) providers.Transcript {
	return providers.Transcript{Utterance: utterance, Text: text, Final: true}
}
