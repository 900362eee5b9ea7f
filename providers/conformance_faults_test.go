package providers_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"earshot/internal/testkit/voicelab"
	"earshot/internal/view"
	"earshot/providers"
)

func faultScenarios() []scenario {
	scenarios := []scenario{
		{"a held handshake completes", nil, heldHandshake},
		{"a handshake never completes", nil, handshakeTimesOut},
		{"a dial is cancelled", nil, dialCancelled},
		{"a quiet call is not a stall", nil, quietCall},
	}
	for _, fault := range []voicelab.Fault{
		voicelab.BadKey, voicelab.BadKeyAfterUpgrade, voicelab.TooManyRequests, voicelab.NoICE,
		voicelab.Malformed, voicelab.Oversized, voicelab.Stall, voicelab.Drop, voicelab.OutOfQuota, voicelab.Expired,
	} {
		play := brokenCall
		if fault.AtHandshake() {
			play = refusedCall
		}
		scenarios = append(scenarios, scenario{string(fault), func(d voicelab.Dialect) bool { return d.Plays(fault) }, func(r *rig) { play(r, fault) }})
	}
	return scenarios
}

// expectCoded checks that err can be shown as it is.
func expectCoded(t *testing.T, err error, want view.Code) {
	t.Helper()
	coded, ok := errors.AsType[*view.Error](err)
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

func (r *rig) expectNoCall(ctx context.Context, want view.Code) {
	r.Helper()
	conn, err := r.tryDial(ctx, view.ModeHold)
	if conn != nil {
		conn.Close()
		r.Error("Dial returned a connection")
	}
	expectCoded(r.T, err, want)
}

func refusedCall(r *rig, fault voicelab.Fault) {
	if fault == voicelab.NoICE {
		r.deadlines.Connect, r.deadlines.Handshake = 2*time.Second, 2*time.Second
	}
	r.server.Refuse(fault)
	r.expectNoCall(r.Context(), fault.Code())
	if n := r.server.Attempts(); n != 1 {
		r.Errorf("%d attempts; a call is never redialled", n)
	}
	if fault != voicelab.NoICE && !logged.contains(voicelab.Marker) {
		r.Error("the provider's words are not in the log")
	}
}

func brokenCall(r *rig, fault voicelab.Fault) {
	if fault == voicelab.Stall {
		r.deadlines.Stall = 3 * time.Second
	}
	r.ask().Interim("fix the")
	await(r.client, func(e providers.Transcript) bool { return e.Text == "fix the" })
	r.call.Break(fault)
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
	r.expectNoCall(r.Context(), view.LiveNetwork)
}

func dialCancelled(r *rig) {
	r.deadlines.Connect, r.deadlines.Handshake = time.Hour, time.Hour
	r.server.HoldHandshake()
	ctx, cancel := context.WithCancel(r.Context())
	time.AfterFunc(200*time.Millisecond, cancel)
	r.expectNoCall(ctx, view.LiveNetwork)
}

func quietCall(r *rig) {
	r.deadlines.Stall = 3 * time.Second
	r.dial(view.ModeHold)
	time.Sleep(r.deadlines.Stall + 500*time.Millisecond)
	r.hold("first", r.speech())
	r.call.NextTurn().Transcribe(request)
	r.settle()
}
