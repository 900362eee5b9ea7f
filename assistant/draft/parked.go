package draft

import "slices"

// Park takes the text out while it waits for a busy agent.
func (d *Draft) Park() {
	d.parked = append(d.parked, d.text)
	d.replace("", BySend)
}

// JustParked reports whether parking was the last change.
func (d *Draft) JustParked() bool {
	last, found := d.history.last()
	return found && len(d.parked) > 0 && d.text == "" && last.by == BySend && last.before == d.parked[len(d.parked)-1]
}

// Unpark puts those of the texts that are parked back, in order, in front of what was drafted since.
func (d *Draft) Unpark(texts ...string) {
	last, _ := d.history.last()
	justParked, back := d.JustParked(), ""
	for _, text := range texts {
		if d.takeParked(text) {
			back = Paragraphs(back, text)
		}
	}
	if justParked && back == last.before {
		d.history.pop()
		d.revise(back, BySend)
	} else {
		d.replace(Paragraphs(back, d.text), BySend)
	}
}

func (d *Draft) takeParked(text string) (found bool) {
	at := slices.Index(d.parked, text)
	if at >= 0 {
		d.parked = slices.Delete(d.parked, at, at+1)
	}
	return at >= 0
}

func (d *Draft) withParked(text string) string {
	for _, parked := range slices.Backward(d.parked) {
		text = Paragraphs(parked, text)
	}
	return text
}
