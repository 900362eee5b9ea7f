package loop

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestATimerStoppedAfterItFiredDoesNotRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New()
		go l.Run(t.Context(), func() {})
		var stopped, kept Timer
		var ran []string
		l.Post(func() {
			stopped.Set(l, time.Second, func() { ran = append(ran, "stopped") })
			kept.Set(l, time.Second, func() { ran = append(ran, "kept") })
			time.Sleep(2 * time.Second) // both tasks are queued by now
			stopped.Stop()
		})
		time.Sleep(time.Minute)
		synctest.Wait()
		if !slices.Equal(ran, []string{"kept"}) {
			t.Errorf("ran %v", ran)
		}
	})
}

func TestSettingATimerAgainReplacesItsTaskAndItsDelay(t *testing.T) {
	for _, meanwhile := range []time.Duration{time.Millisecond, 2 * time.Second} { // before and after it has fired
		synctest.Test(t, func(t *testing.T) {
			l := New()
			go l.Run(t.Context(), func() {})
			var timer Timer
			ran, start := make(chan time.Duration, 2), time.Now()
			l.Post(func() {
				timer.Set(l, time.Second, func() { ran <- 0 })
				time.Sleep(meanwhile)
				timer.Set(l, time.Minute, func() { ran <- time.Since(start) })
			})
			time.Sleep(time.Hour)
			if got := <-ran; got != meanwhile+time.Minute || len(ran) > 0 {
				t.Errorf("ran after %v, and %d more times", got, len(ran))
			}
		})
	}
}

func TestALockedTimerHoldsTheLockAndIsNoLongerPending(t *testing.T) {
	var mu sync.Mutex
	var timer Timer
	right := make(chan bool)
	mu.Lock()
	timer.Set(Locked{&mu}, 0, func() { right <- !mu.TryLock() && !timer.Pending() })
	pending := timer.Pending()
	mu.Unlock()
	if !<-right || !pending {
		t.Fail()
	}
}

func TestSequelsSettleOneByOneAheadOfWhatWasPosted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, ran := New(), ""
		l.Post(func() {
			l.Then(func() {
				ran += "b"
				l.Then(func() { ran += "d" })
			})
			l.Then(func() { ran += "c" })
			ran += "a"
		})
		l.Post(func() { ran += "e" })
		go l.Run(t.Context(), func() { ran += "." })
		synctest.Wait()
		if ran != "a.b.c.d.e." {
			t.Errorf("ran %s", ran)
		}
	})
}
