//go:build linux

// Package chromium drives a real Chromium with chromedp, for tests under desktop.Main.
package chromium

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"earshot/test/testkit/desktop"
)

// OnScreen gives the browser a window on the desktop, which gets real keys and clicks. Set it before the first Open.
var OnScreen bool

// launch starts the one browser that all tabs share, with a fresh profile. It ends with the desktop.
var launch = sync.OnceValues(func() (context.Context, error) {
	browser, _ := chromedp.NewContext(context.Background(), chromedp.WithAllocatorOptions(
		chromedp.Flag("headless", !OnScreen),
		chromedp.ExecPath("chromium"),
		chromedp.UserDataDir(filepath.Join(os.Getenv("DESKTOP_DIR"), "chromium")),
		chromedp.NoSandbox, // the sandbox refuses root, which is who runs in the desktop's namespaces
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.WSURLReadTimeout(desktop.Patience),
	))
	return browser, chromedp.Do(browser)
})

// Tab is one page. An exception in it, or anything that its security policy refuses, fails the test.
type Tab struct {
	t      testing.TB
	ctx    context.Context
	cancel context.CancelFunc

	mu       sync.Mutex
	received strings.Builder
	faults   []string
}

// Open shows an address in a new window, until the test ends.
func Open(t testing.TB, address string) *Tab {
	t.Helper()
	browser, err := launch()
	if err != nil {
		t.Fatal(err)
	}
	tab := &Tab{t: t}
	tab.ctx, tab.cancel = chromedp.NewContext(browser)
	t.Cleanup(tab.Close)
	if err := chromedp.Listen(tab.ctx, tab.record); err != nil {
		t.Fatal(err)
	}
	call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	tab.Resize(1040, 780)
	run(tab, chromedp.Navigate(address))
	return tab
}

// Close may be called twice.
func (tab *Tab) Close() {
	if tab.ctx.Err() != nil {
		return
	}
	defer tab.cancel()
	if tab.t.Failed() {
		tab.t.Logf("the page showed:\n%s", tab.Text("body"))
	}
	tab.mu.Lock()
	defer tab.mu.Unlock()
	for _, fault := range tab.faults {
		tab.t.Errorf("in the page: %s", fault)
	}
}

func (tab *Tab) record(event any) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	switch e := event.(type) {
	case *network.EventWebSocketFrameReceived:
		tab.received.Write(e.Response.PayloadData)
	case *runtime.EventExceptionThrown:
		tab.faults = append(tab.faults, (&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error())
	case *log.EventEntryAdded:
		if e.Entry.Source == log.EntrySourceSecurity {
			tab.faults = append(tab.faults, e.Entry.Text)
		}
	}
}

// Received is all that the page's WebSockets have been told.
func (tab *Tab) Received() string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	return tab.received.String()
}

func try[T any](tab *Tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(tab.ctx, desktop.Patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// run fails the test if the action fails.
func run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	result, err := try(tab, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return result
}

// call is run for a DevTools command that chromedp has no action for.
func call[P, R any](tab *Tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	return run(tab, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
}
