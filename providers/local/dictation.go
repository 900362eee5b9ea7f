package local

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"earshot/internal/notices"
	"earshot/providers"
)

const (
	// Hands-free speech begins with its pre-roll. It ends after a pause, or a longer one if that has other sound in it.
	// Both follow the detector's hangover.
	preRoll    = second
	pause      = second * 9 / 20
	noisyPause = second * 3 / 2

	// interimStep is the least new audio that is worth another pass. The first waits half as long again, so that none
	// is under way when a short command ends.
	interimStep = second
	// maxBacklog bounds the audio that waits for the engine.
	maxBacklog = 10 * 60 * second
)

// dictation is the state of one call. It runs one pass at a time, oldest audio first.
type dictation struct {
	decoder   *decoder
	handsFree bool
	ear       *ear
	events    chan<- providers.Event
	hungUp    <-chan struct{}

	queue  []*utterance // those without a final, in capture order
	open   *utterance   // the one being spoken, or nil
	recent []frame      // hands-free pre-roll
	muted  bool
	warned bool // of a language that no model has

	pass   *pass
	rested time.Time // no interim pass starts before this
}

// pass is a request under way.
type pass struct {
	piece  *piece
	upTo   int
	cancel context.CancelFunc
	done   chan struct{}
	heard  hearing
	err    error
	began  time.Time
}

// run returns why the call ended, or nil if it was hung up.
func (d *dictation) run(ctx context.Context, work <-chan func(*dictation)) error {
	defer d.abandonPass()
	for {
		var passDone <-chan struct{}
		if d.pass != nil {
			passDone = d.pass.done
		}
		var failure error
		select {
		case <-ctx.Done():
		case do := <-work:
			do(d)
		case <-passDone:
			failure = d.takeResult()
		case <-d.decoder.engine.Exited():
			failure = notices.RecogniserFailed.Err()
		}
		for range len(work) { // a backlog is taken in whole, not decoded bit by bit
			(<-work)(d)
		}
		if failure == nil && d.backlog() > maxBacklog {
			failure = notices.RecogniserBehind.Err()
		}
		if ctx.Err() != nil {
			return nil //nolint:nilerr // hanging up is no failure
		}
		if failure != nil {
			d.giveUp()
			return failure
		}
		d.advance(ctx)
	}
}

func (d *dictation) beginHold(id string) {
	d.endUtterance()
	d.open = newUtterance(id)
	d.queue = append(d.queue, d.open)
}

func (d *dictation) setMuted(muted bool) {
	if d.handsFree {
		d.endUtterance()
		d.forgetBurst()
		d.muted, d.recent = muted, nil
	}
}

// endUtterance is for when the audio stops, as opposed to the speaker pausing.
func (d *dictation) endUtterance() { d.closeWith(d.ear.flush()) }

func (d *dictation) closeWith(last frame) {
	if d.open == nil {
		return
	}
	d.open.end(last)
	if d.handsFree {
		d.emit(providers.SpeechStopped{Utterance: d.open.id})
	}
	d.open = nil
}

func (d *dictation) hear(f frame) {
	switch {
	case d.open != nil && d.handsFree && !f.speech && paused(d.open.last()):
		d.closeWith(f)
	case d.open != nil:
		d.open.add(f)
	case !d.handsFree || d.muted:
	case f.speech:
		d.forgetBurst() // the pre-roll has it
		d.open = newUtterance(rand.Text())
		d.open.last().frames, d.recent = append(d.recent, f), nil
		d.queue = append(d.queue, d.open)
		d.emit(providers.SpeechStarted{Utterance: d.open.id})
	default:
		d.recent = append(d.recent[max(0, len(d.recent)-preRoll):], f)
		d.noticeBurst()
	}
}

func paused(p *piece) bool {
	_, end := p.speech()
	since := len(p.frames) - end
	return since >= noisyPause || since >= pause && p.quiet() >= pause
}

// advance reports what is known and starts the next pass that is due.
func (d *dictation) advance(ctx context.Context) {
	var next *piece
	for len(d.queue) > 0 {
		u := d.queue[0]
		next = u.settle()
		if next != nil {
			d.show(u)
			break
		}
		d.finalise(u)
		d.queue = slices.Delete(d.queue, 0, 1)
	}
	// A pass begun at a pause may turn out to be the final one. One that times its words cannot be cut short, and leaves
	// less for the final one to do. Any other gives way.
	if d.pass != nil && (d.pass.piece != next || next.complete && !next.coveredBy(d.pass.upTo) && next.latest.timed == nil) {
		d.abandonPass()
	}
	if d.pass == nil && next != nil && d.due(next) {
		d.startPass(ctx, next)
	}
}

func (d *dictation) due(p *piece) bool {
	if p.complete {
		return true
	}
	start, end := p.span()
	if end < len(p.frames) {
		return end > p.latest.upTo
	}
	return end-max(start+interimStep/2, p.latest.upTo) >= interimStep && time.Now().After(d.rested)
}

func (d *dictation) show(u *utterance) {
	// Interim text is skipped if the reader is behind, which leaves room for the events that matter.
	if known := u.text(); known != u.shown && !u.burst && len(d.events) < queueLength/2 {
		u.shown = known
		d.emit(providers.Transcript{Utterance: u.id, Text: d.decoder.textOf(u)})
	}
}

func (d *dictation) startPass(ctx context.Context, p *piece) {
	ctx, cancel := context.WithCancel(ctx)
	c := clipOf(p)
	running := &pass{piece: p, upTo: c.upTo, cancel: cancel, done: make(chan struct{}), began: time.Now()}
	d.pass = running
	go func() {
		defer close(running.done)
		defer cancel()
		running.heard, running.err = d.decoder.decode(ctx, c)
	}()
}

func (d *dictation) takeResult() error {
	done := d.pass
	d.pass = nil
	if done.err == nil {
		done.piece.latest = done.heard
		if len(d.queue) > 0 {
			d.queue[0].retire(done.piece)
		}
	}
	// Resting as long as the pass took leaves the processor half free, and the engine likelier to be idle at release.
	d.rested = time.Now().Add(time.Since(done.began))
	return done.err
}

func (d *dictation) abandonPass() {
	if d.pass != nil {
		d.pass.cancel()
		<-d.pass.done
		d.pass = nil
	}
}

// giveUp ends every utterance with the words known so far.
func (d *dictation) giveUp() {
	d.abandonPass()
	if d.open != nil && d.handsFree {
		d.emit(providers.SpeechStopped{Utterance: d.open.id})
	}
	for _, u := range d.queue {
		d.finalise(u)
	}
}

func (d *dictation) finalise(u *utterance) {
	if u.foreign && !d.warned { // before the words, so that it hides no notice about them
		d.warned = true
		d.emit(providers.Warning{Notice: notices.LanguageNotHeard.Notice()})
	}
	if u.burst {
		d.reportBurst(u)
	} else {
		d.emit(d.decoder.finalOf(u))
	}
}

func (d *dictation) backlog() (frames int) {
	for _, u := range d.queue {
		for _, p := range u.pieces {
			frames += len(p.frames)
		}
	}
	return frames
}

func (d *dictation) emit(event providers.Event) {
	select {
	case d.events <- event:
		return
	default:
	}
	select {
	case d.events <- event:
	case <-d.hungUp:
	}
}
