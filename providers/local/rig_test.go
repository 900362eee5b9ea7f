//go:build linux

package local

import (
	"os"
	"slices"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech"
	"earshot/speech/models"
	"earshot/speech/whisperserver"
	"earshot/speech/worker"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
)

// patience only ever delays a failure.
const patience = 3 * time.Minute

// The test binary also plays the worker, and a program that owns an engine.
func TestMain(m *testing.M) {
	switch {
	case worker.Wanted(os.Args[1:]):
		_ = worker.Serve(os.Stdin, os.Stdout)
	case len(os.Args) > 1 && os.Args[1] == ownerCommand:
		ownAnEngine(os.Args[2])
	default:
		os.Exit(m.Run())
	}
}

// rig is the engines, and at most one call to them.
type rig struct {
	testing.TB
	engines *Engines
	options Options
	terms   Terms
	conn    providers.Conn
}

func newRig(t testing.TB, models ...speech.Model) *rig {
	r := &rig{TB: t, engines: NewEngines()}
	r.options = Options{Models: models, Terms: func() Terms { return r.terms }}
	t.Cleanup(r.engines.Close)
	return r
}

func smallModel(t testing.TB) speech.Model {
	chosen, err := models.ForSpeech(models.Small)
	if err != nil {
		t.Fatalf("run `make test`: %v", err)
	}
	return chosen[0]
}

// withWhisper returns a rig on the real whisper-server and the small model.
func withWhisper(t testing.TB) *rig {
	if _, err := whisperserver.Usable(t.Context()); err != nil {
		t.Fatalf("run `make test`: %v", err)
	}
	return newRig(t, smallModel(t))
}

// withWorker returns a rig on the small model in the real worker.
func withWorker(t testing.TB) *rig { return newRig(t, speech.Model{Path: smallModel(t).Path}) }

// withParakeet returns a rig on the default models.
func withParakeet(t testing.TB) *rig {
	chosen, err := models.ForSpeech(models.Parakeet)
	if err != nil {
		t.Skipf("Parakeet could not be installed: %v", err)
	}
	return newRig(t, chosen[0], smallModel(t))
}

func (r *rig) speaks(languages ...string) { r.options.Languages = languages }

func (r *rig) dial(mode protocol.CallMode) {
	r.Helper()
	conn, err := r.engines.Provider(r.options).Dial(r.Context(), providers.Setup{Mode: mode})
	must.Code(r, err, "")
	r.conn = conn
	r.Cleanup(func() { _ = conn.Close() })
}

func (r *rig) engine() *engine { return r.engines.running[r.options.Models[0].Path] }

func (r *rig) hear(pcm []int16) providers.Transcript {
	r.Helper()
	heard, err := r.engines.Transcribe(r.Context(), r.options, pcm)
	must.Code(r, err, "")
	return heard
}

func (r *rig) transcribe(pcm []int16) string {
	r.Helper()
	return r.hear(pcm).Text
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

func silence(d time.Duration) []int16 { return make([]int16, d*speech.Rate/time.Second) }

func samples(t testing.TB, path string) []int16 { return voice.Samples(t, path, speech.Rate) }

// sentence is a person reading for 7, 3, 5, 6 or 3 seconds.
func sentence(t testing.TB, index int) []int16 { return samples(t, voice.Read(t)[index].Path) }

// reading is all those sentences in a row, so many times over.
func reading(t testing.TB, times int) (pcm []int16, text string) {
	for _, recording := range slices.Repeat(voice.Read(t), times) {
		pcm, text = append(pcm, samples(t, recording.Path)...), text+" "+recording.Text
	}
	return pcm, text
}
