package rtc

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"earshot/internal/audio/opus"
	"earshot/internal/notices"
	"earshot/providers/internal/transport"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
)

const frame = Rate / 50

func TestProxiesAreRefusedNotBypassed(t *testing.T) {
	for _, c := range []struct {
		endpoint, variables string
		want                notices.Code
	}{
		{"wss://voice.example", "", ""},
		{"wss://voice.example", "HTTPS_PROXY=http://proxy.example:3128", notices.LiveProxyUnusable},
		{"https://voice.example", "all_proxy=socks5://proxy.example", notices.LiveProxyUnusable},
		{"https://voice.example", "https_proxy=%%unreadable", notices.LiveProxyUnusable},
		{"https://voice.example", "HTTPS_PROXY=proxy.example NO_PROXY=voice.example", ""},
		{"https://voice.example", "HTTP_PROXY=proxy.example", ""},
		{"ws://voice.example", "HTTP_PROXY=proxy.example", notices.LiveProxyUnusable},
		{"http://127.0.0.1:8080", "ALL_PROXY=proxy.example", ""},
	} {
		t.Run(c.endpoint+" "+c.variables, func(t *testing.T) {
			for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"} {
				t.Setenv(name, "")
				t.Setenv(strings.ToLower(name), "")
			}
			for variable := range strings.FieldsSeq(c.variables) {
				name, value, _ := strings.Cut(variable, "=")
				t.Setenv(name, value)
			}
			endpoint, _ := url.Parse(c.endpoint)
			if c.want == "" {
				must.Code(t, refuseProxy(endpoint), "")
				return
			}
			_, err := Dial(t.Context(), endpoint, nil)
			must.Code(t, err, c.want)
		})
	}
}

// answerFrom turns an offer into an answer that names no address, so nothing is ever contacted.
func answerFrom(offer string) string {
	lines := slices.DeleteFunc(strings.SplitAfter(offer, "\n"), func(line string) bool { return strings.HasPrefix(line, "a=candidate") })
	return strings.ReplaceAll(strings.Join(lines, ""), "actpass", "active")
}

func TestUnusableAnswers(t *testing.T) {
	defer goleak.VerifyNone(t)
	replacing := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	deadlines := transport.DeadlinesOf(t.Context())
	deadlines.Connect = 200 * time.Millisecond
	for name, c := range map[string]struct {
		change func(string) string
		want   error
	}{
		"no path":        {replacing(), errNoPath},
		"bare line ends": {func(sdp string) string { return strings.TrimSpace(strings.ReplaceAll(sdp, "\r", "")) }, errNoPath},
		"a login page":   {func(string) string { return "<html>Sign in to this network</html>" }, errBadAnswer},
		"empty":          {func(string) string { return "" }, errBadAnswer},
		"no audio":       {replacing("m=audio 9", "m=audio 0"), errBadAnswer},
		"no channel":     {replacing("m=application 9", "m=application 0"), errBadAnswer},
		"no Opus":        {replacing("opus/48000/2", "PCMU/8000"), errBadAnswer},
		"no fingerprint": {replacing("a=fingerprint", "a=other"), errBadAnswer},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := Dial(transport.WithDeadlines(t.Context(), deadlines), &url.URL{Scheme: "http", Host: "127.0.0.1"},
				func(_ context.Context, offer string) (string, error) { return c.change(answerFrom(offer)), nil })
			must.Equal(t, err, c.want)
		})
	}
}

func newTestSender(t testing.TB) *sender {
	u, err := newSender()
	must.Code(t, err, "")
	t.Cleanup(u.close)
	return u
}

func payloads(t testing.TB, pcm []int16) (all [][]byte) {
	u := newTestSender(t)
	for piece := range slices.Chunk(pcm, frame) {
		packet, err := u.pack(piece)
		must.Code(t, err, "")
		all = append(all, slices.Clone(packet.Payload))
	}
	return all
}

func newTestSequencer(t testing.TB, play func([]int16)) *sequencer {
	decoder, err := opus.NewDecoder(Rate)
	must.Code(t, err, "")
	t.Cleanup(decoder.Close)
	return &sequencer{decoder: decoder, play: play}
}

func TestSequencing(t *testing.T) {
	packets := payloads(t, voicelab.Tone(Rate, time.Second))
	play := func(order ...int) (pcm []int16) {
		s := newTestSequencer(t, func(sound []int16) { pcm = append(pcm, sound...) })
		for _, i := range order {
			s.push(uint16(i-3), packets[(i+1000)%len(packets)]) // the numbering wraps
		}
		s.giveUp()
		return pcm
	}
	whole := play(0, 1, 2, 3, 4, 5, 6)
	must.Equal(t, len(whole), 7*frame)
	must.Equal(t, play(0, 2, 1, 1, 5, 5, 4, 3, 6, 0), whole)

	concealed := play(0, 1, 2, 3, 6)
	must.Equal(t, len(concealed), len(whole))
	for gap := range slices.Chunk(concealed[4*frame:6*frame], frame) {
		if level := voicelab.RMS(gap); level < voicelab.RMS(whole)/4 {
			t.Errorf("a lost frame plays at level %.0f", level)
		}
	}
	must.Equal(t, len(play(0, 12)), (2+longestGuess)*frame)
	must.Equal(t, len(play(0, 400, 401, -900, -899)), 5*frame)
}

func TestSilenceCostsNoEncodingAndNeverPlays(t *testing.T) {
	word, pause := voicelab.Tone(Rate, 200*time.Millisecond), voicelab.Silence(Rate, time.Second)
	var heard []int16
	s := newTestSequencer(t, newSquelch(func(pcm []int16) { heard = append(heard, pcm...) }).push)
	encoded := 0
	for i, payload := range payloads(t, slices.Concat(pause, word, pause, word, pause)) {
		s.push(uint16(i), payload)
		if string(payload) != opus.Silence {
			encoded++
		}
	}
	must.Equal(t, encoded, 2*(len(word)/frame+restAfter-1))
	if extra := len(heard) - 2*len(word); extra < 2*hangover || extra > 2*(hangover+5*frame) || voicelab.RMS(heard[:frame]) > 0 {
		t.Errorf("%d samples play besides the words", extra)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	u, pcm, heard := newTestSender(t), voicelab.Tone(Rate, 20*time.Millisecond), 0
	s := newTestSequencer(t, newSquelch(func([]int16) { heard++ }).push)
	must.Equal(t, testing.AllocsPerRun(100, func() {
		packet, _ := u.pack(pcm)
		s.push(packet.SequenceNumber, packet.Payload)
	}), 0)
	must.Equal(t, heard, 101)
}

// FuzzReceiver reads its input as packets: a step in the numbering, a length, and that many bytes.
func FuzzReceiver(f *testing.F) {
	speech := payloads(f, voicelab.Tone(Rate, 20*time.Millisecond))[0]
	f.Add(slices.Concat([]byte{1, byte(len(speech))}, speech, []byte("\x03\x03"+opus.Silence+"\xff\x00\x70\x01\xff")))
	f.Fuzz(func(t *testing.T, input []byte) {
		s := newTestSequencer(t, newSquelch(func(pcm []int16) {
			if len(pcm) == 0 || len(pcm) != cap(pcm) {
				t.Errorf("a listener got %d samples, with room for %d", len(pcm), cap(pcm))
			}
		}).push)
		for sequence := uint16(0); len(input) >= 2; {
			end := min(2+int(input[1]), len(input))
			sequence += uint16(int8(input[0]))
			s.push(sequence, input[2:end])
			input = input[end:]
		}
		s.giveUp()
		must.Equal(t, slices.ContainsFunc(s.slots[:], func(place slot) bool { return place.filled }), false)
	})
}
