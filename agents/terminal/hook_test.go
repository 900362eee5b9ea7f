package terminal

import (
	"strings"
	"testing"
	"testing/synctest"

	"earshot/test/testkit/must"
)

func TestAHookReadsAnOversizedPayloadAndDropsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // so that a slow machine cannot miss payloadWait
		const frame = len(`{"prompt":""}`)
		stdin := strings.NewReader(`{"prompt":"` + strings.Repeat("x", maxPayload+1-frame) + `"}`)
		must.Equal(t, readPayload(stdin), nil)
		must.Equal(t, stdin.Len(), 0)
	})
}
