package learn

import (
	"math"
	"slices"

	"earshot/wake/internal/features"
	"earshot/wake/internal/kernel"
)

const (
	// A strong penalty keeps the head near the mean of the variations, which carries over to real voices.
	penalty        = 0.025
	negativeWeight = 0.004 // the positives together weigh 1
	biasInput      = 4
	epochs         = 12

	miningRounds  = 2
	minedPerRound = 600
)

type example struct {
	rows          features.Rows
	label, weight float32
	dual          float32
}

// trainHead fits a logistic regression by dual coordinate ascent, which needs no step size.
// Each round adds the background windows that the head so far likes best.
func (l *Learner) trainHead(positives, negatives []features.Rows) features.Rows {
	head, mean := make(features.Rows, len(positives[0])), make(features.Rows, len(positives[0]))
	var examples []example
	for _, rows := range positives {
		examples = append(examples, example{rows: rows, label: 1, weight: 1 / float32(len(positives))})
		kernel.AddScaled(mean, rows, 1)
	}
	for _, rows := range negatives {
		examples = append(examples, example{rows: rows, label: -1, weight: negativeWeight})
	}
	var bias float32
	curvature := (float32(l.headRows) + biasInput*biasInput) / (4 * penalty)
	mined, guide := map[int]bool{}, mean
	for range miningRounds {
		scores := headScores(guide, l.background)
		bar := slices.Sorted(slices.Values(scores))[len(scores)-minedPerRound]
		for i, score := range scores {
			if score >= bar && !mined[i] {
				mined[i] = true
				examples = append(examples, example{rows: l.background[i*features.Width:][:len(head)], label: -1, weight: negativeWeight})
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

// headScores scores the window that starts at each row.
func headScores(head, rows features.Rows) []float32 {
	scores := make([]float32, rows.Len()-head.Len()+1)
	for i := range scores {
		scores[i] = kernel.Dot(head, rows[i*features.Width:])
	}
	return scores
}
