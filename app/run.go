// Package app wires the parts together. It and backends alone name adapters.
//
// The rules are below it: policy for calls and standby, settings for the store, and hotkeys for the keys.
package app

import (
	"context"
	"log/slog"
	"os"
	"sync"

	"earshot/internal/control"
	"earshot/internal/desktop/display"
	"earshot/internal/desktop/presence"
	"earshot/store"
)

// run is the tray program. It must be called on the main goroutine, and returns when ctx ends or the user quits.
func run(ctx context.Context) error {
	forbidCoreDumps()
	if os.Getenv("EARSHOT_DEBUG") != "" {
		slog.SetLogLoggerLevel(slog.LevelDebug)
	}
	server, err := control.Listen()
	if err != nil {
		return err
	}
	defer server.Close()
	db, err := store.Open(store.DefaultPath())
	if err != nil {
		return err
	}
	defer db.Close()

	ctx, quit := context.WithCancel(ctx)
	defer quit()
	c, err := newCore(db, quit)
	if err != nil {
		return err
	}
	defer c.recogniser.Close()
	defer c.voice.Close()
	defer c.mirror.Close()
	defer c.panel.Close()

	defer c.chimes.wait()
	var parts sync.WaitGroup
	defer parts.Wait()
	parts.Go(func() { c.run(ctx) })
	parts.Go(func() { c.muter.Run(ctx) })
	// The next session has other addresses and secrets, so only a tray that it starts can serve it.
	go display.Watch(ctx, func() {
		slog.Warn("the desktop has gone, so Earshot quits")
		quit()
	})
	go presence.Watch(ctx, c.setAway)
	c.keys.RegisterAll(c.settings.Current().Settings)
	defer c.keys.Close()
	overlayTried := make(chan struct{})
	parts.Go(func() { c.runOverlay(ctx, sync.OnceFunc(func() { close(overlayTried) })) })

	offered := c.followAgents(ctx)
	c.links.Keep(c.settings.Current().Remotes)
	defer c.links.Close()

	served := make(chan error, 1)
	go func() {
		defer quit()
		// Whoever gets an answer from the socket can rely on the keys and the overlay.
		<-overlayTried
		served <- server.Serve(ctx, c, offered)
	}()
	c.runTray(ctx)
	return <-served
}
