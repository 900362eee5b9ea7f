package keys_test

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
	"testing"

	"earshot/app/hotkeys"
	"earshot/hotkey"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/store"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

// heard is what a registry has last said.
type heard struct {
	mu   sync.Mutex
	keys protocol.Hotkeys
	held bool
}

func (*heard) KeyCommand(protocol.Op)        {}
func (*heard) KeyOffered(*protocol.KeyOffer) {}
func (*heard) Warn(notices.Notice)           {}

func (h *heard) TalkKey(event hotkey.Event) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.held = event != hotkey.Up
}

func (h *heard) KeysWorking(keys protocol.Hotkeys, _ ...notices.Code) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.keys = keys
}

func (h *heard) await(t *testing.T, what string, keys protocol.Hotkeys, held bool) {
	t.Helper()
	desktop.Await(t, what, func() bool {
		h.mu.Lock()
		defer h.mu.Unlock()
		return h.keys == keys && h.held == held
	})
}

func TestKeysGoAndComeBackWithTheXServer(t *testing.T) {
	const display = ":7"
	t.Setenv("DISPLAY", display)
	t.Setenv("XAUTHORITY", os.DevNull)
	var h heard
	keys, all := hotkeys.New(&h), protocol.Hotkeys{Talk: "rightalt", Call: "alt+super+c", Send: "mouse5"}
	defer keys.Close()
	keys.RegisterAll(store.Settings{TalkKey: all.Talk, CallKey: all.Call, SendKey: all.Send})
	for range 2 {
		server := exec.Command("Xvfb", display, "-nolisten", "tcp", "-noreset")
		desktop.Start(t, server)
		h.await(t, "the keys", all, false)
		desktop.Run(t, "xdotool", "keydown", "108")
		h.await(t, "the hold", all, true)
		must.Equal(t, server.Process.Signal(syscall.SIGTERM), nil)
		_ = server.Wait()
		h.await(t, "no keys, and the end of the hold", protocol.Hotkeys{}, false)
	}
}
