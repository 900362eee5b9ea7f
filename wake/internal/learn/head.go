package learn

import (
	"math"
	"slices"

	"earshot/internal/audio/kernel"
	"earshot/wake/internal/features"
	"earshot/wake/internal/match"
)

const (
	// A strong penalty keeps the head near the mean of the variations, which carries over to real voices.
	penalty        = 0.02
	negativeWeight = 0.004 // the positives together weigh 1
	biasInput      = 4
	epochs         = 12

	miningRounds  = 2
	minedPerRound = 600

	alignments = 2
	// endSlackRows is how many of a scene's last rows an aligned head may end at.
	endSlackRows = 3
)

type example struct {
	rows          features.Rows
	label, weight float32
	dual          float32
}

// trainHead takes scenes that end a row after the head does, and scenes that must not wake. It first takes their rows
// at an even pace, and then as the head so far aligns them, which keeps differences of pace from blurring it.
func (l *Learner) trainHead(positives, negatives []features.Rows) features.Rows {
	head := make(features.Rows, l.headRows*features.Width)
	for _, rows := range positives {
		kernel.AddScaled(head, rows.Last(l.headRows+1), 1)
	}
	for round := range 1 + alignments {
		var examples []example
		for i, rows := range slices.Concat(positives, negatives) {
			e := example{rows: rows.Last(l.headRows), label: -1, weight: negativeWeight}
			if i < len(positives) {
				e = example{rows: rows.Window(rows.Len()-2, l.headRows), label: 1, weight: 1 / float32(len(positives))}
			}
			if round > 0 {
				e.rows = match.Align(head, rows, endSlackRows)
			}
			examples = append(examples, e)
		}
		head = l.fit(examples, head)
	}
	return head
}

// fit is a logistic regression by dual coordinate ascent, which needs no step size.
// Each round adds the background that the guide, and then the head so far, likes best.
func (l *Learner) fit(examples []example, guide features.Rows) features.Rows {
	head, mined := make(features.Rows, len(guide)), map[int]bool{}
	var bias float32
	curvature := (float32(l.headRows) + biasInput*biasInput) / (4 * penalty)
	for range miningRounds {
		scores, longest := headScores(guide, l.background), 2*l.headRows
		bar := slices.Sorted(slices.Values(scores))[len(scores)-minedPerRound]
		for i, score := range scores {
			if score >= bar && !mined[i] && i >= longest {
				mined[i] = true
				examples = append(examples, example{rows: match.Align(guide, l.background.Window(i, longest), 1), label: -1, weight: negativeWeight})
			}
		}
		for range epochs {
			for _, i := range l.maker.Perm(len(examples)) {
				e := &examples[i]
				margin := e.label * (kernel.Dot(head, e.rows) + bias*biasInput)
				step := (e.weight/float32(1+math.Exp(float64(margin))) - e.dual) / (1 + e.weight*curvature)
				e.dual += step
				kernel.AddScaled(head, e.rows, step*e.label/penalty)
				bias += biasInput * step * e.label / penalty
			}
		}
		guide = head
	}
	return head
}

// headScores scores the phrase as ending at each row.
func headScores(head, rows features.Rows) []float32 {
	elastic, scores := match.NewElastic(head), make([]float32, rows.Len())
	for i := range scores {
		scores[i] = elastic.Push(rows.At(i))
	}
	return scores
}
