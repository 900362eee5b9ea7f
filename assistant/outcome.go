package assistant

import "earshot/internal/notices"

// outcome is how a turn or a command ended, once that is known. The user, a waiting `earshot say`
// and the voice model all learn it from here, so they cannot be told different things.
type outcome struct {
	settled bool
	result  notices.Notice
	waiting []func(notices.Notice)
}

func (o *outcome) then(hear func(notices.Notice)) {
	if o.settled {
		hear(o.result)
	} else {
		o.waiting = append(o.waiting, hear)
	}
}

func (o *outcome) settle(result notices.Notice) {
	if o.settled {
		return
	}
	o.settled, o.result = true, result
	for _, hear := range o.waiting {
		hear(o.result)
	}
	o.waiting = nil
}

// outcomes wait for the same result.
type outcomes []*outcome

func (all *outcomes) add(o *outcome) { *all = append(*all, o) }

// take empties the list, and returns one outcome that settles all that were on it.
func (all *outcomes) take() *outcome {
	taken, joint := *all, &outcome{}
	*all = nil
	joint.then(func(r notices.Notice) {
		for _, o := range taken {
			o.settle(r)
		}
	})
	return joint
}
