package pace

import (
	"slices"
	"time"

	"earshot/internal/audio"
	"earshot/internal/audio/vad"
)

// Of each pause, this many frames stay after the sound and before the next, for soft endings and beginnings.
const (
	keptAfter  = int(300 * time.Millisecond / Frame)
	keptBefore = int(200 * time.Millisecond / Frame)
)

// Loudness on audio.Level's scale, which spans 60 dB.
const (
	decibel      = 1.0 / 60
	neverSilence = 1 - 36*decibel
	aboveRoom    = 6 * decibel
	roomRise     = 0.02 * decibel // for each frame
)

// item is a frame or a mark.
type item struct {
	pcm     []int16
	silent  bool
	reached func() error
}

// backlog cuts audio into frames and knows which of them may be skipped.
type backlog struct {
	size    int
	items   []item
	partial []int16

	voice *vad.Detector
	room  float64 // the level of the background
	pause int     // silent frames taken since the last sound
}

func newBacklog(rate, size int) backlog {
	return backlog{size: size, voice: vad.New(rate), room: neverSilence, pause: keptAfter}
}

func (b *backlog) write(pcm []int16) {
	for len(pcm) > 0 {
		n := min(len(pcm), b.size-len(b.partial))
		b.partial, pcm = append(b.partial, pcm[:n]...), pcm[n:]
		if len(b.partial) == b.size {
			b.flush()
		}
	}
}

// flush queues the frame being filled. A frame is silent only if it has no voice and is no louder than
// the room, because the detector misses a whisper and loudness misses a faint microphone.
func (b *backlog) flush() {
	if len(b.partial) == 0 {
		return
	}
	level := audio.Level(b.partial)
	b.room = min(b.room+roomRise, level)
	voiced := b.voice.Push(b.partial)
	frame := append(b.partial, make([]int16, b.size-len(b.partial))...)
	b.items = append(b.items, item{pcm: frame, silent: !voiced && level < min(b.room+aboveRoom, neverSilence)})
	b.partial = nil
}

func (b *backlog) mark(reached func() error) {
	b.flush()
	b.items = append(b.items, item{reached: reached})
}

func (b *backlog) takeMark() func() error {
	if len(b.items) == 0 || b.items[0].reached == nil {
		return nil
	}
	return b.take().reached
}

// takeFrame returns nil if nothing is queued. The first item is not a mark.
func (b *backlog) takeFrame() []int16 {
	if len(b.items) == 0 {
		return nil
	}
	for b.pause >= keptAfter && b.silenceAhead() {
		b.take()
	}
	next := b.take()
	if b.pause++; !next.silent {
		b.pause = 0
	}
	return next.pcm
}

func (b *backlog) silenceAhead() bool {
	return len(b.items) > keptBefore && !slices.ContainsFunc(b.items[:keptBefore+1], func(i item) bool { return !i.silent })
}

func (b *backlog) take() item {
	first := b.items[0]
	b.items[0], b.items = item{}, b.items[1:]
	return first
}
