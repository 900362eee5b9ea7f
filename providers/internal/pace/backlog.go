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

// maxSpare frames are kept for reuse: enough for steady capture, and not a whole backlog.
const maxSpare = 32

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
	spare   [][]int16
	lent    []int16 // the last frame taken

	voice *vad.Detector
	room  float64 // the level of the background
	pause int     // silent frames taken since the last sound
}

func newBacklog(rate, size int) backlog {
	return backlog{size: size, voice: vad.New(rate), room: neverSilence, pause: keptAfter}
}

func (b *backlog) write(pcm []int16) {
	for len(pcm) > 0 {
		if b.partial == nil {
			b.partial = b.emptyFrame()
		}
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
	frame := b.partial[:b.size]
	clear(frame[len(b.partial):])
	b.items = append(b.items, item{pcm: frame, silent: !voiced && level < min(b.room+aboveRoom, neverSilence)})
	b.partial = nil
}

func (b *backlog) emptyFrame() []int16 {
	if len(b.spare) == 0 {
		return make([]int16, 0, b.size)
	}
	frame := b.spare[len(b.spare)-1]
	b.spare = b.spare[:len(b.spare)-1]
	return frame[:0]
}

func (b *backlog) recycle(frame []int16) {
	if frame != nil && len(b.spare) < maxSpare {
		b.spare = append(b.spare, frame)
	}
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

// takeFrame returns a frame that is valid until the next call, or nil if nothing is queued. The first item is not a mark.
func (b *backlog) takeFrame() []int16 {
	if len(b.items) == 0 {
		return nil
	}
	b.recycle(b.lent)
	for b.pause >= keptAfter && b.silenceAhead() {
		b.recycle(b.take().pcm)
	}
	next := b.take()
	b.pause++
	if !next.silent {
		b.pause = 0
	}
	b.lent = next.pcm
	return next.pcm
}

func (b *backlog) silenceAhead() bool {
	return len(b.items) > keptBefore && !slices.ContainsFunc(b.items[:keptBefore+1], func(i item) bool { return !i.silent })
}

func (b *backlog) take() item {
	first := b.items[0]
	if len(b.items) <= maxSpare {
		b.items = slices.Delete(b.items, 0, 1) // keeps the array
	} else {
		b.items[0], b.items = item{}, b.items[1:]
	}
	return first
}
