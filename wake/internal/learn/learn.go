// Package learn makes a pattern from a few takes of a phrase.
package learn

import (
	"context"
	"slices"

	"earshot/internal/audio/kernel"
	"earshot/wake/internal/backbone"
	"earshot/wake/internal/features"
	"earshot/wake/internal/match"
	"earshot/wake/internal/mel"
	"earshot/wake/internal/scene"
	"earshot/wake/internal/tables"
)

// How many scenes make a template, and how many of each kind the head is trained on.
const (
	templateScenes = 6

	variations = 320
	partials   = 80
	strangers  = 120
	jumbles    = 80
)

// Learner works on one phrase. It gives the same result for the same takes.
type Learner struct {
	background features.Rows
	extractor  *features.Extractor
	maker      *scene.Maker
	takes      [][]mel.Frame
	clean      []features.Rows // each take alone in a quiet room
	templates  []features.Rows
	headRows   int
}

// New takes the phrase's frames from each of at least two takes.
func New(network *backbone.Network, t *tables.Tables, takes [][]mel.Frame) *Learner {
	l := &Learner{background: t.Background, extractor: features.NewExtractor(network, t.Whitening), maker: scene.NewMaker(t.Speech, 1), takes: takes}
	var lengths []float32
	for _, take := range takes {
		lengths = append(lengths, float32(len(take)))
	}
	l.headRows = rowsFor(int(median(lengths)) + features.Step) // with some of the pause before it
	for _, take := range takes {
		l.clean, l.templates = append(l.clean, l.quietScene(take, false)), append(l.templates, l.template(take))
	}
	return l
}

// template averages a take over silence and talk after it. The last rows reach past the phrase, and must suit both.
func (l *Learner) template(take []mel.Frame) features.Rows {
	template := make(features.Rows, rowsFor(len(take))*features.Width)
	for i := range templateScenes {
		rows := l.quietScene(take, i%3 > 0)
		kernel.AddScaled(template, rows.Window(rows.Len()-1-spareRows, template.Len()), 1)
	}
	normalise(template)
	return template
}

func normalise(rows features.Rows) {
	for i := range rows.Len() {
		features.Normalise(rows.At(i))
	}
}

// rowsFor is the number of rows that cover a phrase.
func rowsFor(frames int) int { return min(frames/features.Step+2, match.MostRows) }

func median(values []float32) float32 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// Pattern trains the head and sets both scorers' scales.
func (l *Learner) Pattern(ctx context.Context) (*match.Pattern, error) {
	pattern := &match.Pattern{Templates: l.templates, Ending: make(features.Rows, (match.LatestEnding-match.EarliestEnding+1)*features.Width)}
	var positives, negatives []features.Rows
	for i := range variations + partials + jumbles + strangers {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		phrase := l.vary(l.takes[i%len(l.takes)])
		switch {
		case i < variations:
			// Every take is tried at every offset from the rows' grid.
			tail := match.Tail - features.Step/2 + i/len(l.takes)%features.Step
			rows := l.busyScene(phrase, tail+features.Step)
			positives = append(positives, rows)
			addEnding(pattern.Ending, rows, tail+features.Step)
		case i < variations+partials:
			negatives = append(negatives, l.busyScene(l.partialPhrase(phrase), match.Tail))
		case i < variations+partials+jumbles:
			negatives = append(negatives, l.busyScene(l.vary(l.jumble()), match.Tail))
		default:
			negatives = append(negatives, l.busyScene(l.maker.Talk(len(phrase), scene.Level(phrase)), match.Tail))
		}
	}
	normalise(pattern.Ending)
	pattern.Head = l.trainHead(positives, negatives)
	pattern.HeadScale, pattern.WarpScale = l.scales(pattern.Head)
	return pattern, ctx.Err()
}

// addEnding adds each row of a scene to the row of ending for its time, and to that row's neighbours.
func addEnding(ending, rows features.Rows, tail int) {
	const blur = 2
	for i := range rows.Len() {
		at := tail - (rows.Len()-1-i)*features.Step - match.EarliestEnding
		for near := max(at-blur, 0); near <= min(at+blur, ending.Len()-1); near++ {
			kernel.AddScaled(ending.At(near), rows.At(i), 1)
		}
	}
}
