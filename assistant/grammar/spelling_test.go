package grammar

import "testing"

func TestDraughtIsTheDraft(t *testing.T) {
	if got := Read("Clear the draught.", Situation{HasDraft: true}).Kind; got != Clear {
		t.Errorf("it is %v", got)
	}
}
