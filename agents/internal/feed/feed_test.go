package feed

import (
	"testing"

	"earshot/agents"
	"earshot/test/testkit/must"
)

func TestALateReaderGetsTheLastStateBeforeTheClose(t *testing.T) {
	f := New(agents.Info{})
	for range 1000 {
		f.Update((*agents.State).Begin)
	}
	f.Close()
	f.Update((*agents.State).Begin)
	must.Equal(t, (<-f.States()).Turn().Number, 1000)
	_, open := <-f.States()
	must.Equal(t, open, false)
}
