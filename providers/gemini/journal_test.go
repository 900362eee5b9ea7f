package gemini

import (
	"testing"

	"earshot/test/testkit/must"
)

func TestTheJournalKeepsItsOrderAsItSlides(t *testing.T) {
	var j journal
	const mute = -1
	for sample := range int16(1000) {
		j.addAudio([]int16{sample})
		if sample%7 == 0 {
			j.add(clientMessage{RealtimeInput: &realtimeInput{StreamEnd: true}})
		}
		j.keepAudio(8)
	}
	var replayed []int16
	j.replay(func(pcm []int16) { replayed = append(replayed, pcm...) }, func(clientMessage) { replayed = append(replayed, mute) })
	must.Equal(t, replayed, []int16{992, 993, 994, mute, 995, 996, 997, 998, 999})
	if cap(j.buffer) > 32 {
		t.Errorf("it has grown to %d samples", cap(j.buffer))
	}
}
