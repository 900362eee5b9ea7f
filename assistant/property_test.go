package assistant

import (
	"flag"
	"io"
	"testing"
	"time"

	"pgregory.net/rapid"

	"earshot/call"
	"earshot/internal/mic"
	"earshot/providers"
	"earshot/test/testkit/fakeprovider"
)

// Rapid draws the length of each run, and stops early without failing when the test's deadline nears.
var leastSteps = flag.Int("least-steps", 1, "how many random steps the invariants must be checked on")

// world plays a user, voice models, agents and faults in any order. Its ledger knows what the user meant,
// and holds everything that Earshot shows and sends against that.
type world struct {
	*rig
	ledger
	story
	// speech is every turn whose final transcript has yet to come. speaking is the one that has not ended.
	speech   []*spokenTurn
	speaking *spokenTurn
	lineOf   map[*call.Call]*line
	holds    map[*call.Call]int
	alive    []*agent
	// turnSeen is when each agent last began or ended a turn.
	turnSeen map[*agent]time.Time
	// standby and enrolment compete with calls for the microphone.
	standby, enrolment *mic.Lease
	// faults are mended by calling them.
	faults []func()
}

// binding has a sample of its own, which the microphone hears while it is the one picked.
type binding struct {
	name   string
	traits providers.Traits
	sample int16
}

var bindings = []binding{
	{"local", fakeprovider.Dictation, 1}, {"tools", fakeprovider.Tools, 2}, {"delegating", fakeprovider.Delegating, 3},
}

func (b binding) exactTraits() providers.Traits {
	b.traits.InputRate = mic.Rate // so that no resampler blurs a sample
	return b.traits
}

// stillSpeaker never asks for sound. Hours of playing silence would take most of the test's time.
func stillSpeaker(string, int, func([]int16), func(error)) (io.Closer, error) {
	return io.NopCloser(nil), nil
}

func newWorld(t *rapid.T) *world {
	w := &world{rig: rigWith(t, fakeprovider.Dictation, stillSpeaker), lineOf: map[*call.Call]*line{}, holds: map[*call.Call]int{}}
	w.accounts, w.audioChecked, w.allowed = map[string]*account{}, map[*fakeprovider.Conn]int{}, map[string][]string{}
	w.turnSeen = map[*agent]time.Time{}
	w.pickAnyBinding(t)
	w.run(func() { w.settled, w.preferences.Tidy = w.audit, true })
	if rapid.IntRange(0, 3).Draw(t, "with an agent") < 3 {
		w.alive = append(w.alive, w.attachAny(t))
	}
	return w
}

// rest leaves the product alone with whatever calls and sends it has.
func (w *world) rest() {
	w.stopSpeaking()
	w.mend()
	w.letGo(&w.standby)
	w.letGo(&w.enrolment)
	w.wait(2 * time.Hour)
}

func TestInvariantsHoldInAnyOrder(t *testing.T) {
	var steps, calls, sends, words, samples int
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			w := newWorld(t)
			defer w.close()
			defer w.rest()
			acts := map[string]func(*rapid.T){}
			for name, act := range w.acts() {
				acts[name] = func(t *rapid.T) {
					w.note("%s", name)
					act(t) // one that has nothing to act on skips, and is not counted
					w.check(t)
					steps++
				}
			}
			t.Repeat(acts)

			w.rest()
			w.check(t)
			w.checkAllIsOver(t)
			calls, sends, words, samples = calls+len(w.lineOf), sends+w.sends, words+w.wordsHeard, samples+w.samplesOut
		})
	})
	t.Logf("%d steps, %d calls, %d sends, %d words followed, %d frames out", steps, calls, sends, words, samples/mic.FrameSamples)
	if steps < *leastSteps || sends == 0 || words == 0 || samples == 0 {
		t.Error("too little happened to test the invariants")
	}
}
