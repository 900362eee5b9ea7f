package codex

import (
	"bytes"
	"time"
	"unicode/utf8"

	"earshot/internal/bounded"
	"earshot/internal/loop"
	"earshot/providers"
	"earshot/providers/internal/session"
	"earshot/providers/internal/transport"
	"earshot/providers/internal/utterance"
)

const (
	// confirmWait is the stillness after which a delegation confirms the transcript. The model
	// delegates sooner than it closes a turn, so this is weaker evidence, and more words get time to come.
	confirmWait = 600 * time.Millisecond
)

// confirmation decides when the service has confirmed the transcript.
//
// The fragments are the text. The turn.done that repeats them waits for the model's next speech, so it can come
// after later fragments, or after the utterance has been reported. It therefore never replaces any text: it only
// confirms the fragments if it reaches to their end. What nothing confirms, the Tracker reports as Unsure.
//
// Texts are compared by their letters.
type confirmation struct {
	unclosed  []byte // the fragments that no turn.done has repeated yet
	open      []byte // those in the Tracker's unfinished segment
	task      []byte // the latest delegation
	stillness loop.Timer
	doneTurns session.Recent
}

func (c *conn) emitHeard(event providers.Event) {
	if transcript, ok := event.(providers.Transcript); ok && transcript.Final {
		c.open, c.task = nil, nil
	}
	c.Emit(event)
}

func (c *conn) onUserWords(fragment string) {
	added := letters(fragment)
	if len(added) == 0 && len(c.open) == 0 {
		return // the full stop of something already confirmed
	}
	c.tracker.Append("", fragment)
	c.unclosed = bounded.Last(append(c.unclosed, added...), transport.MaxText)
	if c.tracker.Busy() { // otherwise they belong to no hold
		c.open = bounded.Last(append(c.open, added...), transport.MaxText)
	}
	if len(c.task) > 0 {
		c.stillness.Set(c, confirmWait, c.confirmDelegated)
	}
}

func (c *conn) onUserTurn(id, transcript string) {
	turn := letters(transcript)
	if len(turn) == 0 || !c.doneTurns.Add(id) {
		return
	}
	var sure bool
	switch {
	case len(c.unclosed) > len(turn) && bytes.HasPrefix(c.unclosed, turn):
		c.unclosed = c.unclosed[len(turn):] // the user has gone on since
		return
	case bytes.HasSuffix(c.unclosed, turn):
		sure = true
	case bytes.HasPrefix(turn, c.unclosed):
		// Words that came in no fragment. If their start has been reported already, they may be an earlier hold's.
		sure = bytes.Equal(c.open, c.unclosed)
		c.onUserWords(utterance.AfterLetters(transcript, utf8.RuneCount(c.unclosed)))
	}
	c.unclosed = nil
	c.closeSegment(sure)
}

func (c *conn) onDelegation(id, task string) {
	c.tracker.Answered()
	c.task = letters(task)
	c.stillness.Set(c, confirmWait, c.confirmDelegated)
	c.Emit(providers.Delegation{ID: id, Text: task})
}

// confirmDelegated takes a delegation that repeats the fragments as the end of the turn. Without it a command
// could never be sure: the model is silent until the delegation is answered, and that waits for the transcript.
func (c *conn) confirmDelegated() {
	if bytes.HasSuffix(c.task, c.open) {
		c.closeSegment(true)
	}
}

func (c *conn) closeSegment(sure bool) {
	if len(c.open) == 0 {
		return
	}
	c.open, c.task = nil, nil
	if sure {
		c.tracker.Finish("", "")
	} else {
		c.tracker.Fail("")
	}
}

func letters(text string) []byte { return []byte(utterance.Letters(text)) }
