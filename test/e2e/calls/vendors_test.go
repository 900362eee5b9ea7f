package calls_test

import (
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab/openailab"
)

func TestWithoutAzuresRecogniserTheTestFailsAndAHoldKeepsItsWords(t *testing.T) {
	t.Parallel()
	c := newCaller(t, openailab.AzureWithoutRecogniser())
	c.word = voice.Say(t, "Please open the window.")
	c.talk().Fail()
	kept := c.Await("the words", func(s protocol.Snapshot) bool { return s.Draft.Text != "" }).Snapshot
	must.Contain(t, strings.ToLower(kept.Draft.Text), "window")
	must.Equal(t, kept.Notice.Code, notices.LiveRecogniserRefused)
	must.Contain(t, kept.Notice.Text, "gpt-transcribe")
	c.awaitHangUp()
	c.fails(notices.LiveRecogniserRefused, "binding", "test", "lab")
}
