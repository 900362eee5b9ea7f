package assistant

import (
	"flag"
	"io"
	"testing"
	"time"

	"pgregory.net/rapid"

	"earshot/internal/mic"
	"earshot/internal/testkit/fakeprovider"
	"earshot/providers"
)

// Rapid draws the length of each run, and stops early without failing when the test's deadline nears.
var leastSteps = flag.Int("least-steps", 1, "how many random steps the invariants must be checked on")

// world plays a user, a hostile model, agents and faults in any order. It keeps its own account of
// what the user has consented to, and checks every send against that.
type world struct {
	*rig
	ledger
	open    []spoken
	turnOf  map[*fakeprovider.Conn]int
	alive   []*agent
	agentOf map[*desk]*agent
	// standby and enrolment compete with calls for the microphone.
	standby, enrolment *mic.Lease
	// faults are mended by calling them.
	faults []func()
}

// spoken is an utterance whose transcript has yet to come.
type spoken struct {
	conn *fakeprovider.Conn
	id   string
	desk *desk
}

// stillSpeaker never asks for sound. Hours of playing silence would take most of the test's time.
func stillSpeaker(string, int, func([]int16), func(error)) (io.Closer, error) {
	return io.NopCloser(nil), nil
}

func newWorld(t *rapid.T) *world {
	traits := rapid.SampledFrom([]providers.Traits{fakeprovider.Dictation, fakeprovider.Tools, fakeprovider.Delegating}).Draw(t, "provider")
	traits.InputRate = mic.Rate // so that no resampler blurs a forbidden sample
	w := &world{rig: rigWith(t, traits, stillSpeaker), turnOf: map[*fakeprovider.Conn]int{}, agentOf: map[*desk]*agent{}}
	w.accounts, w.audioChecked = map[*desk]*account{}, map[*fakeprovider.Conn]int{}
	w.run(func() { w.settled = w.audit })
	return w
}

// rest leaves the product alone with whatever calls and sends it has.
func (w *world) rest() {
	w.mend()
	w.letGo(&w.standby)
	w.letGo(&w.enrolment)
	w.wait(time.Hour)
}

func TestInvariantsHoldInAnyOrder(t *testing.T) {
	var steps, calls, sends, samples int
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			w := newWorld(t)
			defer w.close()
			defer w.rest()
			acts := map[string]func(*rapid.T){}
			for name, act := range w.acts() {
				acts[name] = func(t *rapid.T) {
					act(t) // one that has nothing to act on skips, and is not counted
					w.check(t)
					steps++
				}
			}
			t.Repeat(acts)

			w.rest()
			w.check(t)
			w.checkAllIsOver(t)
			calls, sends, samples = calls+len(w.provider.Conns()), sends+w.sends, samples+w.samplesOut
		})
	})
	t.Logf("%d steps, %d calls, %d sends, %d frames out", steps, calls, sends, samples/mic.FrameSamples)
	if steps < *leastSteps || sends == 0 || samples == 0 {
		t.Error("too little happened to test the invariants")
	}
}
