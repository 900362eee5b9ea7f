package tray

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/tray/internal/fronttest"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "keyring") }

// alone reports whether this process is the test's own, and otherwise runs the test in one: systray starts only once.
func alone(t *testing.T) bool {
	t.Helper()
	if os.Getenv("TRAY_TEST") == t.Name() {
		return true
	}
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	// systray v1.12.2 races with itself on its menu's revision number after the first GetLayout.
	// So the race detector watches everything but that package.
	if build, ok := debug.ReadBuildInfo(); ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		cmd = exec.Command("go", "test", "-count=1", "-vet=off", "-race", "-gcflags=fyne.io/systray=-race=false", "-run=^"+t.Name()+"$", ".")
	}
	cmd.Env = append(os.Environ(), "TRAY_TEST="+t.Name())
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
	return false
}

// start runs the tray until the test ends. expectHost waits for the next report about the host.
func start(t *testing.T) (core *fronttest.Core, expectHost func(bool)) {
	core = fronttest.NewCore()
	hosts, ended := make(chan bool, 8), make(chan struct{})
	go func() {
		defer close(ended)
		Run(t.Context(), core, func(present bool) { hosts <- present })
	}()
	t.Cleanup(func() { <-ended })
	return core, func(want bool) {
		t.Helper()
		select {
		case got := <-hosts:
			if got != want {
				t.Fatalf("host present = %v", got)
			}
		case <-time.After(desktop.Patience):
			t.Fatalf("never heard that host present = %v", want)
		}
	}
}

func dial(t *testing.T) *dbus.Conn {
	t.Helper()
	bus, err := connect(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = bus.Close() })
	return bus
}

// privateBus gives the test a session bus that it can stop.
func privateBus(t *testing.T) *exec.Cmd {
	socket := filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), t.Name())
	config := filepath.Join(t.TempDir(), "bus.conf")
	if err := os.WriteFile(config, []byte(`<busconfig><listen>unix:path=`+socket+`</listen><policy context="default">
		<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`), 0o600); err != nil {
		t.Fatal(err)
	}
	daemon := exec.Command("dbus-daemon", "--nofork", "--config-file="+config)
	desktop.Start(t, daemon)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+socket)
	desktop.Await(t, "the bus", func() bool {
		_, err := connect(t.Context())
		return err == nil
	})
	return daemon
}

// remoteMenu reads and clicks the menu as a tray host does.
type remoteMenu struct{ dbus.BusObject }

type layout struct {
	ID         int32
	Properties map[string]dbus.Variant
	Children   []layout
}

func itemName() string { return fmt.Sprintf("org.kde.StatusNotifierItem-%d-1", os.Getpid()) }

// entries maps each visible entry, as "Parent > Label" with a ✓ if it is checked, to its id.
func (m remoteMenu) entries() map[string]int32 {
	var revision uint32
	var root layout
	if m.Call("com.canonical.dbusmenu.GetLayout", 0, int32(0), int32(-1), []string{}).Store(&revision, &root) != nil {
		return nil
	}
	ids := map[string]int32{}
	var walk func(prefix string, parent layout)
	walk = func(prefix string, parent layout) {
		for _, child := range parent.Children {
			label, _ := child.Properties["label"].Value().(string)
			if child.Properties["toggle-state"].Value() == int32(1) {
				label += " ✓"
			}
			if child.Properties["visible"].Value() != false {
				ids[prefix+label] = child.ID
				walk(prefix+label+" > ", child)
			}
		}
	}
	walk("", root)
	return ids
}

func (m remoteMenu) await(t *testing.T, entry string) (id int32) {
	t.Helper()
	desktop.Await(t, entry, func() bool {
		id = m.entries()[entry]
		return id != 0
	})
	return id
}

func (m remoteMenu) click(t *testing.T, entry string) {
	t.Helper()
	if err := m.Call("com.canonical.dbusmenu.Event", 0, m.await(t, entry), "clicked", dbus.MakeVariant(0), uint32(0)).Err; err != nil {
		t.Fatal(err)
	}
}

func busy() protocol.Snapshot {
	sessions := []protocol.Session{
		{ID: "a", Name: "claude · my_app · main", SpokenName: "my app", State: protocol.SessionWorking, CanStop: true},
		{ID: "b", Name: "codex · <b>网站</b>\n\u202e", State: protocol.SessionWaiting, CopyOnly: true},
		{ID: "c", Name: "gemini · docs", Gone: true, HasDraft: true},
	}
	return protocol.Snapshot{
		Call: protocol.Call{State: protocol.CallConnected}, Session: &sessions[0], Sessions: sessions,
		History: []protocol.SentRequest{{ID: "7", Text: "Fix the\nparser."}}, Hotkeys: protocol.Hotkeys{Talk: "ctrl+alt+space"},
		Bindings: []protocol.Binding{{Name: "local", Provider: "local", Active: true}, {Name: "work", Provider: "openai"}},
	}
}

func TestMenuOnAPanelThatComesAndGoes(t *testing.T) {
	if !alone(t) {
		return
	}
	bus := dial(t)
	desktop.Await(t, "no panel", func() bool { return !hostPresent(t.Context(), bus) })
	core, expectHost := start(t)
	expectHost(false)
	s := busy()
	core.Publish(s)
	menu := remoteMenu{bus.Object(itemName(), "/StatusNotifierItem/menu")}
	menu.await(t, "Quit")
	panel := exec.Command("xfce4-panel", "--disable-wm-check", "--sm-client-disable")
	desktop.Start(t, panel)
	expectHost(true)
	desktop.Await(t, "the panel to take the icon", func() bool {
		items, _ := bus.Object(watcherName, "/StatusNotifierWatcher").GetProperty(watcherName + ".RegisteredStatusNotifierItems")
		names, _ := items.Value().([]string)
		return len(names) == 1
	})

	menu.await(t, "Hold Ctrl+Alt+Space and speak")
	const sessions = "Switch session (1 with news) > "
	for entry, want := range map[string]protocol.Command{
		"End call":        {Op: protocol.OpCallEnd},
		"Mute":            {Op: protocol.OpCallMute},
		"Show overlay":    {Op: protocol.OpShow},
		"Stop the agent":  {Op: protocol.OpStop},
		"What can I say?": {Op: protocol.OpSay, Text: "help"},
		"Bring back a request > 00:00  Fix the parser.": {Op: protocol.OpDraftRecall, ID: "7"},
		"Quit": {Op: protocol.OpQuit},
		sessions + "“my app”  claude · my__app · main · working ✓":            {Op: protocol.OpSessionSwitch, ID: "a"},
		sessions + "● codex · <b>网站</b> \ufffd · waiting for you · copy only": {Op: protocol.OpSessionSwitch, ID: "b"},
		"Move draft here from > gemini · docs · exited":                       {Op: protocol.OpDraftTake, ID: "c"},
		"Who listens: this computer > work · openai":                          {Op: protocol.OpBindingUse, ID: "work"},
		"Cloud calls: off > Allow cloud calls":                                {Op: protocol.OpConfigSet, ID: "live", Text: "on"},
	} {
		menu.click(t, "Cloud calls: off") // opening the question is not a yes
		menu.click(t, entry)
		core.Expect(t, want)
	}

	s.Call.Muted, s.Live, s.Session, s.Sessions = true, true, &s.Sessions[1], s.Sessions[1:2]
	s.KeyOffer = &protocol.KeyOffer{Setting: "hotkey.talk", Free: "rightalt"}
	core.Publish(s)
	menu.click(t, "Use Right Alt to talk")
	core.Expect(t, protocol.Command{Op: protocol.OpConfigSet, ID: "hotkey.talk", Text: "rightalt"})
	menu.click(t, "Cloud calls: on > Turn cloud calls off")
	core.Expect(t, protocol.Command{Op: protocol.OpConfigSet, ID: "live", Text: "off"})
	menu.click(t, "Mute ✓")
	core.Expect(t, protocol.Command{Op: protocol.OpCallUnmute})
	for entry := range menu.entries() {
		if strings.Contains(entry, "claude") || strings.Contains(entry, "Move draft") {
			t.Errorf("%q is still shown", entry)
		}
	}
	tooltip, err := bus.Object(itemName(), "/StatusNotifierItem").GetProperty("org.kde.StatusNotifierItem.ToolTip")
	if text := fmt.Sprint(tooltip.Value()); err != nil || !strings.Contains(text, "Muted · codex · ‹b›网站") {
		t.Errorf("tooltip %s, %v", text, err)
	}

	desktop.Run(t, "xfce4-panel", "--quit")
	expectHost(false)
}

func TestUnchangedLookIsSilentAndALostBusIsHarmless(t *testing.T) {
	if !alone(t) {
		return
	}
	daemon := privateBus(t)
	core, expectHost := start(t)
	expectHost(false)
	s := busy()
	core.Publish(s)
	core.Publish(s) // taken only once the first is shown

	bus, signals := dial(t), make(chan *dbus.Signal, 1000)
	bus.Signal(signals)
	if err := bus.AddMatchSignal(dbus.WithMatchSender(itemName())); err != nil {
		t.Fatal(err)
	}
	for i := range 20 {
		s.Call.Level, s.Call.Usage.InputTokens = float64(i)/20, i/2
		core.Publish(s)
	}
	core.Publish(s)
	// This reply comes after any signal that those snapshots caused.
	if _, err := bus.Object(itemName(), "/StatusNotifierItem").GetProperty("org.kde.StatusNotifierItem.Id"); err != nil {
		t.Fatal(err)
	}
	for len(signals) > 0 {
		if signal := <-signals; signal.Sender != "org.freedesktop.DBus" {
			t.Fatalf("an unchanged look sent %s", signal.Name)
		}
	}
	core.Publish(protocol.Snapshot{})
	desktop.Await(t, "a signal for a changed look", func() bool { return len(signals) > 0 })

	_ = daemon.Process.Kill()
	desktop.Await(t, "the bus to go", func() bool { return !bus.Connected() })
	core.Publish(s)
	core.Publish(protocol.Snapshot{})
}

func TestNoBus(t *testing.T) {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "none"))
	_, expectHost := start(t)
	expectHost(false)
	if err := Notify("title", "body"); notices.CodeOf(err) != notices.NotifyFailed {
		t.Errorf("got %v", err)
	}
}

func TestNotifyEscapesAndReplaces(t *testing.T) {
	t.Cleanup(func() {
		_ = notifier.bus.Close()
		notifier.lastID = 0
	})
	if err := Notify("title", "body"); notices.CodeOf(err) != notices.NotifyFailed {
		t.Errorf("with no service, got %v", err)
	}
	bus, calls := dial(t), make(chan string, 2)
	notify := func(_ string, replaces uint32, _, title, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
		calls <- fmt.Sprintf("%d|%s|%s", replaces, title, body)
		return 7, nil
	}
	if err := bus.ExportMethodTable(map[string]any{"Notify": notify}, "/org/freedesktop/Notifications", notifierName); err != nil {
		t.Fatal(err)
	}
	if _, err := bus.RequestName(notifierName, 0); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = bus.ReleaseName(notifierName) }()
	for _, body := range []string{"<b>R&D</b>", "nul\x00 bad\xff"} {
		if err := Notify("Agent\ndone", body); err != nil {
			t.Fatal(err)
		}
	}
	want := []string{"0|Agent done|&lt;b&gt;R&amp;D&lt;/b&gt;", "7|Agent done|nul\ufffd bad\ufffd"}
	if got := []string{<-calls, <-calls}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
