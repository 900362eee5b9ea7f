package theme

import (
	"context"

	"earshot/internal/platform/macos"
)

func watch(ctx context.Context, report func(light bool)) {
	// Read on the main thread and reported here, since report may wait.
	latest := make(chan bool, 1)
	read := func() {
		style := macos.Class("NSUserDefaults").Send("standardUserDefaults").Send("stringForKey:", macos.String("AppleInterfaceStyle"))
		select {
		case <-latest:
		default:
		}
		latest <- style == macos.Nil // it is "Dark", or not there
	}
	_ = macos.Post(func() { // without a desktop there is no theme
		macos.ThemeChanged.Observe(read)
		read()
	})
	for {
		select {
		case light := <-latest:
			report(light)
		case <-ctx.Done():
			return
		}
	}
}
