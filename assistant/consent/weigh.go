package consent

import "strings"

// verdict is what a grant has earned.
type verdict int

const (
	askFirst verdict = iota
	countDown
	goNow
)

// weigh is the gate's rule, once nothing is left to wait for.
func (m *Machine) weigh(f Facts) verdict {
	o, g := m.offer, m.offer.grant
	doubtful := g.Unsure || f.Now.Sub(g.Ended) > Lapse || m.pressed.After(g.Ended) || m.cancelled.After(g.Started)
	switch {
	case doubtful && !g.ByHand:
		return askFirst
	case !o.Request.FromDraft():
		return goNow
	case f.Undrafted, strings.TrimSpace(f.Text) == "", !g.confirms && (f.Overflow || m.MayRepeat(o.Request.Text)):
		return askFirst
	case !g.confirms && o.Request.Question != "" && f.OlderThanQuestion:
		return askFirst
	case g.ByHand && o.Request.Revision == f.Revision:
		return goNow
	case g.ByHand:
		return askFirst
	case !g.confirms && (m.missed.After(f.Changed) || f.Now.Sub(f.Changed) >= StaleDraft):
		return askFirst
	case f.Rewritten.After(g.Started), f.ByModel.After(g.Started) && !g.AfterWords:
		// The user spoke of another revision.
		return askFirst
	case g.Hold && !g.AfterWords && o.Request.Revision == f.Revision && !f.Changed.After(g.Started):
		return goNow
	}
	return countDown
}
