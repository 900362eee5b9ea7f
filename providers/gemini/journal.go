package gemini

import (
	"slices"
	"strings"
)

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
	messages []clientMessage
	samples  int
	// partial means that it lacks the beginning of the utterance under way.
	partial bool
}

func (j *journal) add(message clientMessage) {
	j.messages = append(j.messages, message)
	j.samples += samplesIn(message)
	if startsActivity(message) {
		j.partial = false
		// Holds that were never heard must not crowd out this one.
		for j.samples > maxJournal/4 {
			j.drop(1 + slices.IndexFunc(j.messages[1:], startsActivity))
		}
	}
}

func (j *journal) forget() { *j = journal{} }

// answered forgets what the model has begun to answer, which is everything but an open hold.
func (j *journal) answered(holding bool) {
	if !holding {
		*j = journal{partial: true}
		return
	}
	for i, message := range slices.Backward(j.messages) {
		if startsActivity(message) {
			j.drop(i)
			return
		}
	}
}

// keepAudio forgets all that came before the latest samples.
func (j *journal) keepAudio(samples int) {
	for len(j.messages) > 0 && j.samples-samplesIn(j.messages[0]) >= samples {
		j.drop(1)
	}
}

func (j *journal) drop(count int) {
	for _, message := range j.messages[:count] {
		j.samples -= samplesIn(message)
	}
	clear(j.messages[:count])
	j.messages = j.messages[count:]
}

func (j *journal) count(matches func(clientMessage) bool) (count int) {
	for _, message := range j.messages {
		if matches(message) {
			count++
		}
	}
	return count
}

func samplesIn(m clientMessage) int {
	if m.RealtimeInput == nil || m.RealtimeInput.Audio == nil {
		return 0
	}
	return len(m.RealtimeInput.Audio.Data) / 2
}

func startsActivity(m clientMessage) bool {
	return m.RealtimeInput != nil && m.RealtimeInput.ActivityStart != nil
}

func asksForReply(m clientMessage) bool {
	return m.ClientContent != nil || m.RealtimeInput.ActivityEnd != nil || m.RealtimeInput.Text != ""
}

func announces(m clientMessage) bool {
	if m.ClientContent != nil {
		return strings.HasPrefix(m.ClientContent.Turns[0].Parts[0].Text, announcementLabel)
	}
	return strings.Contains(m.RealtimeInput.Text, announcementLabel)
}
