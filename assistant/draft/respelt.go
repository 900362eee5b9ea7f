package draft

import (
	"slices"

	"earshot/internal/notices"
)

// Respelling is a name in the text that stands for other words, which the user said.
type Respelling struct {
	Start, End int // bytes of the text
	Said       string
	// revision is the one in which it was dictated.
	revision uint64
}

// Respelt returns the respellings that are still in the text, in order.
func (d *Draft) Respelt() []Respelling { return d.respelt }

// LastRespelt returns those of the last turn that had any.
func (d *Draft) LastRespelt() []Respelling {
	return slices.DeleteFunc(slices.Clone(d.respelt), func(r Respelling) bool { return r.revision != d.respelt[len(d.respelt)-1].revision })
}

// PutBack writes some of the respellings as they were said, in one change.
func (d *Draft) PutBack(which []Respelling, by Author) error {
	text, kept, grown := d.text, []Respelling(nil), 0
	for _, r := range d.respelt {
		wanted := slices.Contains(which, r)
		r.Start, r.End = r.Start+grown, r.End+grown
		if !wanted {
			kept = append(kept, r)
			continue
		}
		text = text[:r.Start] + r.Said + text[r.End:]
		grown += len(r.Said) - (r.End - r.Start)
	}
	if !d.fits(text) {
		return notices.DraftTooLong.Err()
	}
	d.replace(text, by)
	d.respelt = kept
	return nil
}

// mark notes the respellings in words, which have just become the end of the text.
func (d *Draft) mark(words string, respelt []Respelling) {
	offset := len(d.text) - len(words)
	for _, r := range respelt {
		name := words[r.Start:r.End]
		r.Start, r.End, r.revision = r.Start+offset, r.End+offset, d.revision
		if r.Start >= 0 && d.text[r.Start:r.End] == name {
			d.respelt = append(slices.Clip(d.respelt), r)
		}
	}
}

// moved returns the respellings that lie outside the part that differs between two texts, at their new places.
func moved(respelt []Respelling, before, after string) (kept []Respelling) {
	head, tail, shorter := 0, 0, min(len(before), len(after))
	for head < shorter && before[head] == after[head] {
		head++
	}
	for tail < shorter-head && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	for _, r := range respelt {
		if r.End > head && r.Start < len(before)-tail {
			continue
		}
		if r.End > head {
			r.Start, r.End = r.Start+len(after)-len(before), r.End+len(after)-len(before)
		}
		// A name that was typed on to is the user's own now.
		if !oneWord(after[:r.Start], after[r.Start:]) && !oneWord(after[:r.End], after[r.End:]) {
			kept = append(kept, r)
		}
	}
	return kept
}
