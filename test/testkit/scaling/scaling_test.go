package scaling

import (
	"runtime"
	"testing"
	"time"

	"earshot/test/testkit/must"
)

func TestWhatCountsAsLinear(t *testing.T) {
	usual := cost{time.Millisecond, 10_000}
	for name, c := range map[string]struct {
		growth
		linear bool
	}{
		"twice the linear cost": {growth{usual, cost{20 * time.Millisecond, 200_000}}, true},
		"quadratic time":        {growth{usual, cost{100 * time.Millisecond, 100_000}}, false},
		"quadratic bytes":       {growth{usual, cost{10 * time.Millisecond, 1_000_000}}, false},
		"outgrew the stack":     {growth{cost{time.Millisecond, 0}, cost{10 * time.Millisecond, 4_000}}, true},
	} {
		t.Run(name, func(t *testing.T) { must.Equal(t, c.growth.linear(), c.linear) })
	}
}

func TestABusyMachineGetsMoreRounds(t *testing.T) {
	for slowRounds, linear := range map[int]bool{0: true, maxRounds - 1: true, maxRounds: false} {
		done := 0
		g := bestOf(func() growth {
			done++
			if done <= slowRounds {
				return growth{cost{time: time.Millisecond}, cost{time: time.Second}}
			}
			return growth{cost{time: time.Millisecond}, cost{time: 10 * time.Millisecond}}
		})
		must.Equal(t, g.linear(), linear)
	}
}

func TestWaitingIsNotCounted(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("elapsed time is used here")
	}
	const wait = 200 * time.Millisecond
	must.Equal(t, measure(func() { time.Sleep(wait) }, 1).time < wait, true)
}

func TestCopyingForEachFragmentShowsInTheBytes(t *testing.T) {
	concatenate := func(fragments int) cost {
		return measure(func() {
			text := ""
			for range fragments {
				text += "fragment"
			}
			must.Equal(t, len(text), 8*fragments)
		}, 1)
	}
	must.Equal(t, growth{concatenate(100), concatenate(100 * factor)}.bytesRatio() > maxRatio, true)
}
