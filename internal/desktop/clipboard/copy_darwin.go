package clipboard

import (
	"context"
	"errors"

	"earshot/internal/platform/macos"
)

// thisMacOnly is NSPasteboardContentsCurrentHostOnly. Without it a draft would be offered to the user's other devices.
const thisMacOnly = 1

func copyText(ctx context.Context, text string) error {
	copied := make(chan bool, 1)
	err := macos.Post(func() {
		if ctx.Err() != nil { // the caller has reported a failure, so leave the clipboard as it is
			return
		}
		board := macos.Class("NSPasteboard").Send("generalPasteboard")
		board.Send("prepareForNewContentsWithOptions:", thisMacOnly)
		copied <- macos.Get[bool](board, "setString:forType:", macos.String(text), macos.String("public.utf8-plain-text"))
	})
	if err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case taken := <-copied:
		if !taken {
			return errors.New("another program took the pasteboard")
		}
		return nil
	}
}
