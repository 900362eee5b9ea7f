package loop

import (
	"slices"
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
