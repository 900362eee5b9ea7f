package assistant

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

var withMutants = flag.Bool("mutants", false, "check that the property test fails when a safeguard is taken out")

// mutants each take one safeguard out, and name the invariant that must then break.
var mutants = map[string]struct{ file, safeguard, without, breaks string }{
	"a cancel misses a send that waits for speech": {
		"consent/offer.go", "\tcase Idle:\n", "\tcase Idle, AwaitingSpeech:\n", "no send without consent",
	},
	"a send does not wait for the model's draft": {
		"gate.go", "Undrafted: s.undrafted.Any(), Drafting: s.undrafted.Open() && a.modelFor(s) != nil,", "", "nothing said is missing from a send",
	},
	"a call ends with words undrafted": {
		"conversation.go", "a.dictate(c.session, take())", "a.dictate(c.session, take()[:0])", "no word is lost",
	},
	"an unacknowledged send is forgotten": {
		"consent/delivery.go", "m.unknown = unknown{text: text, first: first, last: attempt}", "_ = first", "no request arrives twice",
	},
	"the queue stays on an idle session": {
		"consent/delivery.go", "len(m.queue) > 0 && !f.Busy", "len(m.queue) > QueueLimit && !f.Busy", "a queued send leaves next or never",
	},
	"the queue outlives a failed turn or a typed prompt": {
		"queue.go", "effect := s.consent.Dequeue()", "effect := consent.Effect{}", "a queued send leaves next or never",
	},
	"a command does not wait for the speech after it": {
		"gate.go", "Hearing: a.hearing(s),", "", "no send without consent|nothing leaves while speech is unjudged|nothing said is missing from a send",
	},
	"a call outlives the choice of another binding": {
		"controls.go", "c.call.Binding() != picked", "c.call.Binding() == picked+picked", "audio goes only to the binding that is shown",
	},
	"a restart forgets the drafts": {
		"saved.go", "s.draft.Restore(kept.Saved)", "", "no word is lost",
	},
}

func TestThePropertyTestNoticesEachMissingSafeguard(t *testing.T) {
	for name, m := range mutants {
		t.Run(name, func(t *testing.T) {
			source, err := os.ReadFile(m.file)
			must.Equal(t, err, nil)
			must.Equal(t, strings.Count(string(source), m.safeguard), 1)
			if !*withMutants {
				return // compiling and searching take minutes, so that is left to `make soak`
			}
			original, _ := filepath.Abs(m.file)
			mutated, overlay := filepath.Join(t.TempDir(), "mutated.go"), filepath.Join(t.TempDir(), "overlay.json")
			replace, _ := json.Marshal(struct{ Replace map[string]string }{map[string]string{original: mutated}})
			must.Equal(t, os.WriteFile(mutated, []byte(strings.Replace(string(source), m.safeguard, m.without, 1)), 0o600), nil)
			must.Equal(t, os.WriteFile(overlay, replace, 0o600), nil)
			out, _ := exec.Command("go", "test", "-overlay", overlay, "-vet=off", "-run", "InvariantsHold", ".",
				"-rapid.checks=5000", "-rapid.nofailfile", "-rapid.shrinktime=0").CombinedOutput()
			found := regexp.MustCompile(`(after \d+ tests: |Original traceback \()(` + m.breaks + `).*`).Find(out)
			if found == nil {
				t.Fatalf("it did not report %q:\n%.2000s", m.breaks, out)
			}
			t.Logf("%s", found)
		})
	}
}
