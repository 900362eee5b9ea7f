//go:build linux

package local

import (
	"slices"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/local/internal/whisper"
	"earshot/speech/models"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
)

// patience only ever delays a failure.
const patience = 3 * time.Minute

// rig is a recogniser, and at most one call to it.
type rig struct {
	testing.TB
	recogniser *Recogniser
	options    Options
	setup      providers.Setup
	conn       providers.Conn
}

func newRig(t testing.TB, model string) *rig {
	r := &rig{TB: t, recogniser: NewRecogniser(), options: Options{ModelPath: model}}
	t.Cleanup(r.recogniser.Close)
	return r
}

// withWhisper returns a rig on the real whisper-server and the default model.
func withWhisper(t testing.TB) *rig {
	model, err := models.Path(models.Speech)
	if err != nil {
		t.Fatalf("run `make test`: %v", err)
	}
	return newRig(t, model)
}

func (r *rig) dial(mode protocol.CallMode) {
	r.Helper()
	r.setup.Mode = mode
	conn, err := r.recogniser.Provider(r.options).Dial(r.Context(), r.setup)
	must.Code(r, err, "")
	r.conn = conn
	r.Cleanup(func() { _ = conn.Close() })
}

func (r *rig) server() *sharedServer { return r.recogniser.servers[r.options.ModelPath] }

func (r *rig) transcribe(pcm []int16) string {
	r.Helper()
	text, err := r.recogniser.Transcribe(r.Context(), r.options, r.setup, pcm)
	must.Code(r, err, "")
	return text
}

func (r *rig) send(pcm ...[]int16) { must.Code(r, r.conn.SendAudio(slices.Concat(pcm...)), "") }

func (r *rig) begin(id string, pcm []int16) {
	must.Code(r, r.conn.BeginHold(id), "")
	r.send(pcm)
}

func (r *rig) end() { must.Code(r, r.conn.EndHold(), "") }

func (r *rig) hold(id string, pcm []int16) {
	r.begin(id, pcm)
	r.end()
}

func (r *rig) next() providers.Event {
	r.Helper()
	select {
	case event := <-r.conn.Events():
		return event
	case <-time.After(patience):
		r.Fatal("no event came")
		return nil
	}
}

// final returns the next final transcript.
func (r *rig) final() providers.Transcript {
	r.Helper()
	for {
		switch event := r.next().(type) {
		case providers.Transcript:
			if event.Final {
				return event
			}
		case providers.Closed:
			r.Fatalf("the call ended: %v", event.Err)
		}
	}
}

// mustClose checks that the end of the call is all that is left to come.
func (r *rig) mustClose(want notices.Code) {
	r.Helper()
	event := r.next()
	closed, is := event.(providers.Closed)
	if !is {
		r.Fatalf("got %#v before the end", event)
	}
	must.Code(r, closed.Err, want)
	must.Equal(r, r.next(), nil)
}

func silence(d time.Duration) []int16 { return make([]int16, d*whisper.Rate/time.Second) }

func samples(t testing.TB, path string) []int16 { return voice.Samples(t, path, whisper.Rate) }

// sentence is a person reading for 7, 3, 5, 6 or 3 seconds.
func sentence(t testing.TB, index int) []int16 { return samples(t, voice.Read(t)[index].Path) }

// reading is all those sentences in a row, so many times over.
func reading(t testing.TB, times int) (pcm []int16, text string) {
	for _, recording := range slices.Repeat(voice.Read(t), times) {
		pcm, text = append(pcm, samples(t, recording.Path)...), text+" "+recording.Text
	}
	return pcm, text
}
