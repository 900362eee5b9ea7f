package wake

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/test/testkit/must"
	"earshot/wake/internal/corpus"
	"earshot/wake/internal/features"
	"earshot/wake/internal/match"
	"earshot/wake/internal/mel"
	"earshot/wake/internal/tables"
)

var tuningPart = flag.Bool("tuning", false, "measure on the part of the corpus that the thresholds were chosen on")

// part is half of the recordings, with its own enrolments of five consecutive clips.
type part struct {
	parity     int // of the number in a recording's name
	enrolments []int
}

func measuredPart() part {
	if *tuningPart {
		return part{0, []int{5, 10}}
	}
	return part{1, []int{0, 15}}
}

func (p part) has(s *sample) bool {
	number := strings.TrimSuffix(s.Path, ".flac")
	return int(number[len(number)-1]-'0')%2 == p.parity
}

// soundAlikes names the folder of sound-alikes for the phrases that have one.
var soundAlikes = map[string]string{"one-contributor/hey-chatterbox": "near-miss/en", "one-contributor/hey-computer-es": "near-miss/es"}

// heard is a recording after the backbone, which is the same for every model and so is run once.
type heard struct {
	pcm     []int16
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
		pcm = slices.Concat(pcm, make([]int16, Rate/2))
		frames := mel.Frames(pcm)
		h := heard{pcm: pcm, rows: extractor.Rows(frames)}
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
		// In pairs, so that each part of the corpus gets every noise.
		s.clean, s.noisy = hear(padded), hear(mixed(padded, noises[i/2%len(noises)], source.IntN(60*Rate), level/10))
	}
	return samples
}

// tally is the results for a group of phrases.
type tally struct {
	shares map[string][]float64 // 100 or 0 for each trial
	counts map[string]float64
	hours  map[string]float64
	times  map[string][]float64 // in milliseconds
}

func (t *tally) trial(name string, happened bool) {
	t.shares[name] = append(t.shares[name], map[bool]float64{true: 100}[happened])
}

func (t *tally) exposure(name string, count int, s *sample) {
	t.counts[name] += float64(count)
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
		b.ReportMetric(t.counts[name]/hours, name+"/h")
	}
	b.ReportMetric(t.hours["false-wakes"], "hours")
	b.ReportMetric(float64(len(t.shares["missed-clean"])), "trials")
	for name, times := range t.times {
		slices.Sort(times)
		for suffix, percent := range map[string]int{"-p05": 5, "-p50": 50, "-p95": 95} {
			b.ReportMetric(times[len(times)*percent/100], "ms-"+name+suffix)
		}
	}
}

// listener runs both stages of a detector on recordings that have been through the backbone.
type listener struct {
	b        *testing.B
	detector *Detector
	silence  []float32
}

// outcome is what one recording did. The times are those of the first wake's hit, from the start.
type outcome struct {
	wakes, doubts int
	hit, end      time.Duration
}

func (l listener) listen(h heard) (o outcome) {
	d, restUntil := l.detector, -1
	d.trigger.reset(l.silence)
	for i, clarity := range h.clarity {
		f, found := d.trigger.push(h.rows.At(i), clarity)
		if !found || i <= restUntil {
			continue
		}
		fed := (i + 1) * features.Step * mel.Hop
		hit := d.hitOf(f, func(samples int) []int16 { return h.pcm[max(0, fed-samples):fed] })
		if hit.Doubtful() {
			o.doubts++
		}
		woke, err := d.Confirm(l.b.Context(), hit)
		must.Code(l.b, err, "")
		if !woke {
			continue
		}
		if o.wakes == 0 {
			o.hit, o.end = duration(fed), duration(fed)-hit.Ago
		}
		o.wakes, restUntil = o.wakes+1, i+cooldownRows
	}
	return o
}

// measure runs one enrolled phrase over everything else.
func (t *tally) measure(l listener, folder string, samples []*sample) {
	timed := func(h heard, end int, timing string) outcome {
		o := l.listen(h)
		if o.wakes > 0 {
			t.times["delay"] = append(t.times["delay"], float64((o.hit - duration(end)).Milliseconds()))
			t.times[timing] = append(t.times[timing], float64((o.end - duration(end)).Milliseconds()))
		}
		return o
	}
	for _, s := range samples {
		switch {
		case s.Folder == folder:
			clean, noisy := timed(s.clean, s.end, "cut"), l.listen(s.noisy)
			t.trial("missed-clean", clean.wakes == 0)
			t.trial("doubted-clean", clean.doubts > 0)
			t.trial("missed-10dB", noisy.wakes == 0)
			t.trial("doubted-10dB", noisy.doubts > 0)
			t.trial("missed-followed", timed(s.followed, s.end, "cut-followed").wakes == 0)
		case s.Folder == soundAlikes[folder]:
			t.trial("sound-alikes-woke", l.listen(s.clean).wakes > 0)
		case strings.Contains(s.Folder, "computer") && strings.Contains(folder, "computer"): // the same word
		case s.phrase():
			t.exposure("false-wakes", l.listen(s.clean).wakes, s)
		case s.background():
			clean, noisy := l.listen(s.clean), l.listen(s.noisy)
			t.exposure("false-wakes", clean.wakes, s)
			t.exposure("false-wakes-10dB", noisy.wakes, s)
			t.exposure("recogniser-runs", clean.doubts, s)
			t.exposure("recogniser-runs-10dB", noisy.doubts, s)
		}
	}
}

// BenchmarkAccuracy enrols each phrase from five clips, twice over, and listens at the default sensitivity to the half
// of the corpus that the second stage was not tuned on: with the first stage alone, and with both. The phrases have no name.
//
// The negatives are background speech and, in quiet, the other phrases' clips, heard once by each enrolment. SNR compares
// the power during the phrase with that of the noise, and the phrase's true end is the corpus's automatic mark.
// No recording behind the embedded tables is counted, and no English reader is on both sides. The command recordings have no
// speaker labels, the Mandarin has one speaker, and the babble mixes all the readers, so those voices are not held out.
func BenchmarkAccuracy(b *testing.B) {
	backbone, recogniser, part := loadBackbone(b), remembering(b, realRecogniser(b)), measuredPart()
	extractor := features.NewExtractor(backbone.network, whitening(b))
	samples := hearCorpus(b, extractor)
	silence := extractor.Rows(make([]mel.Frame, features.Step))
	for _, group := range []string{"many-speakers", "one-contributor"} {
		var enrolments []enrolment
		for folder, clips := range phrasesOf(samples, group == "one-contributor") {
			for _, first := range part.enrolments {
				var takes [][]int16
				for _, clip := range clips[first:][:5] {
					takes = append(takes, clip.pcm)
				}
				model, err := backbone.Enroll(b.Context(), takes, EnrollOptions{Lenient: true, Recogniser: recogniser})
				must.Code(b, err, "")
				others := slices.DeleteFunc(slices.Clone(samples), func(s *sample) bool { return !part.has(s) || slices.Contains(clips[first:][:5], s) })
				enrolments = append(enrolments, enrolment{folder, model, others})
			}
		}
		for stages, second := range []Recogniser{nil, recogniser} {
			b.Run(fmt.Sprintf("%s/stages=%d", group, stages+1), func(b *testing.B) {
				t := tally{map[string][]float64{}, map[string]float64{}, map[string]float64{}, map[string][]float64{}}
				for _, e := range enrolments {
					t.trial("enrolments-unheard", e.model.wording.Heard == nil)
					t.measure(listener{b, backbone.NewDetector(e.model, 0.5, second), silence}, e.folder, e.others)
				}
				t.report(b)
			})
		}
	}
}

// enrolment is one model, and the recordings that it is measured on.
type enrolment struct {
	folder string
	model  *Model
	others []*sample
}

func phrasesOf(samples []*sample, oneContributor bool) map[string][]*sample {
	folders := map[string][]*sample{}
	for _, s := range samples {
		if s.phrase() && strings.HasPrefix(s.Folder, "one-contributor/") == oneContributor {
			folders[s.Folder] = append(folders[s.Folder], s)
		}
	}
	return folders
}

func whitening(b *testing.B) features.Whitening {
	t, err := tables.Load()
	must.Code(b, err, "")
	return t.Whitening
}
