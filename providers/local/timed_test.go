//go:build linux

package local

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech"
	"earshot/test/testkit/must"
)

var european = []string{english, "de", "ru"}

// timedFrom gives text's words 300 ms each, from a time in milliseconds.
func timedFrom(start int, text string, confidence float64) (words []speech.Word) {
	const each = 300 * time.Millisecond
	for i, word := range strings.Fields(text) {
		at := time.Duration(start)*time.Millisecond + time.Duration(i)*each
		words = append(words, speech.Word{Text: word, Start: at, End: at + each, Confidence: confidence})
	}
	return words
}

func TestPassesAreJoinedAtAWordThatBothHeard(t *testing.T) {
	for name, c := range map[string]struct {
		earlier string
		from    int
		later   string
		want    string // empty if they do not fit
	}{
		"the edges are dropped":    {"fix the flaky test in the bill.", 900, "Best in the billing module.", "fix the flaky test in the billing module."},
		"capitals and punctuation": {"run it again.", 600, "Again, but slowly.", "run it again, but slowly."},
		"a word said twice":        {"I know that that", 640, "that that fails.", "I know that that fails."},
		"a phrase said twice":      {"go on go on", 600, "go on go on", "go on go on go on"},
		"a late negation":          {"and then we do", 300, "Then we don't send it.", "and then we don't send it."},
		"another language":         {"fix the flaky test", 300, "Зе флейки тест нау.", ""},
		"the same word elsewhere":  {"send the first one", 900, "and then send", ""},
		"nothing":                  {"fix the flaky test", 300, "", ""},
	} {
		joined, fits := splice(timedFrom(0, c.earlier, 1), timedFrom(c.from, c.later, 1), time.Duration(c.from)*time.Millisecond)
		if got := wordsOf(joined).text; got != c.want || fits != (c.want != "") {
			t.Errorf("%s: got %q, %v", name, got, fits)
		}
	}
}

func TestDoubtIsAboutTheLastSentence(t *testing.T) {
	for name, c := range map[string]struct {
		words  []speech.Word
		unsure bool
	}{
		"a clear command":              {slices.Concat(timedFrom(0, "Fix goleak.", 0.1), timedFrom(600, "Send it.", 0.9)), false},
		"one guessed word in it":       {slices.Concat(timedFrom(0, "Now", 0.3), timedFrom(300, "send it.", 1)), true},
		"one odd name in a request":    {slices.Concat(timedFrom(0, "Please have a look at", 0.9), timedFrom(1500, "goleak.", 0.1)), false},
		"a request that is all a blur": {timedFrom(0, "Please have a look at it.", 0.3), true},
	} {
		if got := wordsOf(c.words).confidence < guesswork; got != c.unsure {
			t.Errorf("%s: unsure is %v", name, got)
		}
	}
}

// dictateSlowly waits for each pass, as speech in real time does, and returns the final text.
func (r *rig) dictateSlowly(pcm []int16, cost float64) providers.Transcript {
	d, err := openDecoder(r.Context(), r.engines, r.options)
	must.Code(r, err, "")
	defer d.close()
	u, ear := newUtterance(""), newEar()
	pass := func(p *piece) {
		d.cost = cost
		p.latest, err = d.decode(r.Context(), clipOf(p))
		must.Code(r, err, "")
		u.retire(p)
	}
	for chunk := range slices.Chunk(pcm, 60*frameSamples) {
		ear.listen(chunk, u.add)
		if p := u.settle(); !p.coveredBy(p.latest.upTo) {
			pass(p)
		}
	}
	u.end(ear.flush())
	for p := u.settle(); p != nil; p = u.settle() {
		pass(p)
	}
	return d.finalOf(u)
}

func TestALongHoldIsDecodedInShortWindows(t *testing.T) {
	withPauses, _ := reading(t, 1)
	for name, pcm := range map[string][]int16{
		"a minute":     slices.Repeat(append(withPauses, silence(300*time.Millisecond)...), 2),
		"a long think": slices.Concat(sentence(t, 1), silence(40*time.Second), sentence(t, 4)),
	} {
		t.Run(name, func(t *testing.T) {
			for i, sample := range pcm {
				pcm[i] = audio.Clip(4 * float64(sample)) // or the quiet stretches would have no words, and be tried again
			}
			hear, said := numbered(pcm)
			longest := 0
			r := newRig(t).script(european, func(request asked) speech.Result {
				longest = max(longest, len(request.PCM))
				return hear(request)
			})
			must.Equal(t, r.dictateSlowly(pcm, 1).Text, said)
			if longest > 6*speech.Rate {
				t.Errorf("a pass took %d s of audio", longest/speech.Rate)
			}
		})
	}
}

func TestAWindowThatMisleadsTheModelIsWidened(t *testing.T) {
	pcm := sentence(t, 0)
	hear, said := numbered(pcm)
	first := strings.Fields(said)[0]
	for name, kept := range map[string]int{"it writes nothing": 0, "it stops after a word": 1} {
		r := newRig(t).script(european, func(request asked) speech.Result {
			result := hear(request)
			if len(result.Words) > 0 && result.Words[0].Text != first {
				result.Words = result.Words[:kept]
			}
			return result
		})
		if got := r.dictateSlowly(pcm, 1).Text; got != said {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

// Passes run beside the audio here, so they are cancelled and overtaken as in a call.
func TestWindowsLoseNothingInACall(t *testing.T) {
	pcm, _ := reading(t, 2)
	hear, said := numbered(pcm)
	var passes atomic.Int32
	r := newRig(t).script(european, func(request asked) speech.Result {
		passes.Add(1)
		return hear(request)
	})
	r.dial(protocol.ModeHold)
	r.begin("long", nil)
	for chunk := range slices.Chunk(pcm, 4321) {
		r.send(chunk)
		time.Sleep(time.Millisecond)
	}
	r.end()
	must.Equal(t, r.final(), providers.Transcript{Utterance: "long", Text: said, Final: true})
	must.Equal(t, passes.Load() > 1, true)
}
