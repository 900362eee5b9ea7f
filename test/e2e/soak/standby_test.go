package soak_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"earshot/internal/mic"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
)

const (
	wakesPerCheckpoint = 3
	// Sound that stutters on a busy machine can hide the phrase, so it is said up to this often.
	wakeTries = 3
	wakeWait  = 10 * time.Second
)

// sleeper is a user whose tray stands by.
type sleeper struct {
	*user
	background               []string
	phrase                   string
	wakes, tries, falseWakes int
}

func TestLongStandby(t *testing.T) {
	if *standbyTime == 0 {
		t.Skip("`make soak` runs this")
	}
	s := newSleeper(t)
	s.wake()
	ledger := newLedger(s.user)
	for range wakesPerCheckpoint {
		s.overhear(time.Now())
		s.wake()
	}
	ledger.checkpoint(fmt.Sprintf("after %d wakes to warm up", wakesPerCheckpoint))

	began := time.Now()
	const stretches = checkpoints * wakesPerCheckpoint
	for stretch := 1; stretch <= stretches; stretch++ {
		s.overhear(began.Add(*standbyTime * time.Duration(stretch) / stretches))
		s.wake()
		if stretch%wakesPerCheckpoint == 0 {
			ledger.checkpoint(fmt.Sprint("after ", time.Since(began).Round(time.Second)))
		}
	}
	ledger.close()
	must.Equal(t, s.agent.Prompts(), nil)
	t.Logf("%d wakes for %d sayings of the phrase, and %d without it", s.wakes, s.tries, s.falseWakes)
}

func newSleeper(t *testing.T) *sleeper {
	s := &sleeper{user: newUser(t), phrase: t.TempDir() + "/phrase.wav"}
	desktop.Run(t, "sox", voice.Say(t, program.WakePhrase+", remove the second button."), s.phrase, "pad", "1", "0")
	for _, recording := range slices.Concat(voice.Read(t), voice.Cards(t)) {
		s.background = append(s.background, recording.Path)
	}
	noises := voice.Noises(mic.Rate, 5)
	for _, name := range slices.Sorted(maps.Keys(noises)) {
		s.background = append(s.background, program.Sound(t, noises[name], mic.Rate))
	}
	s.Run(append([]string{"wake", "enroll"}, s.WakeTakes()...)...)
	s.Run("wake", "on")
	s.Start()
	s.agent = s.AttachAgent()
	return s
}

func (s *sleeper) woke() bool {
	return slices.ContainsFunc(s.History(), func(seen program.Seen) bool { return seen.Mic == protocol.MicCall })
}

func (s *sleeper) standBy() {
	s.awaitNoCall(protocol.MicStandby)
	s.Forget()
}

// overhear plays speech and noise, at least one recording.
func (s *sleeper) overhear(until time.Time) {
	s.doing = fmt.Sprintf("standby after wake %d", s.wakes)
	for more := true; more; more = time.Now().Before(until) {
		s.standBy()
		s.Play(s.background[s.random.IntN(len(s.background))])
		if s.woke() {
			s.falseWakes++
			s.op(protocol.OpCallEnd)
		}
	}
}

// wake says the phrase and a request, and hangs up once words are in the draft.
func (s *sleeper) wake() {
	s.wakes++
	s.doing = fmt.Sprintf("wake %d", s.wakes)
	s.standBy()
	s.prepare(nil, "Fix the parser.")
	for try := 1; !s.woke(); try++ {
		if try > wakeTries {
			s.t.Fatalf("no wake, though the phrase was said %d times", wakeTries)
		}
		s.tries++
		s.Play(s.phrase)
		for end := time.Now().Add(wakeWait); !s.woke() && time.Now().Before(end); {
			time.Sleep(50 * time.Millisecond)
		}
	}
	s.Await("more words in the draft", func(now protocol.Snapshot) bool { return len(now.Draft.Text) > len(s.draft) })
	s.op(protocol.OpCallEnd)
	s.standBy()
}
