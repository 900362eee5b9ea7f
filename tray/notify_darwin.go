package tray

import (
	"time"

	"github.com/ebitengine/purego/objc"

	"earshot/internal/bounded"
	"earshot/internal/notices"
	"earshot/internal/platform/macos"
	"earshot/tray/internal/front"
)

const (
	// alertsOnly is a UNAuthorizationOptions. Earshot plays its own chime.
	alertsOnly = 1 << 2
	// noticeID is the same for all, so that each takes the place of the last.
	noticeID       = "notice"
	permissionWait = 3 * time.Second
	maxTitleLength = 100
	maxBodyLength  = 400
)

// Notify shows a notification in place of our previous one. The first has macOS ask the user, and is shown if they agree.
func Notify(title, body string) error {
	allowed := make(chan bool, 1)
	err := macos.Post(func() {
		// Outside an app, asking for the notification centre raises an exception that ends the process.
		bundle := macos.Class("NSBundle").Send("mainBundle")
		if bundle.Send("bundleIdentifier") == macos.Nil || !macos.Get[bool](bundle.Send("bundlePath"), "hasSuffix:", macos.String(".app")) {
			allowed <- false
			return
		}
		macos.Framework("UserNotifications")
		answered := objc.NewBlock(func(_ objc.Block, granted bool, _ objc.ID) {
			go func() {
				allowed <- granted && macos.Do(func() { deliver(title, body) }) == nil
			}()
		})
		defer answered.Release()
		notificationCentre().Send("requestAuthorizationWithOptions:completionHandler:", alertsOnly, answered)
	})
	if err != nil {
		return err
	}
	select {
	case shown := <-allowed:
		if shown {
			return nil
		}
	case <-time.After(permissionWait):
	}
	return notices.MacNotNotifying.Err()
}

func notificationCentre() macos.Object {
	return macos.Class("UNUserNotificationCenter").Send("currentNotificationCenter")
}

func deliver(title, body string) {
	content := macos.Class("UNMutableNotificationContent").Send("new").Send("autorelease")
	content.Send("setTitle:", macos.String(front.Line(title, maxTitleLength)))
	content.Send("setBody:", macos.String(bounded.Opening(front.Plain(body), maxBodyLength)))
	request := macos.Class("UNNotificationRequest").Send("requestWithIdentifier:content:trigger:", macos.String(noticeID), content, macos.Nil)
	notificationCentre().Send("addNotificationRequest:withCompletionHandler:", request, macos.Nil)
}
