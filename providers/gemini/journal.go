package gemini

import "slices"

// Amounts of audio, in samples.
const (
	maxJournal = 7 * 60 * inputRate // the longest hold, and more while reconnecting
	// handsFreeJournal covers what can vanish into a dead connection before that is noticed.
	handsFreeJournal = 45 * inputRate
	// inFlight may not have reached the server when it made a handle.
	inFlight = inputRate / 2
)

// journal is the user's input that a resumed session would not know and has not answered.
type journal struct {
	buffer  []int16 // the audio, after the first `dropped` samples
	dropped int
	entries []entry
	// request is the reply that the input asks for, if any.
	request *request
	// partial means that it lacks the beginning of the utterance under way.
	partial bool
}

// entry is a message that comes after the first `after` samples of the audio.
type entry struct {
	after   int
	message clientMessage
}

func (j *journal) audio() []int16 { return j.buffer[j.dropped:] }

func (j *journal) addAudio(pcm []int16) {
	if j.dropped > len(j.buffer)/4 && len(j.buffer)+len(pcm) > cap(j.buffer) {
		j.buffer, j.dropped = j.buffer[:copy(j.buffer, j.audio())], 0
	}
	j.buffer = append(j.buffer, pcm...)
}

func (j *journal) add(message clientMessage) {
	j.entries = append(j.entries, entry{after: len(j.audio()), message: message})
	if startsActivity(message) {
		j.partial = false
		if len(j.audio()) > maxJournal/4 {
			j.keepLastHold() // holds that were never heard must not crowd out this one
		}
	}
}

func (j *journal) forget() {
	if cap(j.buffer) > 2*handsFreeJournal {
		j.buffer = nil
	}
	*j = journal{buffer: j.buffer[:0]}
}

// answered forgets what the model has begun to answer, which is everything but an open hold.
func (j *journal) answered(holding bool) {
	if holding {
		j.keepLastHold()
		return
	}
	j.forget()
	j.partial = true
}

func (j *journal) keepLastHold() {
	for i, e := range slices.Backward(j.entries) {
		if startsActivity(e.message) {
			j.entries, j.request = j.entries[i:], nil
			j.keepAudio(len(j.audio()) - e.after)
			return
		}
	}
}

// keepAudio forgets all that came before the latest samples.
func (j *journal) keepAudio(samples int) {
	excess := len(j.audio()) - samples
	if excess <= 0 {
		return
	}
	j.dropped += excess
	for i := range j.entries {
		j.entries[i].after -= excess
	}
	j.entries = slices.DeleteFunc(j.entries, func(e entry) bool { return e.after < 0 })
	if len(j.entries) == 0 {
		j.request = nil
	}
}

// holdsOneUtterance reports whether a replay would bring all the words of the utterance under way, and no others.
func (j *journal) holdsOneUtterance(handsFree bool) bool {
	if handsFree {
		return !j.partial && len(j.audio()) > 0 && len(j.audio()) < handsFreeJournal
	}
	holds := 0
	for _, e := range j.entries {
		if startsActivity(e.message) {
			holds++
		}
	}
	return holds == 1
}

// replay passes everything on in its first order.
func (j *journal) replay(audio func([]int16), message func(clientMessage)) {
	sent := 0
	for _, e := range j.entries {
		audio(j.audio()[sent:e.after])
		message(e.message)
		sent = e.after
	}
	audio(j.audio()[sent:])
}

func startsActivity(m clientMessage) bool {
	return m.RealtimeInput != nil && m.RealtimeInput.ActivityStart != nil
}
