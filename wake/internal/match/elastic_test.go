package match

import (
	"slices"
	"testing"

	"earshot/wake/internal/features"
)

// sounds has a row for each number, and no two numbers' rows are alike.
func sounds(numbers ...int) features.Rows {
	rows := make(features.Rows, len(numbers)*features.Width)
	for i, number := range numbers {
		rows.At(i)[number] = 1
	}
	return rows
}

func TestAHeadFollowsAChangeOfPace(t *testing.T) {
	head := sounds(1, 2, 2, 3, 4)
	for name, c := range map[string]struct {
		stream    features.Rows
		stretches float32
	}{
		"even":         {sounds(0, 1, 2, 2, 3, 4, 0), 0},
		"faster":       {sounds(0, 1, 2, 3, 4, 0), 1},
		"with a pause": {sounds(1, 0, 2, 2, 0, 3, 4, 0), 2},
	} {
		elastic, best := NewElastic(head), float32(never)
		for i := range c.stream.Len() {
			best = max(best, elastic.Push(c.stream.At(i)))
		}
		if miss := best - (5 - c.stretches*stretchCost); miss*miss > 1e-8 {
			t.Errorf("%s: the score is %v", name, best)
		}
		if !slices.Equal(Align(head, c.stream, 2), head) {
			t.Errorf("%s: the wrong rows were aligned", name)
		}
	}
}
