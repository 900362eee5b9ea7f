package pace

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"earshot/internal/audio"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab"
)

const (
	rate = 16000
	size = rate / 50
)

// outcome is what has left a pacer.
type outcome struct {
	pcm   []int16
	times []time.Time
	idles int
}

type rig struct {
	*Pacer
	mu sync.Mutex
	outcome
}

func paced(t *testing.T, idles bool, test func(*testing.T, *rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{Pacer: New(rate)}
		sink := Sink{Frame: func(pcm []int16) error {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.pcm, r.times = append(r.pcm, pcm...), append(r.times, time.Now())
			return nil
		}}
		if idles {
			sink.Idle = func() error {
				r.mu.Lock()
				defer r.mu.Unlock()
				r.idles++
				return nil
			}
		}
		go r.Run(t.Context().Done(), sink) //nolint:errcheck // this sink cannot fail
		synctest.Wait()
		test(t, r)
	})
}

func (r *rig) after(d time.Duration) outcome {
	time.Sleep(d)
	synctest.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.outcome
}

func tone(d time.Duration) []int16    { return voicelab.Tone(rate, d) }
func silence(d time.Duration) []int16 { return voicelab.Silence(rate, d) }

func contains(whole, part []int16) bool {
	for at := range len(whole) - len(part) + 1 {
		if slices.Equal(whole[at:at+len(part)], part) {
			return true
		}
	}
	return false
}

func TestABacklogLeavesInRealTime(t *testing.T) {
	paced(t, true, func(t *testing.T, r *rig) {
		lent := tone(time.Second)
		must.Code(t, r.Write(lent), "")
		clear(lent)
		got := r.after(time.Minute)
		must.Equal(t, slices.Equal(got.pcm, tone(time.Second)), true)
		for i, at := range got.times {
			must.Equal(t, at.Sub(got.times[0]), time.Duration(i)*Frame)
		}
		must.Equal(t, got.idles, 2)
	})
}

func TestPausesInABacklogShrinkToHalfASecond(t *testing.T) {
	paced(t, true, func(t *testing.T, r *rig) {
		word := tone(400 * time.Millisecond)
		must.Code(t, r.Write(slices.Concat(word, silence(5*time.Second), word)), "")
		got := r.after(time.Minute).pcm
		must.Equal(t, slices.Equal(got[:len(word)], word) && slices.Equal(got[len(got)-len(word):], word), true)
		// The voice detector's hangover comes on top.
		must.Near(t, time.Duration(len(got)-2*len(word))*time.Second/rate, 650*time.Millisecond, 150*time.Millisecond)
	})
}

func TestNothingOfAQuietVoiceIsSkipped(t *testing.T) {
	for _, recording := range voice.Read(t)[:2] {
		spoken := voice.Samples(t, recording.Path, rate)
		faint := make([]int16, len(spoken))
		for i, sample := range spoken {
			faint[i] = sample / 30
		}
		paced(t, true, func(t *testing.T, r *rig) {
			must.Code(t, r.Write(slices.Concat(silence(time.Second), faint)), "")
			got := r.after(time.Minute).pcm
			for at := 0; at+size <= len(spoken); at += size {
				if audio.Level(spoken[at:at+size]) > audio.Level(spoken)-15*decibel && !contains(got, faint[at:at+size]) {
					t.Fatalf("the frame at sample %d was skipped", at)
				}
			}
		})
	}
}

func TestLiveAudioPassesWholeThroughJitter(t *testing.T) {
	paced(t, true, func(t *testing.T, r *rig) {
		spoken := slices.Concat(tone(time.Second), silence(2*time.Second), tone(time.Second))
		r.Linger(time.Minute) // even so, no silence may be put into a word
		for piece := range slices.Chunk(spoken, rate/10+7) {
			must.Code(t, r.Write(piece), "")
			time.Sleep(time.Duration(len(piece)) * time.Second / rate)
		}
		must.Equal(t, contains(r.after(time.Second).pcm, spoken), true)
	})
}

func TestAMarkFollowsItsAudio(t *testing.T) {
	paced(t, true, func(t *testing.T, r *rig) {
		word := tone(210 * time.Millisecond)
		reached := make(chan []int16, 1)
		must.Code(t, r.Write(word), "")
		r.Mark(func() error { reached <- slices.Clone(r.pcm); return nil })
		must.Code(t, r.Write(word), "")
		must.Equal(t, slices.Equal(<-reached, slices.Concat(word, silence(10*time.Millisecond))), true)
	})
}

func TestLingerSendsSilenceAndThenIdles(t *testing.T) {
	paced(t, true, func(t *testing.T, r *rig) {
		r.Linger(time.Second)
		got := r.after(time.Hour)
		must.Equal(t, slices.Equal(got.pcm, silence(time.Second)), true)
		must.Equal(t, got.idles, 2)
	})
}

func TestASinkThatCannotIdleGetsSilence(t *testing.T) {
	paced(t, false, func(t *testing.T, r *rig) {
		must.Equal(t, slices.Equal(r.after(time.Second-Frame).pcm, silence(time.Second)), true)
	})
}

func TestAStalledSinkIsNotFloodedAndItsErrorEndsTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, broken := New(rate), errors.New("broken")
		must.Code(t, p.Write(tone(time.Second)), "")
		began, frames := time.Now(), 0
		err := p.Run(nil, Sink{Frame: func([]int16) error {
			frames++
			switch frames {
			case 1:
				time.Sleep(time.Second)
			case 12:
				return broken
			}
			return nil
		}})
		must.Equal(t, err, broken)
		must.Equal(t, time.Since(began), time.Second+10*Frame)
	})
}

func TestTooMuchIsRefused(t *testing.T) {
	must.Code(t, New(rate).Write(silence(MaxBacklog+time.Second)), notices.LiveNetwork)
}

func TestSteadyAudioAllocatesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, spoken := New(rate), tone(400*time.Millisecond)
		go p.Run(t.Context().Done(), Sink{Frame: func([]int16) error { return nil }}) //nolint:errcheck // this sink cannot fail
		must.Equal(t, testing.AllocsPerRun(40, func() {
			for frame := range slices.Chunk(spoken, size) {
				_ = p.Write(frame)
				time.Sleep(Frame)
			}
		}), 0)
	})
}
