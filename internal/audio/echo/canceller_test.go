//go:build linux && cgo

package echo

import (
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

var (
	speakers = []string{"slt", "rms", "awb", "kal16"}
	desk     = room{delay: 0.12, gain: -6, reverb: 0.3, direct: 6}
	rooms    = []struct {
		name string
		room
	}{
		{"wire at 20 ms", room{delay: 0.02}},
		{"wire at 250 ms", room{delay: 0.25, drift: 100}},
		{"desk", room{delay: 0.12, gain: -6, reverb: 0.3, direct: 6, drift: -100}},
		{"distorting laptop", room{delay: 0.09, gain: 6, reverb: 0.3, direct: 15, distort: true}},
		{"far speaker", room{delay: 0.33, gain: -12, reverb: 0.5, drift: 50}},
		{"soft speaker", room{delay: 0.18, gain: -25, reverb: 0.4, direct: 3, drift: 200}},
	}
)

// sceneIn varies the voice and the capture rate with the room.
func sceneIn(t testing.TB, index, seconds int) *scene {
	s := newScene(t, speakers[index%len(speakers)], []int{16000, 24000}[index%2], 24000, seconds, uint64(index))
	s.loop(rooms[index].room, 0, float64(seconds))
	return s
}

// checkInterruption has the user speak at a time, and wants that heard promptly and nothing before it.
func checkInterruption(t *testing.T, s *scene, at float64) {
	t.Helper()
	s.mix(at, interruption(t, 0, s.captureRate))
	out, halfDuplex := s.run(t)
	if times := speechAt(out[:s.index(at)], s.captureRate); len(times) > 0 {
		t.Errorf("the reply was heard at %.2f s", times)
	}
	if after := s.noticedAfter(out, at); after > 0.7 {
		t.Errorf("the user was heard after %.2f s", after)
	}
	must.Equal(t, halfDuplex, 0)
}

func TestFromTheFirstReplyOnlyTheUserIsHeard(t *testing.T) {
	t.Parallel()
	for index, r := range rooms {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			checkInterruption(t, sceneIn(t, index, 4), 3)
		})
	}
}

func TestUpsets(t *testing.T) {
	t.Parallel()
	const at, seconds = 2, 5
	becomes := func(change func(*room)) func(*scene) {
		return func(s *scene) {
			changed := desk
			change(&changed)
			s.loop(desk, 0, at)
			s.loop(changed, at, seconds)
		}
	}
	for name, arrange := range map[string]func(*scene){
		"the delay grows":    becomes(func(r *room) { r.delay += 0.1 }),
		"the delay shrinks":  becomes(func(r *room) { r.delay -= 0.03 }),
		"the volume goes up": becomes(func(r *room) { r.gain += 6 }),
		"the speaker runs dry": func(s *scene) {
			becomes(func(r *room) { r.delay += 0.013 })(s)
			s.lead = func(now float64) float64 { return -min(max(now-at+desk.delay, 0), 0.013) }
		},
		"the reference comes late": func(s *scene) {
			s.loop(desk, 0, seconds)
			s.lead = func(now float64) float64 { return -math.Mod(now, 0.1) }
		},
		"the microphone's reader stalls": func(s *scene) {
			s.loop(desk, 0, seconds)
			s.lead = func(now float64) float64 { return max(0, math.Mod(at+1-now, 1.2)-0.5) }
		},
		"a mute": func(s *scene) {
			s.loop(desk, 0, seconds)
			s.mutedFrom, s.mutedUntil = at, at+1
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t, "rms", 16000, 16000, seconds, 1)
			s.played = reply(t, "rms", 16000)[:seconds*16000]
			arrange(s)
			checkInterruption(t, s, 4.2)
		})
	}
}

func TestDriftIsMeasured(t *testing.T) {
	t.Parallel()
	s, c := newScene(t, "slt", 16000, 16000, 8, 1), newCanceller(t, 16000, 16000)
	s.loop(room{delay: 0.1, drift: 100}, 0, 8)
	for start := 0; start < len(s.heard); start += c.frame {
		c.Played(s.played[start:][:c.frame])
		c.Process(s.heard[start:][:c.frame])
	}
	if got := -1e6 * c.drift.excess; math.Abs(got-100) > 25 {
		t.Errorf("measured %.0f parts per million", got)
	}
}

func TestWithHeadphonesSpeechIsUntouched(t *testing.T) {
	t.Parallel()
	s := newScene(t, "slt", 16000, 24000, 5, 1)
	s.mix(2, slices.Concat(interruption(t, 0, 16000), interruption(t, 1, 16000)))
	out, halfDuplex := s.run(t)
	if from := s.index(2); halfDuplex > 0 || !slices.Equal(out[from:], s.heard[from:]) {
		t.Errorf("the speech was changed; %d frames were half duplex", halfDuplex)
	}
}

func TestAnAnswerToAShortFirstReplyKeepsItsStart(t *testing.T) {
	t.Parallel()
	for name, r := range map[string]room{"headphones": {gain: -120}, "speaker": desk} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t, "slt", 16000, 16000, 3, 1)
			clear(s.played[s.index(0.75):])
			s.loop(r, 0, 3)
			s.mix(1.4, interruption(t, 0, 16000))
			out, _ := s.run(t)
			if lost := s.noticedAfter(out, 1.4) - s.noticedAfter(s.heard, 1.4); lost > 0.03 {
				t.Errorf("%.2f s were lost", lost)
			}
		})
	}
}

func TestHeadphonesPulledOutAreNoticed(t *testing.T) {
	t.Parallel()
	s := newScene(t, "rms", 16000, 16000, 5, 1)
	s.played = reply(t, "rms", 16000)[:5*16000]
	s.loop(desk, 2.5, 5)
	out, _ := s.run(t)
	must.Equal(t, speechAt(out[s.index(3):], 16000), nil)
}

func TestAnEchoBeyondModellingMeansHalfDuplex(t *testing.T) {
	t.Parallel()
	s, random := newScene(t, "slt", 16000, 16000, 5, 1), rand.New(rand.NewPCG(1, 1))
	// Only the loudness survives, as through a codec that makes up its own waveform.
	s.loop(room{delay: 0.1, gain: 12}, 0, 5)
	for i := range s.heard {
		s.heard[i] *= int16(1 - 2*random.IntN(2))
	}
	if _, halfDuplex := s.run(t); halfDuplex == 0 {
		t.Error("it claims to work")
	}
}

func TestAFrameDoesNotAllocate(t *testing.T) {
	s, c := newScene(t, "slt", 16000, 24000, 4, 1), newCanceller(t, 16000, 24000)
	s.loop(desk, 0, 4)
	s.mix(3, interruption(t, 0, 16000))
	// Two seconds in a run, so that an allocation in one frame is not averaged away.
	must.Equal(t, testing.AllocsPerRun(1, func() {
		for range 2 * framesPerSecond {
			c.Played(s.played[:480])
			c.Process(s.heard[:320])
			s.played, s.heard = s.played[480:], s.heard[320:]
		}
	}), 0)
}

func TestOddUse(t *testing.T) {
	_, err := New(44100, 24000)
	must.Code(t, err, notices.Internal)
	c, pcm := newCanceller(t, 16000, 16000), []int16{1, 2, 3}
	c.Process(pcm)
	c.Close()
	c.Process(pcm)
	must.Equal(t, pcm, []int16{1, 2, 3})
}

func TestWithoutSpeexdspNewSaysSo(t *testing.T) {
	if os.Getenv("SPEEXDSP_HIDDEN") != "" {
		_, err := New(16000, 24000)
		must.Code(t, err, notices.EchoUnavailable)
		return
	}
	// The loader gives up at the first file of that name.
	folder := t.TempDir()
	must.Code(t, os.WriteFile(filepath.Join(folder, "libspeexdsp.so.1"), nil, 0o600), "")
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "SPEEXDSP_HIDDEN=1", "LD_LIBRARY_PATH="+folder, "GORACE=atexit_sleep_ms=0")
	if out, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
