//go:build linux && cgo

package echo

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"earshot/internal/testkit/voice"
)

var tuneRooms = []room{
	{delay: .02, gain: 0},
	{delay: .25, gain: 0, drift: 100},
	{delay: .06, gain: -6, reverb: .2, direct: 6},
	{delay: .12, gain: -6, reverb: .3, direct: 6, drift: -100},
	{delay: .33, gain: -12, reverb: .5, direct: 0, drift: 50},
	{delay: .09, gain: 6, reverb: .3, direct: 15, distort: true},
	{delay: .18, gain: -25, reverb: .4, direct: 3, drift: 200},
	{delay: .045, gain: -3, reverb: .7, direct: -3},
}
var speakers = []string{"slt", "rms", "awb", "kal16"}

func TestTuneLeak(t *testing.T) {
	for i, r := range tuneRooms {
		for j, sp := range speakers {
			if (i+j/2)%2 == 0 && i != 7 {
				continue
			}
			r.seed = uint64(i*7 + j)
			s := newScene(t, sp, []int{16000, 24000}[(i+j)%2], 24000, 30, r.seed)
			s.loop(r, 0, 30)
			lock, ex, erle, moves, last := 0, 0.0, 0.0, 0, 0.0
			s.before = func(f int, c *Canceller) bool {
				if lock == 0 && c.path == located {
					lock = f
				}
				if d := c.offset - last; d > 2 || d < -2 {
					moves++
				}
				last = c.offset
				ex, erle = c.drift.excess*1e6, c.gate.captured.total()/c.gate.residual.total()
				return false
			}
			out, w := s.run(t)
			fmt.Printf("room %d %-5s lock %.2f moves %d drift %4.0f erle %6.0f work %v leaks %.1f\n", i, sp, float64(lock)/50-.5-r.delay, moves, ex, erle, w, speechAt(out, s.captureRate))
		}
	}
}

func users(t testing.TB, rate int) (u [][]int16) {
	for _, rec := range voice.Read(t) {
		p := voice.Samples(t, rec.Path, rate)
		p = atLevel(p, -26)
		k := 0
		for decibels(p[k:k+rate/50]) < -32 {
			k += rate / 50
		}
		u = append(u, atLevel(p[k:k+rate*3/2], -26))
	}
	return u
}

func TestTuneBarge(t *testing.T) {
	u := users(t, 16000)
	for i, r := range tuneRooms {
		var all []float64
		for j, sp := range speakers[:2] {
			r.seed = uint64(i*7 + j)
			s := newScene(t, sp, 16000, 24000, 30, r.seed)
			s.loop(r, 0, 30)
			ats := []float64{2, 6, 10, 14, 18, 22, 26}
			for k, at := range ats {
				s.mix(at, u[(k+j)%5])
			}
			if os.Getenv("TR") == fmt.Sprint(i, j) {
				trace(s, 9.8, 11)
			}
			out, _ := s.run(t)
			for _, at := range ats {
				d := append(speechAt(out[s.index(at):s.index(at+1.5)], 16000), 9)[0]
				all = append(all, d)
			}
		}
		fmt.Printf("room %d %.2f", i, all)
		slices.Sort(all)
		fmt.Printf(" med %.2f\n", all[len(all)/2])
	}
}

func trace(s *scene, from, to float64) {
	s.before = func(f int, c *Canceller) bool {
		if x := float64(f) / 50; x > from && x < to {
			fmt.Printf("%.2f p%d off %.0f X %.0e D %.0e E %.0e dbg %.2f doubt %d rec %06b hang %d\n", x, c.path, c.offset, c.alignedSpectrum.power.total(), c.capturedSpectrum.power.total(), c.residualSpectrum.power.total(), dbg, c.gate.doubt, c.gate.recent, c.gate.hangover)
		}
		return false
	}
}

func TestTuneChange(t *testing.T) {
	for name, ch := range map[string]func(r room) room{
		"later10":  func(r room) room { r.delay += .0103; return r },
		"later100": func(r room) room { r.delay += .1; return r },
		"early30":  func(r room) room { r.delay -= .03; return r },
		"early100": func(r room) room { r.delay -= .1; return r },
		"tiny":     func(r room) room { r.delay += .0003; return r },
		"louder":   func(r room) room { r.gain += 10; return r },
		"softer":   func(r room) room { r.gain -= 15; return r },
		"moved":    func(r room) room { r.seed += 99; return r },
	} {
		fmt.Print(name)
		for j := range 6 {
			r := room{delay: .15, gain: -6, reverb: .3 * float64(min(j%3, 1)), direct: 6, seed: uint64(j)}
			s := newScene(t, speakers[j%4], 16000, 16000, 11, r.seed)
			at := 6 + float64(j)*.37
			s.loop(r, 0, at)
			s.loop(ch(r), at, 11)
			if os.Getenv("TR") == fmt.Sprint(name, j) {
				trace(s, at-.1, at+1.2)
			}
			out, _ := s.run(t)
			l := speechAt(out, 16000)
			for i := range l {
				l[i] -= at
			}
			fmt.Printf(" %.1f", l)
		}
		fmt.Println()
	}
}
