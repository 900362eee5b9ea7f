package policy

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"earshot/hotkey"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/must"
)

// key is the talk key doing something, and then a pause.
func (r *rig) key(event hotkey.Event, pause time.Duration) {
	r.loop.Post(func() { r.TalkKey(event, time.Now()) })
	r.wait(pause)
}

func (r *rig) doubleTap(down hotkey.Event) {
	for range 2 {
		r.key(down, 80*time.Millisecond)
		r.key(hotkey.Up, 120*time.Millisecond)
	}
}

// speak starts a loud voice whose pitch wanders.
func (r *rig) speak(length time.Duration) {
	phase := 0.0
	for i := range int(length / (20 * time.Millisecond)) {
		frame := make([]int16, mic.FrameSamples)
		for j := range frame {
			phase += 2 * math.Pi * (150 + 30*math.Sin(float64(i)/8)) / mic.Rate
			frame[j] = int16(12000*math.Sin(phase) + 5000*math.Sin(2*phase) + 3000*math.Sin(3*phase))
		}
		r.speech <- frame
	}
}

// voiced is how much of speak's voice there is in audio, to the nearest frame.
func voiced(audio []int16, rate int) (length time.Duration) {
	loud := func(sample int16) bool { return sample > 2*roomNoise }
	for piece := range slices.Chunk(audio, rate/100) {
		if slices.ContainsFunc(piece, loud) {
			length += 10 * time.Millisecond
		}
	}
	return length.Truncate(20 * time.Millisecond)
}

func TestALoneModifierLosesNoSoundAndAddsNone(t *testing.T) {
	for name, before := range map[string]func(*rig){
		"a closed microphone": func(*rig) {},
		"standby":             (*rig).standBy,
		"an open call":        func(r *rig) { r.dictate("Some words.") },
	} {
		// The hold begins at key-up, and while the key is down.
		for _, length := range []time.Duration{600 * time.Millisecond, 4 * time.Second} {
			t.Run(name+"/"+length.String(), func(t *testing.T) {
				withRig(t, func(r *rig) {
					before(r)
					r.wait(time.Millisecond) // off the instant at which a frame comes
					r.key(hotkey.ModifierDown, 0)
					r.speak(length)
					r.wait(length)
					must.Equal(t, r.shown.Call.Listening, true)
					r.key(hotkey.Up, 100*time.Millisecond)
					r.speak(time.Second)
					r.wait(time.Second)
					must.Equal(t, voiced(r.local.Last().Seen().Audio, r.local.Traits().InputRate), length)
					r.transcribe("Fix it.")
					must.Contain(t, r.shown.Draft.Text, "Fix it.")
				})
			})
		}
	}
}

func TestChordsOpenNoCall(t *testing.T) {
	withRig(t, func(r *rig) {
		r.useCloud()
		random := rand.New(rand.NewPCG(14, 500))
		for i := range 20 {
			pause := time.Duration(random.Int64N(int64(longestChord)))
			if i%10 == 0 { // in a quiet room a chord may take much longer
				pause *= 3
			} else {
				r.speak(pause)
			}
			r.key(hotkey.ModifierDown, pause)
			r.key(hotkey.Chord, 50*time.Millisecond)
			r.key(hotkey.Up, 100*time.Millisecond)
			r.wantMic(protocol.MicFree)
		}
		must.Equal(t, len(r.cloud.Conns()), 0)
		must.Equal(t, r.notice(), "")

		r.speak(longestChord + time.Second)
		r.key(hotkey.ModifierDown, longestChord+time.Second)
		must.Equal(t, len(r.cloud.Last().Seen().Holds), 1)
	})
}

func TestALateKeyDiscardsAShortHoldButNotALongOne(t *testing.T) {
	for after, draft := range map[time.Duration]string{3 * time.Second: "", 8 * time.Second: "Fix it."} {
		withRig(t, func(r *rig) {
			r.speak(after)
			r.key(hotkey.ModifierDown, after)
			r.key(hotkey.Chord, time.Second)
			r.key(hotkey.Up, 0)
			r.transcribe("Fix it.")
			must.Equal(t, r.shown.Draft.Text, draft)
		})
	}
}

func TestACommandBetweenTwoTapsKeepsThemApart(t *testing.T) {
	withRig(t, func(r *rig) {
		for range 2 {
			r.key(hotkey.Down, 80*time.Millisecond)
			r.key(hotkey.Up, 0)
			must.Equal(t, r.shown.Call.Latched, false)
			r.op(protocol.OpCallEnd)
		}
	})
}

func TestADoubleTapLatches(t *testing.T) {
	for _, down := range []hotkey.Event{hotkey.Down, hotkey.ModifierDown} {
		withRig(t, func(r *rig) {
			r.doubleTap(down)
			r.wait(time.Minute)
			if down == hotkey.ModifierDown {
				r.key(down, 100*time.Millisecond)
				r.key(hotkey.Chord, 0)
				r.key(hotkey.Up, time.Second)
			}
			must.Equal(t, r.shown.Call.Latched && r.shown.Call.Listening && r.escapeIsOurs, true)
			r.key(down, 80*time.Millisecond)
			r.key(hotkey.Up, 0)
			must.Equal(t, r.shown.Call.Latched || r.shown.Call.Listening || r.escapeIsOurs, false)
			r.transcribe("Fix it.")
			must.Equal(t, r.shown.Draft.Text, "Fix it.")

			// Neither slow taps latch, nor a tap and a hold.
			for _, length := range []time.Duration{80 * time.Millisecond, time.Second} {
				r.key(down, 80*time.Millisecond)
				r.key(hotkey.Up, 200*time.Millisecond+time.Second-length)
				r.key(down, length)
				r.key(hotkey.Up, time.Second)
				must.Equal(t, r.shown.Call.Listening, false)
			}
		})
	}
}

func TestEscapeDiscardsAHold(t *testing.T) {
	for name, begin := range map[string]func(*rig){
		"held":     func(r *rig) { r.key(hotkey.Down, time.Second) },
		"latched":  func(r *rig) { r.doubleTap(hotkey.Down) },
		"modifier": func(r *rig) { r.key(hotkey.ModifierDown, time.Second) },
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(r *rig) {
				r.key(hotkey.Down, time.Second)
				r.key(hotkey.Up, time.Second)
				r.speak(time.Second)
				begin(r)
				must.Equal(t, r.escapeIsOurs, true)
				r.key(hotkey.Escape, 0)
				r.key(hotkey.Up, time.Second)
				must.Equal(t, r.escapeIsOurs, false)
				must.Equal(t, r.notice(), notices.HoldDiscarded)

				// The hold before it was still waiting for its text.
				holds := r.local.Last().Seen().Holds
				for i, hold := range slices.Backward(holds) {
					text := "Wrong. Send it."
					if i == 0 {
						text = "Keep this."
					} else if i < len(holds)-1 {
						text = "" // the first of two taps
					}
					r.local.Last().Emit(providers.Transcript{Utterance: hold, Text: text, Final: true})
				}
				r.wait(time.Second)
				must.Equal(t, r.shown.Draft.Text, "Keep this.")
				must.Equal(t, r.shown.Send.State, protocol.SendIdle)
			})
		})
	}
}

func TestAVoiceModelNeverHearsTheEndOfADiscardedHold(t *testing.T) {
	withRig(t, func(r *rig) {
		r.useCloud()
		r.key(hotkey.Down, time.Second)
		r.cloud.Last().Emit(providers.Transcript{Utterance: r.cloud.Last().Seen().Holds[0], Text: "Delete"})
		r.wait(time.Second)
		r.key(hotkey.Escape, time.Second)
		r.wantEnded(r.cloud, notices.HoldDiscarded)
		must.Equal(t, r.cloud.Last().Seen().EndedHolds, 0)
		must.Equal(t, r.shown.Draft.Text+r.shown.Draft.Waiting, "")
	})
}

func TestALoneModifierStopsACountdownAtOnce(t *testing.T) {
	withRig(t, func(r *rig) {
		r.attach()
		r.dictate("Fix the login test. Send it.")
		must.Equal(t, r.shown.Send.State, protocol.SendCountdown)
		r.key(hotkey.ModifierDown, 0)
		must.Equal(t, r.shown.Send.State, protocol.SendIdle)
	})
}

func TestALockEndsTheRecordingOfALoneModifier(t *testing.T) {
	withRig(t, func(r *rig) {
		r.key(hotkey.ModifierDown, time.Second)
		r.wantMic(protocol.MicKey)
		r.run(func() { r.SetAway(true) })
		r.key(hotkey.Up, time.Second)
		r.wantMic(protocol.MicFree)
		must.Equal(t, len(r.local.Conns()), 0)
	})
}
