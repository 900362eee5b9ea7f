package local

import (
	"crypto/rand"
	"slices"
	"strings"

	"earshot/providers"
	"earshot/providers/local/internal/text"
)

// A creaky "Yes." or "Stop." has no pitch for the detector to find. Hands-free, any lone sound of a word's length is
// therefore decoded in silence, and reported only if it is clearly such an answer: a cough must not even cancel a countdown.

const (
	longestBurst    = second * 3 / 5
	quietAfterBurst = second * 3 / 10
)

// shortAnswers leaves out "yeah", which models write for many a noise.
var shortAnswers = []string{"yes", "yep", "okay", "ok", "no", "nope", "stop", "wait", "cancel"}

// noticeBurst queues the pre-roll at the moment when it holds a burst and the quiet after it.
func (d *dictation) noticeBurst() {
	heard := piece{frames: d.recent}
	levels, threshold := heard.levels()
	start, end := sustained(levels, threshold+aboveBackground)
	if end == 0 || start == 0 || end-start > longestBurst || len(levels)-end != quietAfterBurst || len(d.queue) > 0 {
		return
	}
	u := newUtterance(rand.Text())
	u.burst, u.pieces[0] = true, &piece{frames: slices.Clone(d.recent), complete: true}
	d.queue = append(d.queue, u)
}

func (d *dictation) forgetBurst() {
	d.queue = slices.DeleteFunc(d.queue, func(u *utterance) bool { return u.burst })
}

func (d *dictation) reportBurst(u *utterance) {
	final := d.decoder.finalOf(u)
	if final.Unsure || !slices.Contains(shortAnswers, strings.Join(text.Words(u.text()), " ")) {
		return
	}
	d.recent = nil
	d.emit(providers.SpeechStarted{Utterance: u.id})
	d.emit(providers.SpeechStopped{Utterance: u.id})
	d.emit(final)
}
