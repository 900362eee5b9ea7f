package utterance

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/transport"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab"
)

const (
	rate    = 16000
	ms      = time.Millisecond
	overdue = 8 * time.Second
)

// rig holds the lock except while it waits.
type rig struct {
	*Tracker
	t      *testing.T
	mu     sync.Mutex
	log    []string // starts, and final texts with a ? if they are Unsure
	uplink []int16
}

func track(t *testing.T, mode protocol.CallMode, finishes bool, script func(*rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t}
		r.Tracker = New(Config{
			Lock: &r.mu, Mode: mode, Rate: rate, Finishes: finishes, Overdue: overdue, Emit: r.record,
			Input: Input{
				Begin: func() error { return nil },
				Audio: func(pcm []int16) error { r.uplink = append(r.uplink, pcm...); r.Sent(pcm); return nil },
				End:   func() error { r.Ended(); return nil },
			},
		})
		r.mu.Lock()
		defer r.mu.Unlock()
		defer r.Close()
		script(r)
	})
}

func (r *rig) record(event providers.Event) {
	switch e := event.(type) {
	case providers.SpeechStarted:
		r.log = append(r.log, "start")
	case providers.Transcript:
		if e.Unsure {
			r.log = append(r.log, e.Text+"?")
		} else if e.Final {
			r.log = append(r.log, e.Text)
		}
	}
}

func (r *rig) wait(d time.Duration) {
	r.mu.Unlock()
	defer r.mu.Lock()
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) say(pcm []int16) {
	for frame := range slices.Chunk(pcm, rate/50) {
		must.Code(r.t, r.Audio(frame), "")
		r.wait(20 * ms)
	}
}

// speak is so much voice and the short pause that lets the detector rest.
func (r *rig) speak(d time.Duration) {
	r.say(slices.Concat(voicelab.Tone(rate, d), voicelab.Silence(rate, 300*ms)))
}

func (r *rig) begin(id string) { must.Code(r.t, r.BeginHold(id), "") }
func (r *rig) end()            { must.Code(r.t, r.EndHold(), "") }

func (r *rig) hold(id string, d time.Duration) {
	r.begin(id)
	r.speak(d)
	r.end()
}

func (r *rig) expectAfter(d time.Duration, log ...string) {
	r.t.Helper()
	r.wait(d)
	must.Equal(r.t, r.log, log)
}

func TestWordsAreFinalOnlyOnceTheyAreStill(t *testing.T) {
	track(t, protocol.ModeHold, false, func(r *rig) {
		r.hold("a", 400*ms)
		r.Append("", "send it")
		r.Answered()
		r.expectAfter(settle - ms)
		r.Append("", " now")
		r.expectAfter(settle - ms)
		r.expectAfter(ms, "send it now")
		must.Equal(t, r.Busy(), false)
	})
}

func TestUnansweredWordsWaitLonger(t *testing.T) {
	track(t, protocol.ModeHold, false, func(r *rig) {
		r.hold("a", 400*ms)
		r.Append("", "send it")
		r.expectAfter(settleUnanswered - ms)
		r.expectAfter(ms, "send it")
	})
}

func TestNothingIsFinalWhileTheKeyIsDown(t *testing.T) {
	track(t, protocol.ModeHold, true, func(r *rig) {
		r.begin("a")
		r.speak(400 * ms)
		r.Finish("1", "发送")
		r.Answered()
		r.expectAfter(time.Minute)
		r.speak(400 * ms)
		r.Finish("2", "到日志")
		r.end()
		r.expectAfter(settle, "发送到日志")
	})
}

func TestSoundAfterTheLastWordsMakesThemUnsure(t *testing.T) {
	track(t, protocol.ModeHold, true, func(r *rig) {
		r.begin("a")
		r.speak(300 * ms)
		r.Finish("1", "send it")
		r.speak(300 * ms)
		r.end()
		r.expectAfter(patience, "send it?")
	})
}

func TestTheLengthOfRealSpeechShowsThatWordsAreMissing(t *testing.T) {
	for _, c := range []struct {
		said, rest string
		after      time.Duration
		want       string
	}{
		{"Send it.", "", settle, "Send it"},
		{"Send it to the old logger.", " to the old logger", 2 * time.Second, "Send it to the old logger"},
		{"Send it to the logger, and then write all of it to the disk as well.", "", settleScant, "Send it?"},
	} {
		pcm := voice.Samples(t, voice.Say(t, c.said), rate)
		track(t, protocol.ModeHold, false, func(r *rig) {
			r.begin("a")
			r.say(slices.Concat(pcm, voicelab.Silence(rate, 300*ms)))
			r.end()
			r.Append("", "Send it")
			r.Answered()
			r.wait(c.after)
			if c.rest != "" {
				r.Append("", c.rest)
				r.wait(settle)
			}
			r.expectAfter(0, c.want)
		})
	}
}

func TestHoldsWithoutWords(t *testing.T) {
	track(t, protocol.ModeHold, false, func(r *rig) {
		r.hold("silent", 0)
		r.expectAfter(settleUnanswered, "")
		r.hold("unheard", 400*ms)
		r.expectAfter(overdue-ms, "")
		r.expectAfter(ms, "", "?")
	})
}

func TestAHoldWaitsForTheOneBeforeIt(t *testing.T) {
	track(t, protocol.ModeHold, false, func(r *rig) {
		r.hold("a", 400*ms)
		first := slices.Clone(r.uplink)
		r.hold("b", 400*ms)
		must.Equal(t, len(r.uplink), len(first))
		r.Append("", "don't")
		r.expectAfter(settleUnanswered, "don't")
		must.Equal(t, slices.Equal(r.uplink, slices.Concat(first, first)), true)
		r.Append("", "wait")
		r.expectAfter(settleUnanswered, "don't", "wait")
	})
}

func TestStragglersAreNotTheNextHoldsCommand(t *testing.T) {
	track(t, protocol.ModeHold, false, func(r *rig) {
		r.hold("a", 400*ms)
		r.Append("", "please don't")
		r.wait(settleUnanswered)
		r.begin("b")
		r.Append("", " send it")
		r.speak(400 * ms)
		r.end()
		r.expectAfter(patience, "please don't", "send it?")
	})
}

func TestHandsFreeStragglersAreUnsure(t *testing.T) {
	track(t, protocol.ModeHandsFree, false, func(r *rig) {
		r.speak(400 * ms)
		r.Append("", "please don't")
		r.wait(2 * time.Second)
		r.Append("", " send it")
		r.expectAfter(patience, "start", "please don't", "start", "send it?")
	})
}

func TestSpeechRightAfterAnAnswerIsANewAndUnsureUtterance(t *testing.T) {
	track(t, protocol.ModeHandsFree, false, func(r *rig) {
		r.speak(400 * ms)
		r.Append("", "send it")
		r.Answered()
		r.speak(400 * ms)
		r.Append("", "wait")
		r.expectAfter(patience, "start", "start", "send it?", "wait?")
	})
}

func TestTheNextUtteranceStartsBeforeTheLastIsFinal(t *testing.T) {
	track(t, protocol.ModeHandsFree, true, func(r *rig) {
		r.speak(400 * ms)
		r.Finish("1", "send it")
		r.speak(400 * ms)
		r.Revise("2", "to")
		r.expectAfter(0, "start", "start", "send it")
	})
}

func TestAnOldSoundIsNoPartOfTheNextWords(t *testing.T) {
	track(t, protocol.ModeHandsFree, false, func(r *rig) {
		r.speak(3 * time.Second)
		r.wait(time.Minute)
		must.Equal(t, r.Busy(), false)
		r.speak(400 * ms)
		r.Append("", "send it")
		r.expectAfter(settleUnanswered, "start", "send it")
	})
}

func TestAnEndlessSoundDoesNotHoldTheWordsForEver(t *testing.T) {
	track(t, protocol.ModeHandsFree, false, func(r *rig) {
		r.Append("", "send it")
		for range 15 {
			r.speak(400 * ms)
		}
		r.expectAfter(0, "start", "send it?")
	})
}

func TestALineThatIsReadAgainIsNotDoubled(t *testing.T) {
	track(t, protocol.ModeHold, true, func(r *rig) {
		r.hold("a", 400*ms)
		r.Revise("1", "fix the")
		r.Finish("2", "Fix the test.")
		r.expectAfter(settle, "Fix the test.")
	})
}

func TestAcrossALostConnection(t *testing.T) {
	for _, c := range []struct {
		whole       bool
		again, want string
	}{{true, "send it now", "send it now"}, {true, "", "send it?"}, {false, "", "send it?"}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			track(t, protocol.ModeHold, false, func(r *rig) {
				r.hold("a", 400*ms)
				r.Append("", "send it")
				r.Pause()
				r.expectAfter(time.Minute)
				r.Resume(c.whole)
				if c.whole {
					r.Sent(r.uplink)
					r.Ended()
				}
				r.Append("", c.again)
				r.expectAfter(overdue, c.want)
			})
		})
	}
}

func TestTextBeyondTheBoundIsUnsure(t *testing.T) {
	track(t, protocol.ModeHold, false, func(r *rig) {
		r.hold("a", 400*ms)
		r.Append("", "send it")
		r.Append("", strings.Repeat("x", transport.MaxText))
		r.expectAfter(patience, "send it?")
	})
}

func TestCloseEndsEveryHold(t *testing.T) {
	track(t, protocol.ModeHold, false, func(r *rig) {
		r.hold("a", 400*ms)
		r.Append("", "send it")
		r.begin("b")
		r.Close()
		r.expectAfter(time.Minute, "send it?", "?")
	})
}

func TestHoldsThatWaitAreBounded(t *testing.T) {
	track(t, protocol.ModeHold, true, func(r *rig) {
		r.hold("first", time.Second)
		r.begin("second")
		must.Code(t, r.Audio(make([]int16, maxWaiting/time.Second*rate)), "")
		must.Code(t, r.Audio(make([]int16, rate/50)), notices.LiveNetwork)
	})
}
