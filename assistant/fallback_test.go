package assistant

import (
	"testing"
	"time"

	"earshot/call"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/fakeprovider"
)

func (r *rig) hearLocally(text string, started time.Time) {
	r.run(func() {
		turn := call.Turn{Session: r.focused.draftID, Segments: []string{text}, Started: started, Ended: time.Now(), Hold: true, Unsure: true, HeardLocally: true}
		r.latest().Turn(turn)
	})
}

func TestWordsHeardLocallyAreDraftedOnceAndNeverSendByThemselves(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
		r.hold("")
		r.hearLocally(task, time.Now())
		r.want(task, protocol.SendIdle, notices.HeardLocally)

		started := time.Now()
		r.wait(time.Second)
		both := task + " " + restriction
		r.tool(update, `{"draft":"`+both+`"}`) // the model heard what its recogniser did not
		r.hearLocally(restriction, started)
		r.want(both, protocol.SendIdle, notices.HeardLocally)

		r.hearLocally("Send it.", time.Now())
		r.wait(3 * time.Second)
		r.want(both, protocol.SendAsking, notices.SendConfirm)
		a.got()
	})
}
