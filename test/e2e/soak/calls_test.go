package soak_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

const (
	checkpoints = 4
	// callsPerSlowFault keeps the faults that wait for a deadline from taking over a run.
	callsPerSlowFault = 70
)

func TestManyCallsWithFaults(t *testing.T) {
	if *callCount == 0 {
		t.Skip("`make soak` runs this")
	}
	c := &caller{user: newUser(t)}
	c.Start()
	c.agent = c.AttachAgent()
	quick, slow := c.plots()
	// Each stretch ends with this, so that the recogniser is running at every checkpoint.
	dictation := plot{name: "healthy", play: c.dictateAndSend}

	// The menu keeps each entry that it has needed, with its goroutine, and a dead agent's draft needs one.
	// So does each of the requests in its history.
	const historyEntries = 20
	for _, server := range c.servers {
		c.playAll(plot{server, "a dead agent", c.killAgent})
	}
	c.playAll(slices.Repeat([]plot{dictation}, historyEntries)...)
	ledger := newLedger(c.user)
	c.playAll(append(slices.Clone(quick), dictation)...)
	ledger.checkpoint(fmt.Sprintf("after %d calls to warm up", len(quick)+1))

	began, sentBefore := time.Now(), c.sent
	deck := c.deal(quick, slow, *callCount)
	for part := range checkpoints {
		from, to := part*len(deck)/checkpoints, (part+1)*len(deck)/checkpoints
		c.playAll(append(slices.Clone(deck[from:to]), dictation)...)
		ledger.checkpoint(fmt.Sprintf("after %d more", to))
	}
	ledger.close()
	t.Logf("%d calls in %v, of which %d sent their draft", len(deck)+checkpoints, time.Since(began).Round(time.Second), c.sent-sentBefore)
}

// deal returns count plots in a random order, with the quick ones about equally often.
func (c *caller) deal(quick, slow []plot, count int) []plot {
	shuffled := func(plots []plot) []plot {
		c.random.Shuffle(len(plots), func(i, j int) { plots[i], plots[j] = plots[j], plots[i] })
		return plots
	}
	deck := shuffled(slow)[:min(len(slow), count/callsPerSlowFault)]
	for len(deck) < count {
		deck = append(deck, shuffled(quick)...)
	}
	return shuffled(deck[:count])
}

// playAll checks after each call that it is over, and that its draft is either intact or was sent once.
func (c *caller) playAll(plots ...plot) {
	for _, p := range plots {
		c.made++
		c.ForgetLog()
		c.doing = fmt.Sprintf("call %d, on %s: %s", c.made, bindingOf(p.server), p.name)
		c.prepare(p.server, fmt.Sprintf("Fix test number %d.", c.made))
		p.play(p.server)
		must.Equal(c.t, c.awaitNoCall(protocol.MicFree).Draft.Text, c.draft)
		must.Equal(c.t, c.agent.Prompts(), c.prompts)
	}
}
