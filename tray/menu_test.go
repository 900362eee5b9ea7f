package tray

import (
	"testing"
	"testing/synctest"
	"time"

	"earshot/assets"
	"earshot/internal/view"
	"earshot/tray/internal/fronttest"
)

func TestIconFollowsState(t *testing.T) {
	now := time.Now()
	failure := &view.Notice{Tone: view.ToneError, At: now}
	for want, s := range map[assets.Icon]view.Snapshot{
		assets.IconIdle:      {Notice: &view.Notice{Tone: view.ToneSuccess, At: now}},
		assets.IconStandby:   {Mic: view.MicStandby},
		assets.IconListening: {Call: view.Call{State: view.CallConnected, Listening: true}, Notice: failure},
		assets.IconInCall:    {Call: view.Call{State: view.CallConnecting}},
		assets.IconMuted:     {Call: view.Call{State: view.CallConnected, Muted: true}},
		assets.IconWorking:   {Session: &view.Session{State: view.SessionWorking}},
		assets.IconWaiting:   {Sessions: []view.Session{{State: view.SessionWaiting}}},
		assets.IconError:     {Mic: view.MicQuarantined},
	} {
		if got, _ := lookOf(&s, now); got.icon != want {
			t.Errorf("got %s, want %s", got.icon, want)
		}
	}
}

func TestErrorIconClearsByItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		core, icons := fronttest.NewCore(), make(chan assets.Icon, 2)
		go follow(t.Context(), core, func(l look) { icons <- l.icon }, nil)
		core.Publish(view.Snapshot{Notice: &view.Notice{Tone: view.ToneError, At: time.Now()}})
		if first, second := <-icons, <-icons; first != assets.IconError || second != assets.IconIdle {
			t.Errorf("got %s, then %s", first, second)
		}
	})
}
