package tray

import (
	"context"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"

	"earshot/assets"
	"earshot/internal/bounded"
	"earshot/internal/notices"
	"earshot/tray/internal/front"
)

const (
	notifierName   = "org.freedesktop.Notifications"
	maxTitleLength = 100
	maxBodyLength  = 400
	defaultExpiry  = int32(-1)
)

var escapeMarkup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// notifier stays connected: GNOME withdraws a notification when its sender leaves the bus.
var notifier struct {
	sync.Mutex
	bus    *dbus.Conn
	lastID uint32
}

// Notify shows a desktop notification in place of our previous one. It gives up after a few seconds.
func Notify(title, body string) error {
	ctx, cancel := context.WithTimeout(context.Background(), busDeadline)
	defer cancel()
	notifier.Lock()
	defer notifier.Unlock()
	if notifier.bus == nil || !notifier.bus.Connected() {
		bus, err := connect(context.Background())
		if err != nil {
			return notices.NotifyFailed.Wrap(err)
		}
		notifier.bus = bus
	}
	// Earshot plays its own chime, and the desktop should keep no history of what agents said.
	hints := map[string]dbus.Variant{"suppress-sound": dbus.MakeVariant(true), "transient": dbus.MakeVariant(true)}
	err := notifier.bus.Object(notifierName, "/org/freedesktop/Notifications").CallWithContext(ctx, notifierName+".Notify", 0,
		assets.TextAppName, notifier.lastID, "audio-input-microphone", front.Line(title, maxTitleLength),
		escapeMarkup.Replace(bounded.Opening(front.Plain(body), maxBodyLength)), []string{}, hints, defaultExpiry,
	).Store(&notifier.lastID)
	if err != nil {
		return notices.NotifyFailed.Wrap(err)
	}
	return nil
}
