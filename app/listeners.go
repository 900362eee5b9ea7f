package app

import (
	"context"
	"time"

	"earshot/assets/language"
	"earshot/assistant"
	"earshot/hotkey"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// These make the core a hotkeys.Listener and a settings.Tray. They are called off the loop, and pass the news to it.

func (c *core) KeyCommand(op protocol.Op) { c.loop.Post(func() { c.policy.KeyCommand(op) }) }

func (c *core) TalkKey(event hotkey.Event) {
	at := time.Now()
	c.loop.Post(func() { c.policy.TalkKey(event, at) })
}

func (c *core) KeyOffered(offer *protocol.KeyOffer) { c.loop.Post(func() { c.keyOffer = offer }) }

func (c *core) KeysWorking(keys protocol.Hotkeys, outdated ...notices.Code) {
	c.loop.Post(func() {
		c.workingKeys = keys
		c.assistant.Retract(outdated...)
	})
}

func (c *core) Warn(trouble notices.Notice) { c.loop.Post(func() { c.policy.Warn(trouble) }) }

func (c *core) Rebind(setting, combination string) error { return c.keys.Rebind(setting, combination) }

func (c *core) Call() protocol.Call { return c.snapshots.Current().Call }

func (c *core) SettingsChanged(ctx context.Context, failure error) error {
	language.Use(c.settings.Current().UILanguage)
	c.links.Keep(c.settings.Current().Remotes)
	_, err := c.onLoop(ctx, func(done assistant.Reply) {
		c.policy.SettingsChanged(failure)
		done(protocol.Reply{}, nil)
	})
	return err
}

func (c *core) notify(err error) { c.loop.Post(func() { c.assistant.Notify(notices.Of(err)) }) }
