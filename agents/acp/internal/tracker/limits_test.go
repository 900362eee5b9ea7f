package tracker

import (
	"testing"

	"earshot/agents/acp/internal/link"
	"earshot/test/testkit/must"
)

func TestWhatATurnHoldsIsBounded(t *testing.T) {
	b := newBench()
	b.FromTray(link.Request{ID: "r", Session: b.session, Text: "Ours."})
	sent := len(b.toAgent)
	for i := range maxHeld {
		b.prompt(100 + i)
	}
	must.Equal(t, len(b.toAgent), sent)
	b.prompt(99)
	must.Equal(t, len(b.toAgent), sent+maxHeld+1)

	for i := range maxAwaited + 1 { // the editor never replies to any that is withdrawn
		b.agent(`{"id":%d,"method":"elicitation/create","params":{"sessionId":"s","requestedSchema":{"properties":{"q":{"enum":["Yes"]}}}}}`, i)
		b.answer(b.events[len(b.events)-1].ID)
	}
	must.Equal(t, len(b.withdrawn), 1)
	for range maxOpen + 1 {
		b.ask("")
	}
	must.Equal(t, len(b.sessions[0].open), maxOpen)
}
