package tray

import (
	"context"
	"log/slog"
	"time"
	"unicode/utf8"

	"earshot/assets"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
)

// notification is what one notification says. It is made of our own phrases and numbers, never of anything
// that was said or written, because notification servers keep a history.
type notification struct{ title, body string }

// StandInForOverlay tells in desktop notifications what an overlay would show, until ctx ends.
func StandInForOverlay(ctx context.Context, core protocol.Core) {
	var before protocol.Snapshot
	for now := range core.Watch(ctx) {
		if news := notificationFor(&before, &now); news != (notification{}) && ctx.Err() == nil {
			if err := Notify(news.title, news.body); err != nil {
				slog.Debug("no desktop notification", "error", err)
			}
		}
		before = now
	}
}

// notificationFor picks the change that matters most, or none.
func notificationFor(before, now *protocol.Snapshot) notification {
	news := notification{title: front.CallStatus(now)}
	notice, _ := front.FreshNotice(now, time.Now())
	switch {
	case now.Send.State == protocol.SendCountdown && before.Send.State != protocol.SendCountdown:
		news.body = i18n.T(assets.TextCountdown)
	case notice != nil && !same(notice, before.Notice):
		news.body = notice.Code.Sentence()
	case now.Draft.Text != "" && now.Draft.Text != before.Draft.Text:
		news.body = i18n.Tf(assets.TextDraftElsewhere, utf8.RuneCountInString(now.Draft.Text))
	case now.Call.Listening == before.Call.Listening:
		return notification{}
	}
	return news
}
