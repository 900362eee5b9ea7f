package tray

import (
	"testing"
	"testing/synctest"
	"time"

	"earshot/assets"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray/internal/fronttest"
)

func TestIconFollowsState(t *testing.T) {
	now := time.Now()
	failure := &protocol.Notice{Tone: notices.ToneError, At: now}
	for want, s := range map[assets.Icon]protocol.Snapshot{
		assets.IconIdle:      {Notice: &protocol.Notice{Tone: notices.ToneSuccess, At: now}},
		assets.IconStandby:   {Mic: protocol.MicStandby},
		assets.IconListening: {Call: protocol.Call{State: protocol.CallConnected, Listening: true}, Notice: failure},
		assets.IconInCall:    {Call: protocol.Call{State: protocol.CallConnecting}},
		assets.IconMuted:     {Call: protocol.Call{State: protocol.CallConnected, Muted: true}},
		assets.IconWorking:   {Session: &protocol.Session{State: protocol.SessionWorking}},
		assets.IconWaiting:   {Sessions: []protocol.Session{{State: protocol.SessionWaiting}}},
		assets.IconFinished:  {Sessions: []protocol.Session{{News: protocol.NewsFinished}}},
		assets.IconError:     {Mic: protocol.MicQuarantined},
	} {
		if got, _ := appearanceOf(&s, now); got.icon != want {
			t.Errorf("got %s, want %s", got.icon, want)
		}
	}
}

func TestTheFirstLineExplainsTheIcon(t *testing.T) {
	now := time.Now()
	other := func(news protocol.News) []protocol.Session { return []protocol.Session{{News: news}} }
	for want, s := range map[string]protocol.Snapshot{
		"Ready": {Call: protocol.Call{State: protocol.CallConnected, Route: protocol.Route{Dictation: true}}},
		"The microphone stopped. · LIVE_MIC_LOST": {Notice: &protocol.Notice{Code: notices.LiveMicLost, Tone: notices.ToneError, At: now}},
		"Waiting for you":                         {Session: &protocol.Session{State: protocol.SessionWaiting}},
		"Another session is waiting for you":      {Sessions: other(protocol.NewsWaiting)},
		"Another session has failed":              {Sessions: other(protocol.NewsFailed)},
		"Another session has finished":            {Sessions: other(protocol.NewsFinished)},
		"In a call · Working":                     {Call: protocol.Call{State: protocol.CallConnected}, Session: &protocol.Session{State: protocol.SessionWorking}},
	} {
		if got, _ := appearanceOf(&s, now); got.menu[0].label != want {
			t.Errorf("got %q, want %q", got.menu[0].label, want)
		}
	}
}

func TestAnOfflineSessionIsNotShownAtWork(t *testing.T) {
	session := protocol.Session{Name: "devbox: Claude", State: protocol.SessionWorking, CanStop: true, Offline: true}
	got, _ := appearanceOf(&protocol.Snapshot{Session: &session}, time.Now())
	if name, stop := got.menu[5], got.menu[6]; got.icon != assets.IconIdle || name.label != "devbox: Claude · offline" || !stop.disabled {
		t.Errorf("got the icon %s, %q and %+v", got.icon, name.label, stop.itemState)
	}
}

func TestErrorIconClearsByItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		core, icons := fronttest.NewCore(), make(chan assets.Icon, 2)
		go follow(t.Context(), core, func(l appearance) { icons <- l.icon }, nil)
		core.Publish(protocol.Snapshot{Notice: &protocol.Notice{Tone: notices.ToneError, At: time.Now()}})
		if first, second := <-icons, <-icons; first != assets.IconError || second != assets.IconIdle {
			t.Errorf("got %s, then %s", first, second)
		}
	})
}
