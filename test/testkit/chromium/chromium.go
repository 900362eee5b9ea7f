// Package chromium drives a real Chromium over the DevTools protocol, for tests under desktop.Main.
package chromium

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"earshot/test/testkit/desktop"
)

// Params are the arguments of a DevTools method.
type Params map[string]any

// launch starts the one browser that all tabs share, with a fresh profile. It ends with the desktop.
var launch = sync.OnceValues(func() (string, error) {
	profile := filepath.Join(os.Getenv("DESKTOP_DIR"), "chromium")
	// Its sandbox is not available to root, which is who runs in the desktop's namespaces.
	return profile, exec.Command("chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server", "--password-store=basic",
		"--remote-debugging-port=0", "--user-data-dir="+profile, "about:blank").Start()
})

// Tab is one page. An exception in it, or anything that its security policy refuses, fails the test.
type Tab struct {
	t               testing.TB
	conn            *websocket.Conn
	target, session string
	serial          int
	answers         chan frame

	mu       sync.Mutex
	received strings.Builder
	faults   []string
}

type frame struct {
	ID     int
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *struct{ Message string }
}

// Open shows an address in a new window, until the test ends.
func Open(t testing.TB, address string) *Tab {
	t.Helper()
	profile, err := launch()
	if err != nil {
		t.Fatal(err)
	}
	tab := &Tab{t: t, answers: make(chan frame, 1)}
	desktop.Await(t, "Chromium", func() bool {
		endpoint, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		if port, path, written := strings.Cut(string(endpoint), "\n"); written {
			tab.conn, _, _ = new(websocket.Dialer).Dial("ws://127.0.0.1:"+port+path, nil) //nolint:bodyclose // an upgrade has no body
		}
		return tab.conn != nil
	})
	go tab.read()
	var made struct{ TargetID, SessionID string }
	tab.Call("Target.createTarget", Params{"url": "about:blank", "newWindow": true}, &made)
	tab.Call("Target.attachToTarget", Params{"targetId": made.TargetID, "flatten": true}, &made)
	tab.target, tab.session = made.TargetID, made.SessionID
	t.Cleanup(tab.Close)
	for _, domain := range []string{"Runtime", "Log", "Network"} {
		tab.Call(domain+".enable", nil, nil)
	}
	tab.Call("Emulation.setFocusEmulationEnabled", Params{"enabled": true}, nil)
	tab.Resize(1040, 780)
	tab.Call("Page.navigate", Params{"url": address}, nil)
	return tab
}

// Close may be called twice.
func (tab *Tab) Close() {
	if tab.session == "" {
		return
	}
	defer tab.conn.Close()
	if tab.t.Failed() {
		tab.t.Logf("the page showed:\n%s", tab.Text("body"))
	}
	tab.session = ""
	tab.Call("Target.closeTarget", Params{"targetId": tab.target}, nil)
	tab.mu.Lock()
	defer tab.mu.Unlock()
	for _, fault := range tab.faults {
		tab.t.Errorf("in the page: %s", fault)
	}
}

func (tab *Tab) read() {
	for {
		var f frame
		if tab.conn.ReadJSON(&f) != nil {
			return
		}
		if f.ID != 0 {
			tab.answers <- f
			continue
		}
		var event struct {
			Response struct{ PayloadData string }
			Entry    struct{ Source string }
		}
		_ = json.Unmarshal(f.Params, &event) // other events have other shapes
		tab.mu.Lock()
		if f.Method == "Network.webSocketFrameReceived" {
			tab.received.WriteString(event.Response.PayloadData)
		}
		if f.Method == "Runtime.exceptionThrown" || event.Entry.Source == "security" {
			tab.faults = append(tab.faults, string(f.Params))
		}
		tab.mu.Unlock()
	}
}

// Received is all that the page's WebSockets have been told.
func (tab *Tab) Received() string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	return tab.received.String()
}

// Call runs a DevTools method. result may be nil.
func (tab *Tab) Call(method string, params Params, result any) {
	tab.t.Helper()
	if err := tab.try(method, params, result); err != nil {
		tab.t.Fatalf("%s: %v", method, err)
	}
}

func (tab *Tab) try(method string, params Params, result any) error {
	tab.serial++
	err := tab.conn.WriteJSON(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  Params `json:"params,omitempty"`
	}{tab.serial, tab.session, method, params})
	if err != nil {
		return err
	}
	select {
	case answer := <-tab.answers:
		if answer.Error != nil {
			return fmt.Errorf("refused: %s", answer.Error.Message)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(answer.Result, result)
	case <-time.After(desktop.Patience):
		return os.ErrDeadlineExceeded
	}
}
