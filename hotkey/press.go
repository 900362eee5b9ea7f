package hotkey

// maxQueued bounds the events that wait for a slow listener.
const maxQueued = 256

// queue delivers the events of all keys in order, off the thread that the system calls.
type queue chan func()

func newQueue() queue {
	q := make(queue, maxQueued)
	go func() {
		for tell := range q {
			tell()
		}
	}()
	return q
}

// press turns what a system says of one key, with its repeats, into Events.
type press struct {
	combo         Combo
	tell          func(Event)
	held, chorded bool
}

func (q queue) newPress(c Combo, heard func(Event)) press {
	return press{combo: c, tell: func(event Event) { q <- func() { heard(event) } }}
}

func (p *press) set(held bool) {
	if p.held == held {
		return
	}
	p.held, p.chorded = held, false
	switch {
	case !held:
		p.tell(Up)
	case p.combo.IsModifier():
		p.tell(ModifierDown)
	default:
		p.tell(Down)
	}
}

// other is another key or a button going down. event is Chord or Escape.
func (p *press) other(event Event) {
	if p.held && p.combo.IsModifier() && (!p.chorded || event == Escape) {
		p.chorded = true
		p.tell(event)
	}
}
