package wake

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
)

const phrase = "Hey Earshot"

func say(t *testing.T, text string) []int16 {
	pcm, err := ReadRecording(voice.Say(t, text))
	must.Code(t, err, "")
	return pcm
}

// paced plays a recording at a percentage of its speed.
func paced(pcm []int16, percent int) []int16 {
	resampler := audio.NewResampler(Rate*percent/100, Rate)
	return resampler.Flush(resampler.Process(nil, pcm))
}

func padded(pcm []int16) []int16 { return slices.Concat(quiet(time.Second), pcm, quiet(time.Second)) }

func takesOf(pcm []int16) (takes [][]int16) {
	for _, percent := range []int{90, 95, 100, 105, 110} {
		takes = append(takes, padded(paced(pcm, percent)))
	}
	return takes
}

func wakes(detector *Detector, pcm []int16) (ends []time.Duration) {
	found, _ := detector.Scan(context.Background(), pcm) // only a recogniser fails
	for _, wake := range found {
		ends = append(ends, wake.End)
	}
	return ends
}

// Enrolment is slow under the race detector, so these share one.
func TestEnrolledPhrase(t *testing.T) {
	backbone, spoken := loadBackbone(t), paced(say(t, phrase), 98)
	model, err := backbone.Enroll(t.Context(), takesOf(say(t, phrase)), EnrollOptions{Phrase: " Hey\nEarshot ", Recogniser: &scripted{texts: []string{"Hey, ear shot."}}})
	must.Code(t, err, "")
	must.Equal(t, model.Phrase, phrase)
	must.Equal(t, model.wording, wording{[]string{"Hey, ear shot."}, "scripted"})
	detector := backbone.NewDetector(model, 0.5, nil)
	request := say(t, "add a test for the parser")
	oneBreath := slices.Concat(spoken, request)

	t.Run("finds the end of the phrase in one breath", func(t *testing.T) {
		for lead := time.Duration(0); lead < 80*time.Millisecond; lead += 15 * time.Millisecond {
			ends := wakes(detector, slices.Concat(quiet(lead), oneBreath))
			must.Equal(t, len(ends), 1)
			must.Near(t, ends[0], lead+duration(len(spoken)), 60*time.Millisecond)
		}
	})
	t.Run("wakes once for each time it is said", func(t *testing.T) {
		must.Equal(t, len(wakes(detector, slices.Concat(spoken, quiet(500*time.Millisecond), spoken, request, spoken))), 3)
	})
	t.Run("wakes when faint and in noise", func(t *testing.T) {
		must.Equal(t, len(wakes(detector, mixed(quiet(time.Second), spoken, 0, power(spoken)/1000)[:len(spoken)])), 1)
		for name, noise := range voice.Noises(Rate, 3) {
			if power(noise) > 0 && len(wakes(detector, mixed(padded(spoken), noise, 0, power(spoken)/10))) != 1 {
				t.Errorf("missed in %s", name)
			}
		}
	})
	t.Run("rests in a steady room, and wakes from that", func(t *testing.T) {
		slam := mixed(quiet(time.Second/2), request, 0, 1e8)[:Rate/2]
		room := slices.Concat(slam, quiet(5*time.Second))
		random, fan := rand.New(rand.NewPCG(1, 2)), make([]int16, 10*Rate)
		for i := range fan {
			fan[i] = int16(100 * random.NormFloat64())
		}
		for _, noise := range []float64{0, 1e3} {
			faint := mixed(quiet(duration(len(spoken))), spoken, 0, 3e4)
			pcm := mixed(slices.Concat(room, faint, quiet(time.Second)), fan, 0, noise)
			detector.Reset()
			detector.Feed(pcm[:len(room)])
			must.Equal(t, detector.steady.steps > steadySteps, true)
			ends := wakes(detector, pcm)
			must.Equal(t, len(ends), 1)
			must.Near(t, ends[0], duration(len(room)+len(spoken)), 100*time.Millisecond)
		}
	})
	t.Run("sleeps through other sounds", func(t *testing.T) {
		sounds := voice.Noises(Rate, 3)
		sounds["a request"], sounds["half of it"], sounds["nothing"] = request, spoken[:len(spoken)/2], nil
		for _, recording := range voice.Read(t) {
			sounds[recording.Path] = voice.Samples(t, recording.Path, Rate)
		}
		for name, sound := range sounds {
			if ends := wakes(detector, sound); ends != nil {
				t.Errorf("%s woke it at %v", name, ends)
			}
		}
	})
	t.Run("does not depend on how audio is cut up", func(t *testing.T) {
		want := wakes(detector, oneBreath)
		for _, size := range []int{1, 159, 1281, len(oneBreath)} {
			var got []time.Duration
			detector.Reset()
			fed := 0
			for chunk := range slices.Chunk(oneBreath, size) {
				fed += len(chunk)
				if hit, woke := detector.Feed(chunk); woke {
					got = append(got, duration(fed)-hit.Ago)
				}
			}
			must.Equal(t, got, want)
		}
	})
	t.Run("forgets on reset", func(t *testing.T) {
		detector.Reset()
		detector.Feed(spoken)
		must.Equal(t, len(wakes(detector, nil)), 0)
	})
	t.Run("does not allocate", func(t *testing.T) {
		must.Equal(t, testing.AllocsPerRun(2, func() { detector.Feed(oneBreath) }), 0)
	})
	t.Run("survives saving", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "new", "wake.model")
		must.Code(t, model.Save(path), "")
		must.Code(t, model.Save(path), "")
		opened, err := Open(path)
		must.Code(t, err, "")
		must.Equal(t, opened, model)
		must.Code(t, model.Save(filepath.Dir(path)), notices.WakeNotSaved)
		left, err := os.ReadDir(filepath.Dir(filepath.Dir(path)))
		must.Code(t, err, "")
		must.Equal(t, len(left), 1)
	})
}

func TestEnrollRefuses(t *testing.T) {
	backbone, takes := loadBackbone(t), takesOf(say(t, phrase))
	for _, c := range []struct {
		take    []int16
		lenient bool
		want    notices.Code
	}{
		{quiet(time.Second), true, notices.WakeTakeSilent},
		{padded(say(t, "add a test for the parser")), false, notices.WakeTakeInconsistent},
	} {
		_, err := backbone.Enroll(t.Context(), slices.Insert(slices.Clone(takes), 3, c.take), EnrollOptions{Lenient: c.lenient})
		must.Code(t, err, c.want)
		must.Contain(t, err.Error(), "take 4")
		refused, _ := errors.AsType[*TakeError](err)
		must.Equal(t, refused.Index, 3)
	}
	for _, count := range []int{0, 2, 21} {
		_, err := backbone.Enroll(t.Context(), slices.Repeat(takes[:1], count), EnrollOptions{})
		must.Code(t, err, notices.WakeTakeCount)
	}
	_, err := backbone.Enroll(t.Context(), takes, EnrollOptions{Phrase: strings.Repeat("长", longestName+1)})
	must.Code(t, err, notices.WakePhraseInvalid)

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = backbone.Enroll(cancelled, takes, EnrollOptions{})
	must.Equal(t, errors.Is(err, context.Canceled), true)
}

func TestEnrolmentOutlivesABrokenRecogniser(t *testing.T) {
	broken := &scripted{err: notices.RecogniserNotStarted.Err()}
	model, err := loadBackbone(t).Enroll(t.Context(), takesOf(say(t, phrase))[:fewestTakes], EnrollOptions{Recogniser: broken})
	must.Code(t, err, "")
	must.Equal(t, model.wording, wording{})
	must.Equal(t, len(broken.clips), 1)
}

func TestSensitivityLowersTheThreshold(t *testing.T) {
	last := float32(math.MaxFloat32)
	for _, sensitivity := range []float64{0, 0.25, 0.5, 0.75, 1} {
		threshold := thresholdsFor(sensitivity, nil).waking
		if threshold >= last || threshold <= 0 {
			t.Fatalf("the threshold at %v is %v, after %v", sensitivity, threshold, last)
		}
		last = threshold
	}
	for _, clarity := range []float32{0, 0.3, 1} {
		alone := thresholdsFor(0.5, nil).bandAt(clarity)
		must.Equal(t, []float32{alone.least, alone.sure}, []float32{usual, usual})
	}
}
