// Package match scores a stream of rows against an enrolled phrase.
//
// Two scorers are combined. A linear head, trained on noisy variations of the takes, holds up in noise. Time warping against
// the takes themselves is better in quiet, and gets more weight the clearer the sound is.
package match

import (
	"math"
	"slices"

	"earshot/wake/internal/features"
)

// Lengths in frames.
const (
	// Tail is how long after the end of the phrase the head and the templates end.
	Tail = 33
	// EarliestEnding and LatestEnding are the times after the end of the phrase that Pattern.Ending covers.
	EarliestEnding = -16
	LatestEnding   = 46
)

// Limits on a Pattern, which bound the work for each row.
const (
	MostRows      = 36
	MostTemplates = 20
)

// Scale maps a scorer's raw score so that 0 is a high score for other speech, and the phrase is near 1.
type Scale struct {
	Zero float32 `json:"zero"`
	Unit float32 `json:"unit"`
}

func (s Scale) apply(raw float32) float32 { return (raw - s.Zero) / s.Unit }

// Pattern is an enrolled phrase.
type Pattern struct {
	// Head weighs the latest rows, through an Elastic.
	Head      features.Rows `json:"head"`
	HeadScale Scale         `json:"head_scale"`
	// Templates are the rows of each take.
	Templates []features.Rows `json:"templates"`
	WarpScale Scale           `json:"warp_scale"`
	// Ending is the usual row at each frame from EarliestEnding to LatestEnding.
	Ending features.Rows `json:"ending"`
}

// Valid reports whether a Matcher can run the pattern.
func (p *Pattern) Valid() bool {
	misshapen := func(rows features.Rows) bool {
		return len(rows)%features.Width != 0 || rows.Len() < endingRows || rows.Len() > MostRows
	}
	return !misshapen(p.Head) && len(p.Templates) > 0 && len(p.Templates) <= MostTemplates && !slices.ContainsFunc(p.Templates, misshapen) &&
		len(p.Ending) == (LatestEnding-EarliestEnding+1)*features.Width && p.HeadScale.Unit > 0 && p.WarpScale.Unit > 0
}

const never = -math.MaxFloat32 / 4
