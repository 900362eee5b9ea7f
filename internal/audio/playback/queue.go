package playback

import "sync/atomic"

const (
	blockSamples = 4096
	spareBlocks  = 8
)

type block struct {
	samples [blockSamples]int16
	next    *block
}

// queue carries samples from one writer to one reader, the audio callback, without a lock.
// It is a chain of blocks, so it holds only as much memory as it has sound.
type queue struct {
	written, read atomic.Int64 // samples ever; storing one publishes the blocks behind it
	tail          *block       // the writer's
	head          *block       // the reader's
	spare         chan *block
}

func newQueue() *queue {
	first := new(block)
	return &queue{head: first, tail: first, spare: make(chan *block, spareBlocks)}
}

func (q *queue) length() int64 { return q.written.Load() - q.read.Load() }

func (q *queue) write(pcm []int16) {
	at := q.written.Load()
	for len(pcm) > 0 {
		count := copy(q.tail.samples[at%blockSamples:], pcm)
		pcm, at = pcm[count:], at+int64(count)
		if at%blockSamples == 0 {
			select {
			case q.tail.next = <-q.spare:
			default:
				q.tail.next = new(block)
			}
			q.tail = q.tail.next
		}
	}
	q.written.Store(at)
}

// readInto fills the start of pcm and returns how many samples there were.
func (q *queue) readInto(pcm []int16) int {
	at := q.read.Load()
	total := int(min(int64(len(pcm)), q.written.Load()-at))
	for pcm = pcm[:total]; len(pcm) > 0; {
		count := copy(pcm, q.head.samples[at%blockSamples:])
		pcm, at = pcm[count:], at+int64(count)
		if at%blockSamples == 0 {
			finished := q.head
			q.head, finished.next = finished.next, nil
			select {
			case q.spare <- finished:
			default:
			}
		}
	}
	q.read.Store(at)
	return total
}
