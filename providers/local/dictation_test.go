//go:build linux

package local

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
)

// numbered makes every frame of pcm unique. It returns a model that hears one word, its position, in every
// tenth frame that is loud, and what that makes of the whole.
func numbered(pcm []int16) (hear func(asked) speech.Result, said string) {
	random := rand.New(rand.NewPCG(1, 2))
	wordAt := map[[frameSamples]int16]string{}
	for i := 0; (i+1)*frameSamples <= len(pcm); i += 10 {
		f := pcm[i*frameSamples:][:frameSamples]
		if audio.Level(f) > 0.6 {
			f[0], f[1] = f[0]^int16(random.IntN(64)), f[1]^int16(random.IntN(64))
			f[2], f[3] = f[2]^int16(random.IntN(64)), f[3]^int16(random.IntN(64))
			wordAt[[frameSamples]int16(f)] = fmt.Sprint(" w", i)
			said += fmt.Sprint(" w", i)
		}
	}
	return func(request asked) speech.Result {
		if len(request.PCM) > 30*speech.Rate {
			return speech.Result{}
		}
		var words []speech.Word
		for i := range len(request.PCM) / frameSamples {
			if word := wordAt[[frameSamples]int16(request.PCM[i*frameSamples:])]; word != "" {
				words = append(words, speech.Word{Text: strings.TrimSpace(word), Start: durationOf(i), End: durationOf(i + 5), Confidence: 0.9})
			}
		}
		result := sure(wordsOf(words).text)
		result.Words = words
		return result
	}, strings.TrimSpace(said)
}

func TestALongHoldLosesAndRepeatsNothing(t *testing.T) {
	withPauses, _ := reading(t, 1)
	for name, pcm := range map[string][]int16{
		"five minutes":     slices.Repeat(append(withPauses, silence(300*time.Millisecond)...), 12),
		"without a breath": slices.Repeat(sentence(t, 0)[speech.Rate:6*speech.Rate], 10),
		"a long think":     slices.Concat(sentence(t, 1), silence(40*time.Second), sentence(t, 4)),
	} {
		t.Run(name, func(t *testing.T) {
			hear, said := numbered(pcm)
			must.Equal(t, len(said) > 50, true)
			r := scripted(t, hear)
			r.dial(protocol.ModeHold)
			r.begin("long", nil)
			for chunk := range slices.Chunk(pcm, 4321) {
				r.send(chunk)
			}
			r.end()
			must.Equal(t, r.final(), providers.Transcript{Utterance: "long", Text: said, Final: true})
		})
	}
}

func TestEachHoldGetsOneFinalInOrder(t *testing.T) {
	first, last := sentence(t, 1), sentence(t, 0)
	answer := make(chan struct{})
	r := scripted(t, func(request asked) speech.Result {
		<-answer
		if len(request.PCM) < (len(first)+len(last))/2 {
			return sure("First.")
		}
		return sure("Last.")
	})
	r.dial(protocol.ModeHold)
	r.hold("slow", first)
	r.hold("tap", nil)
	r.hold("silent", silence(time.Second))
	r.hold("last", last)
	close(answer)
	for _, want := range [][2]string{{"slow", "First."}, {"tap", ""}, {"silent", ""}, {"last", "Last."}} {
		must.Equal(t, r.final(), providers.Transcript{Utterance: want[0], Text: want[1], Final: true})
	}
	must.Code(t, r.conn.Close(), "")
	r.mustClose("")
}

// untilTheFirstWords answers one request, and leaves each later one to then.
func untilTheFirstWords(t *testing.T, mode protocol.CallMode, then func(asked) speech.Result) *rig {
	var answered atomic.Bool
	r := scripted(t, func(request asked) speech.Result {
		if answered.Swap(true) {
			return then(request)
		}
		return sure("Fix the")
	})
	r.dial(mode)
	id, opening := "hold", sentence(t, 0)[:2*speech.Rate]
	if mode == protocol.ModeHold {
		r.begin(id, opening)
	} else {
		r.send(opening)
		id = r.next().(providers.SpeechStarted).Utterance
	}
	must.Equal[providers.Event](t, r.next(), providers.Transcript{Utterance: id, Text: "Fix the"})
	r.send(sentence(t, 0)[2*speech.Rate : 4*speech.Rate])
	return r
}

func neverAnswer(request asked) speech.Result {
	<-request.cancelled
	return speech.Result{}
}

func TestAKilledEngineKeepsTheWordsSoFar(t *testing.T) {
	for _, mode := range []protocol.CallMode{protocol.ModeHold, protocol.ModeHandsFree} {
		t.Run(string(mode), func(t *testing.T) {
			r := untilTheFirstWords(t, mode, neverAnswer)
			killed := r.engine()
			killed.Stop()
			final := r.final()
			must.Equal(t, final, providers.Transcript{Utterance: final.Utterance, Text: "Fix the", Final: true, Unsure: true})
			r.mustClose(notices.RecogniserFailed)
			r.end() // harmless
			r.dial(mode)
			must.Equal(t, r.engine() != killed, true)
		})
	}
}

func TestAFailedPassEndsTheCallWithTheWordsSoFar(t *testing.T) {
	r := untilTheFirstWords(t, protocol.ModeHold, func(asked) speech.Result { return speech.Result{} })
	r.end()
	must.Equal(t, r.final(), providers.Transcript{Utterance: "hold", Text: "Fix the", Final: true, Unsure: true})
	r.mustClose(notices.RecogniserFailed)
}

func TestHangingUpAbandonsAPassAndKeepsTheEngine(t *testing.T) {
	asking := make(chan struct{}, 2)
	r := untilTheFirstWords(t, protocol.ModeHold, func(request asked) speech.Result {
		asking <- struct{}{}
		return neverAnswer(request)
	})
	r.end()
	<-asking
	must.Code(t, r.conn.Close(), "")
	r.mustClose("")
	must.Equal(t, closed(r.engine().Exited()), false)
}

func TestAPassMadeDuringAPauseIsTheFinalOne(t *testing.T) {
	var passes atomic.Int32
	r := scripted(t, func(asked) speech.Result { passes.Add(1); return sure("Done.") })
	r.dial(protocol.ModeHold)
	r.begin("hold", append(sentence(t, 1), silence(time.Second)...))
	r.next()
	r.send(silence(time.Second))
	r.end()
	must.Equal(t, r.final().Text, "Done.")
	must.Equal(t, passes.Load(), 1)
}

func TestMutingFinishesAnUtteranceAndHearsNoMore(t *testing.T) {
	private := sentence(t, 0)
	r := scripted(t, func(request asked) speech.Result {
		if len(request.PCM) > 5*speech.Rate {
			return sure("Overheard.")
		}
		return sure("Fix the bug.")
	})
	r.dial(protocol.ModeHandsFree)
	for range 2 {
		r.send(sentence(t, 1)[:2*speech.Rate])
		must.Code(t, r.conn.SetMuted(true), "")
		must.Equal(t, r.final().Text, "Fix the bug.")
		r.send(private, silence(2*time.Second))
		must.Code(t, r.conn.SetMuted(false), "")
	}
}

func TestTooMuchWaitingSpeechEndsTheCall(t *testing.T) {
	r := scripted(t, func(asked) speech.Result { return speech.Result{} })
	r.dial(protocol.ModeHold)
	// Put there directly, because listening to ten minutes is slow.
	must.Code(t, r.conn.(*conn).do(func(d *dictation) {
		d.beginHold("long")
		d.open.last().frames = make([]frame, maxBacklog+1)
	}), "")
	must.Equal(t, r.final().Utterance, "long")
	closed, _ := r.next().(providers.Closed)
	must.Code(t, closed.Err, notices.RecogniserBehind)
}

func TestAPitchlessSoundCountsOnlyIfItIsAnAnswer(t *testing.T) {
	burst := voice.Noises(speech.Rate, 1)["hiss"][:speech.Rate/4]
	for name, c := range map[string]struct {
		heard    speech.Segment
		reported bool
	}{
		"yes":          {segment("Yes.", 0.7), true},
		"stop":         {segment("Stop!", 0.7), true},
		"a guess":      {segment("Yes.", 0.2), false},
		"a cough":      {segment("Yeah.", 0.9), false},
		"an invention": {segment("Thank you.", 0.9), false},
	} {
		t.Run(name, func(t *testing.T) {
			decoded := make(chan struct{}, 8)
			r := scripted(t, func(asked) speech.Result {
				decoded <- struct{}{}
				return speech.Result{Segments: []speech.Segment{c.heard}}
			})
			r.dial(protocol.ModeHandsFree)
			r.send(silence(time.Second), burst, silence(time.Second/2))
			<-decoded
			for waiting := 1; waiting > 0; {
				left := make(chan int)
				must.Code(t, r.conn.(*conn).do(func(d *dictation) { left <- len(d.queue) }), "")
				waiting = <-left
			}
			if c.reported {
				id := r.next().(providers.SpeechStarted).Utterance
				must.Equal(t, r.final(), providers.Transcript{Utterance: id, Text: c.heard.Text, Final: true})
			}
			must.Code(t, r.conn.Close(), "")
			r.mustClose("")
		})
	}
}
