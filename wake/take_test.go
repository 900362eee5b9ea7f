package wake

import (
	"math"
	"slices"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

func quiet(length time.Duration) []int16 { return make([]int16, length*Rate/time.Second) }

func hum(length time.Duration, amplitude float64) []int16 {
	pcm := quiet(length)
	for i := range pcm {
		pcm[i] = audio.Clip(amplitude * math.Sin(float64(i)/5))
	}
	return pcm
}

func TestCheckTake(t *testing.T) {
	const ms = time.Millisecond
	pause := hum(500*ms, 10)
	for name, c := range map[string]struct {
		parts [][]int16
		want  notices.Code
	}{
		"a phrase":             {[][]int16{pause, hum(800*ms, 8000), pause}, ""},
		"two short words":      {[][]int16{pause, hum(150*ms, 8000), quiet(200 * ms), hum(150*ms, 8000), pause}, ""},
		"a click long before":  {[][]int16{hum(20*ms, 20000), quiet(3 * time.Second), hum(800*ms, 8000), pause}, ""},
		"nothing":              {nil, notices.WakeTakeSilent},
		"digital silence":      {[][]int16{quiet(time.Second)}, notices.WakeTakeSilent},
		"a faint sound":        {[][]int16{quiet(time.Second), hum(800*ms, 30)}, notices.WakeTakeSilent},
		"a loud steady noise":  {[][]int16{hum(2*time.Second, 8000)}, notices.WakeTakeSilent},
		"a constant offset":    {[][]int16{slices.Repeat([]int16{9000}, Rate)}, notices.WakeTakeSilent},
		"too loud":             {[][]int16{pause, hum(800*ms, 60000), pause}, notices.WakeTakeClipped},
		"one syllable":         {[][]int16{pause, hum(150*ms, 8000), pause}, notices.WakeTakeShort},
		"a sentence":           {[][]int16{pause, hum(3*time.Second, 8000), pause}, notices.WakeTakeLong},
		"a minute's recording": {[][]int16{hum(800*ms, 8000), quiet(time.Minute)}, notices.WakeTakeLong},
	} {
		t.Run(name, func(t *testing.T) { must.Code(t, CheckTake(slices.Concat(c.parts...)), c.want) })
	}
}
