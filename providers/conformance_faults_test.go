package providers_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/transport"
	"earshot/test/testkit/voicelab"
)

// shortDeadline leaves a healthy connection room on a busy machine.
const shortDeadline = 3 * time.Second

// transportScenarios are the failures that any server can have.
func transportScenarios() []scenario {
	return append(faultScenarios(
		voicelab.Stall, voicelab.Drop, voicelab.NoICE, voicelab.Malformed, voicelab.Oversized,
		voicelab.Forbidden, voicelab.Unavailable, voicelab.Redirected,
	), []scenario{
		{"a quiet call is not a stall", nil, quietCall},
		{"a held handshake completes", nil, heldHandshake},
		{"a handshake never completes", nil, handshakeTimesOut},
		{"a dial is cancelled", nil, dialCancelled},
	}...)
}

// refusalScenarios are the failures that each provider words in its own way.
func refusalScenarios() []scenario {
	return faultScenarios(voicelab.BadKey, voicelab.BadKeyAfterUpgrade, voicelab.TooManyRequests, voicelab.OutOfQuota, voicelab.Expired)
}

func faultScenarios(faults ...voicelab.Fault) (scenarios []scenario) {
	for _, fault := range faults {
		play := brokenCall
		if fault.AtHandshake() {
			play = refusedCall
		}
		scenarios = append(scenarios, scenario{string(fault), func(d voicelab.Dialect) bool { return d.Plays(fault) }, func(r *rig) { play(r, fault) }})
	}
	return scenarios
}

// expectCoded checks that err can be shown as it is.
func expectCoded(t *testing.T, err error, want notices.Code) {
	t.Helper()
	coded, ok := errors.AsType[*notices.Error](err)
	if !ok || coded.Code != want {
		t.Fatalf("err = %v, want %s", err, want)
	}
	if shown := err.Error(); strings.Contains(shown, voicelab.Marker) || strings.Contains(shown, voicelab.Key) {
		t.Errorf("the user would see %q", shown)
	}
	if coded.Cause != nil && strings.Contains(coded.Cause.Error(), voicelab.Key) {
		t.Errorf("the cause holds the key: %v", coded.Cause)
	}
}

// expectPrompt fails if a fault took as long as a default deadline, which shows that the test's was ignored.
// No deadline ends in any other code, so there the code is proof enough.
func (r *rig) expectPrompt(code notices.Code, began time.Time) {
	if took := time.Since(began); code == notices.LiveNetwork && took >= transport.DeadlinesOf(r.Context()).Stall {
		r.Errorf("the failure took %v", took)
	}
}

func (r *rig) expectNoCall(ctx context.Context, want notices.Code) {
	r.Helper()
	defer r.expectPrompt(want, time.Now())
	conn, err := r.tryDial(ctx, protocol.ModeHold)
	if conn != nil {
		conn.Close()
		r.Error("Dial returned a connection")
	}
	expectCoded(r.T, err, want)
}

func refusedCall(r *rig, fault voicelab.Fault) {
	if fault == voicelab.NoICE {
		r.deadlines.Connect, r.deadlines.Handshake = shortDeadline, shortDeadline
	}
	r.server.Refuse(fault)
	r.expectNoCall(r.Context(), fault.Code())
	if n := r.server.Attempts(); n != 1 {
		r.Errorf("%d attempts; a call is never redialled", n)
	}
}

func brokenCall(r *rig, fault voicelab.Fault) {
	// Only silence may take the deadline to notice. A dropped peer connection is silence too.
	r.deadlines.Stall = time.Hour
	if fault == voicelab.Stall || fault == voicelab.Drop && r.provider.Traits().Negotiates {
		r.deadlines.Stall = shortDeadline
	}
	r.ask().Interim("fix the")
	await(r.client, func(e providers.Transcript) bool { return e.Text == "fix the" })
	r.call.Break(fault)
	defer r.expectPrompt(fault.Code(), time.Now())
	expectCoded(r.T, await[providers.Closed](r.client, nil).Err, fault.Code())
	if got := r.final("first"); got.Text != "fix the" {
		r.Errorf("the words heard before the fault ended as %+v", got)
	}
	if err := r.conn.BeginHold("late"); err != nil {
		expectCoded(r.T, err, fault.Code())
	}
}

func heldHandshake(r *rig) {
	time.AfterFunc(300*time.Millisecond, r.server.HoldHandshake())
	r.expectSound("the turn", r.ask().Audio, r.speech(), r.dialect.InputRate)
}

func handshakeTimesOut(r *rig) {
	r.deadlines.Connect, r.deadlines.Handshake = 300*time.Millisecond, 300*time.Millisecond
	r.server.HoldHandshake()
	r.expectNoCall(r.Context(), notices.LiveNetwork)
}

func dialCancelled(r *rig) {
	r.deadlines.Connect, r.deadlines.Handshake = time.Hour, time.Hour
	r.server.HoldHandshake()
	ctx, cancel := context.WithCancel(r.Context())
	time.AfterFunc(200*time.Millisecond, cancel)
	r.expectNoCall(ctx, notices.LiveNetwork)
}

func quietCall(r *rig) {
	r.deadlines.Stall = shortDeadline
	r.dial(protocol.ModeHold)
	time.Sleep(r.deadlines.Stall + 500*time.Millisecond)
	r.hold("first", r.speech())
	r.call.NextTurn().Transcribe(request)
	r.settle()
}
