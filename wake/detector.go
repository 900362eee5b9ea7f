package wake

import (
	"math"
	"slices"
	"time"

	"earshot/wake/internal/backbone"
	"earshot/wake/internal/kernel"
	"earshot/wake/internal/mel"
)

const (
	width = backbone.Width
	tail  = 25 // frames from the end of the phrase to the row that matches best
)

// Hit is one wake.
type Hit struct {
	// Score is higher for a better match.
	Score float64
	// Ago is how long before the end of the audio fed so far the phrase ended.
	Ago time.Duration
}

type embedder struct {
	stream     *backbone.Stream
	projection *kernel.Matrix
	row        [width]float32
}

func (b *Backbone) newEmbedder(p []float32) *embedder {
	weight := func(output, input int) float32 { return p[input*width+output] }
	return &embedder{stream: b.network.NewStream(), projection: kernel.NewMatrix(1, width, width, weight, p[width*width:], kernel.Linear)}
}

func (e *embedder) push(frames *[backbone.Step]mel.Frame) []float32 {
	e.projection.Apply(e.row[:], e.stream.Push(frames), 0, kernel.Tile{})
	return e.row[:]
}

type scorer struct {
	p      *parameters
	window []float32
	paths  [][]float32
}

func newScorer(p *parameters) *scorer {
	s := &scorer{p: p, window: make([]float32, len(p.Head))}
	for _, template := range p.Templates {
		s.paths = append(s.paths, make([]float32, len(template)/width))
	}
	return s
}

func (s *scorer) push(row []float32) (head, warp float32) {
	copy(s.window[copy(s.window, s.window[width:]):], row)
	norm := float32(math.Sqrt(float64(kernel.Dot(row, row)))) + 1e-6
	for i, path := range s.paths {
		for j := len(path) - 1; j >= 0; j-- {
			similarity := kernel.Dot(row, s.p.Templates[i][j*width:]) / norm
			best := similarity
			if j > 0 {
				best += path[j-1]
			}
			if j > 1 {
				best = max(best, path[j-2]+similarity+kernel.Dot(row, s.p.Templates[i][(j-1)*width:])/norm-0.2)
			}
			path[j] = max(best, path[j]-0.2)
		}
		warp += path[len(path)-1] / float32(len(path))
	}
	return kernel.Dot(s.p.Head, s.window), warp
}

// Detector follows one stream of audio. It is not safe for concurrent use.
type Detector struct {
	analyser  *mel.Analyser
	embedder  *embedder
	scorer    *scorer
	threshold float32
	frames    [backbone.Step]mel.Frame
	filled    int
	last      float32
	rest      int
}

// NewDetector takes a sensitivity from 0 to 1, where 0.5 is the threshold that enrolment set.
func (b *Backbone) NewDetector(model *Model, sensitivity float64) *Detector {
	d := &Detector{analyser: mel.NewAnalyser(), embedder: b.newEmbedder(model.p.Projection), scorer: newScorer(&model.p)}
	d.threshold = 1.5 + float32(1-2*sensitivity)
	d.Reset()
	return d
}

// Reset gives a fresh state, as if silence came before.
func (d *Detector) Reset() {
	d.analyser.Reset()
	d.embedder.stream.Reset()
	d.frames, d.filled, d.last, d.rest = [backbone.Step]mel.Frame{}, 0, 0, 0
	row := d.embedder.push(&d.frames)
	for range 64 {
		d.scorer.push(row)
	}
}

// Feed takes the next samples, any number of them, and does not allocate. Of several wakes in one call it returns the first.
func (d *Detector) Feed(pcm []int16) (hit Hit, woke bool) {
	for len(pcm) > 0 {
		var filled bool
		if pcm, filled = d.analyser.Push(pcm, &d.frames[d.filled]); !filled {
			break
		}
		if d.filled = (d.filled + 1) % backbone.Step; d.filled > 0 {
			continue
		}
		p := d.scorer.p
		head, warp := d.scorer.push(d.embedder.push(&d.frames))
		score := ((head-p.Top[0])/p.Spread[0] + (warp-p.Top[1])/p.Spread[1]) / 2
		if d.rest = max(d.rest-1, 0); d.rest == 0 && d.last >= d.threshold && score < d.last {
			if d.rest = 12; !woke {
				hit, woke = Hit{float64(d.last), time.Duration((tail+backbone.Step)*mel.Hop+len(pcm)) * time.Second / Rate}, true
			}
		}
		d.last = score
	}
	return hit, woke
}

func peaks(scores []float32) (found []float32) {
	for i, score := range scores {
		if score == slices.Max(scores[max(i-6, 0):min(i+7, len(scores))]) {
			found = append(found, score)
		}
	}
	slices.Sort(found)
	slices.Reverse(found)
	return found
}
