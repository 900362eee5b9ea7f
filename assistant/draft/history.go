package draft

import "slices"

const (
	undoDepth = 100
	// undoBytes keeps a long draft's history, and that of every session which left one behind, from filling memory.
	undoBytes = 1 << 20
)

type change struct {
	before  string
	respelt []Respelling
	by      Author
}

// history is the changes that can be undone, oldest first.
type history []change

func (h history) last() (c change, found bool) {
	if len(h) == 0 {
		return c, false
	}
	return h[len(h)-1], true
}

func (h *history) pop() { *h = slices.Delete(*h, len(*h)-1, len(*h)) }

// push drops the oldest changes to stay within the bounds.
func (h *history) push(c change) {
	*h = append(*h, c)
	size := 0
	for i, each := range slices.Backward(*h) {
		size += len(each.before)
		if size > undoBytes || len(*h)-i > undoDepth {
			*h = slices.Delete(*h, 0, i+1)
			return
		}
	}
}
