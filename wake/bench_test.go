package wake

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"earshot/internal/audio"
	"earshot/test/testkit/must"
	"earshot/wake/internal/corpus"
	"earshot/wake/internal/features"
	"earshot/wake/internal/match"
	"earshot/wake/internal/mel"
	"earshot/wake/internal/tables"
)

// Each enrolment is five consecutive clips from here. The method was chosen on other sets of five.
var measuredEnrolments = []int{5, 10, 15}

// soundAlikes names the folder of sound-alikes for the phrases that have one.
var soundAlikes = map[string]string{"one-contributor/hey-chatterbox": "near-miss/en", "one-contributor/hey-computer-es": "near-miss/es"}

// heard is a recording after the backbone, which is the same for every model and so is run once.
type heard struct {
	rows    features.Rows
	clarity []float32
}

type sample struct {
	corpus.Recording
	pcm []int16
	// followed is the phrase with other speech right after it.
	clean, noisy, followed heard
	end                    int // of the phrase in those, in samples
}

func (s *sample) background() bool { return strings.HasPrefix(s.Folder, "background/") }
func (s *sample) phrase() bool     { return !s.background() && !strings.HasPrefix(s.Folder, "near-miss/") }

func power(pcm []int16) (mean float64) {
	for _, value := range pcm {
		mean += float64(value) * float64(value) / float64(len(pcm))
	}
	return mean
}

// mixed adds noise, looped from an offset, at a mean power.
func mixed(pcm, noise []int16, offset int, level float64) []int16 {
	looped := make([]int16, len(pcm))
	for i := range looped {
		looped[i] = noise[(offset+i)%len(noise)]
	}
	gain := math.Sqrt(level / power(looped))
	for i := range looped {
		looped[i] = audio.Clip(float64(pcm[i]) + gain*float64(looped[i]))
	}
	return looped
}

// hearCorpus prepares every recording that the tables were not built from.
func hearCorpus(b *testing.B, extractor *features.Extractor) (samples []*sample) {
	hear := func(pcm []int16) heard {
		frames := mel.Frames(slices.Concat(pcm, make([]int16, Rate/2)))
		h := heard{rows: extractor.Rows(frames)}
		var clarity match.Clarity
		for i := range h.rows.Len() {
			h.clarity = append(h.clarity, clarity.Push((*[features.Step]mel.Frame)(frames[i*features.Step:])))
		}
		return h
	}
	var noises, talk [][]int16
	for _, recording := range openCorpus(b) {
		if recording.ForTables {
			continue
		}
		s := &sample{Recording: recording, pcm: read(b, recording)}
		if s.Folder == "noise" {
			noises = append(noises, s.pcm)
			continue
		}
		if at, err := findPhrase(s.pcm[:min(len(s.pcm), 2*Rate)], lenient); err == nil && s.Folder == "background/en-commands" {
			talk = append(talk, s.pcm[at.start*mel.Hop:at.end*mel.Hop])
		}
		samples = append(samples, s)
	}
	source, hiss := rand.New(rand.NewPCG(1, 1)), make([]int16, 2*Rate)
	for i := range hiss {
		hiss[i] = audio.Clip(8 * source.NormFloat64())
	}
	for i, s := range samples {
		padded, level := s.pcm, power(s.pcm)
		if !s.background() {
			lead := hiss[:3*Rate/2+source.IntN(features.Step*mel.Hop)]
			padded, level, s.end = slices.Concat(lead, s.pcm, hiss[:Rate/2]), power(s.pcm[s.Start:s.End]), len(lead)+s.End
			s.followed = hear(slices.Concat(padded[:s.end], mixed(make([]int16, Rate/2), talk[i%len(talk)], 0, level)))
		}
		s.clean, s.noisy = hear(padded), hear(mixed(padded, noises[i%len(noises)], source.IntN(60*Rate), level/10))
	}
	return samples
}

// tally is the results for a group of phrases.
type tally struct {
	shares map[string][]float64 // 100 or 0 for each trial
	wakes  map[string]float64
	hours  map[string]float64
	times  map[string][]float64 // in milliseconds
}

func (t *tally) trial(name string, happened bool) {
	t.shares[name] = append(t.shares[name], map[bool]float64{true: 100}[happened])
}

func (t *tally) exposure(name string, wakes int, s *sample) {
	t.wakes[name] += float64(wakes)
	t.hours[name] += duration(len(s.pcm)).Hours()
}

func (t *tally) report(b *testing.B) {
	for name, trials := range t.shares {
		sum := 0.0
		for _, trial := range trials {
			sum += trial
		}
		b.ReportMetric(sum/float64(len(trials)), "%"+name)
	}
	for name, hours := range t.hours {
		b.ReportMetric(t.wakes[name]/hours, name+"/h")
	}
	b.ReportMetric(t.hours["false-wakes"], "hours")
	for name, times := range t.times {
		slices.Sort(times)
		for suffix, percent := range map[string]int{"-p05": 5, "-p50": 50, "-p95": 95} {
			b.ReportMetric(times[len(times)*percent/100], "ms-"+name+suffix)
		}
	}
}

// measure runs one enrolled phrase over everything else.
func (t *tally) measure(trigger *trigger, silence []float32, folder string, samples []*sample) {
	// listen counts wakes, and times the first against the end of the phrase.
	listen := func(h heard, end int, timing string) (wakes int) {
		trigger.reset(silence)
		for i, clarity := range h.clarity {
			if _, since, woke := trigger.push(h.rows.At(i), clarity); woke {
				wakes++
				if wakes == 1 && timing != "" {
					delay := duration((i+1)*features.Step*mel.Hop - end)
					t.times["delay"] = append(t.times["delay"], float64(delay.Milliseconds()))
					t.times[timing] = append(t.times[timing], float64((delay - ago(since)).Milliseconds()))
				}
			}
		}
		return wakes
	}
	for _, s := range samples {
		switch {
		case s.Folder == folder:
			t.trial("missed-clean", listen(s.clean, s.end, "cut") == 0)
			t.trial("missed-10dB", listen(s.noisy, 0, "") == 0)
			t.trial("missed-followed", listen(s.followed, s.end, "cut-followed") == 0)
		case s.Folder == soundAlikes[folder]:
			t.trial("sound-alikes-woke", listen(s.clean, 0, "") > 0)
		case strings.Contains(s.Folder, "computer") && strings.Contains(folder, "computer"): // the same word
		case s.background() || s.phrase():
			wakes := listen(s.clean, 0, "")
			t.exposure("false-wakes", wakes, s)
			t.exposure("false-wakes-10dB", listen(s.noisy, 0, ""), s)
			if s.Folder == "background/en-read" {
				t.exposure("false-wakes-new-readers", wakes, s)
			}
		}
	}
}

// BenchmarkAccuracy enrols each phrase from five clips, three times over, and listens at the self-set threshold.
//
// The negatives are 30 minutes of background speech and the other phrases' clips, heard once by each enrolment. SNR compares
// the power during the phrase with that of the noise, and the phrase's true end is the corpus's automatic mark.
// No recording behind the embedded tables is counted, and no English reader is on both sides. The command recordings have no
// speaker labels, the Mandarin has one speaker, and the babble mixes all the readers, so those voices are not held out.
func BenchmarkAccuracy(b *testing.B) {
	backbone := loadBackbone(b)
	extractor := features.NewExtractor(backbone.network, whitening(b))
	samples := hearCorpus(b, extractor)
	silence := extractor.Rows(make([]mel.Frame, features.Step))
	folders := map[string][]*sample{}
	for _, s := range samples {
		if s.phrase() {
			folders[s.Folder] = append(folders[s.Folder], s)
		}
	}
	for _, group := range []string{"many-speakers", "one-contributor"} {
		b.Run(group, func(b *testing.B) {
			t := tally{map[string][]float64{}, map[string]float64{}, map[string]float64{}, map[string][]float64{}}
			for folder, clips := range folders {
				if strings.HasPrefix(folder, "one-contributor/") != (group == "one-contributor") {
					continue
				}
				for _, first := range measuredEnrolments {
					var takes [][]int16
					others := slices.Clone(samples)
					for _, clip := range clips[first:][:5] {
						takes, others = append(takes, clip.pcm), slices.DeleteFunc(others, func(s *sample) bool { return s == clip })
					}
					model, err := backbone.Enroll(b.Context(), takes, EnrollOptions{Lenient: true})
					t.trial("enrolments-refused", err != nil)
					if err == nil {
						t.measure(newTrigger(model.pattern, 0.5), silence, folder, others)
					}
				}
			}
			t.report(b)
		})
	}
}

func whitening(b *testing.B) features.Whitening {
	t, err := tables.Load()
	must.Code(b, err, "")
	return t.Whitening
}
