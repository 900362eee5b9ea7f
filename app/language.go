package app

import (
	"context"
	"time"

	"earshot/assets/language"
	"earshot/internal/control"
	"earshot/internal/protocol"
	"earshot/store"
)

// languageWait keeps a tray that does not answer from holding up commands that do not need it.
const languageWait = 500 * time.Millisecond

// chooseLanguage gives a command the user's language. A running tray has the store locked, so it is asked first.
func chooseLanguage() {
	ctx, cancel := context.WithTimeout(context.Background(), languageWait)
	defer cancel()
	reply, err := control.Do(ctx, protocol.Command{Op: protocol.OpConfigGet, ID: "ui.language"})
	if err != nil {
		reply.Text = store.Peek(store.DefaultPath()).UILanguage
	}
	language.Use(reply.Text)
}
