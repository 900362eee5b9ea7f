package render

import (
	"testing"

	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

func TestEachRespeltNameIsAButtonOnItsOwnRow(t *testing.T) {
	var chips []Button
	for _, button := range New(1).Render(Input{Snapshot: states()["respelt"], Now: noon}).Buttons {
		if button.Command.Op == protocol.OpDraftAsSaid {
			chips = append(chips, button)
		}
	}
	must.Equal(t, len(chips), 2)
	must.Equal(t, []int{chips[0].Command.Part, chips[1].Command.Part}, []int{1, 2})
	must.Equal(t, chips[1].Bounds.Min.Y-chips[0].Bounds.Min.Y, bodyType.leading)
	must.Equal(t, chips[1].Bounds.Min.X, textLeft-2)
}
