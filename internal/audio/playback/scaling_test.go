package playback

import (
	"testing"

	"earshot/test/testkit/scaling"
)

func BenchmarkQueueScaling(b *testing.B) {
	frame := make([]int16, rate/50)
	scaling.Compare(b, "seconds queued", 30, func(seconds int) func() {
		return func() {
			q := newQueue()
			for range 50 * seconds {
				q.write(frame)
			}
			for q.length() > 0 {
				q.readInto(frame)
			}
		}
	})
}
