package doctor_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"earshot/app/doctor"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech"
	"earshot/store"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openailab"
)

func TestAllIsWellWithAndWithoutTheTray(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	withModel(u)
	u.Set("hotkey.talk", "f7")
	r := examine(t, u)
	must.Equal(t, r.failed, false)
	r.want("skip", "Earshot", "not running")
	r.want("ok", "Talk key", "f7: taken and given back")
	r.want("ok", "Recogniser", "window")
	r.want("warn", "Agents", "SETUP_NO_AGENT")
	r.want("warn", "Local voice", "earshot models get voice")
	for _, subject := range []string{"Settings", "Microphone", "Speaker", "Echo canceller", "Tray", "Keyring", "Speech model"} {
		r.want("ok", subject)
	}

	espeak, err := exec.LookPath("espeak-ng")
	must.Equal(t, err, nil)
	script(t, u, "espeak-ng", "exec "+espeak+` "$@"`)
	u.Env = append(u.Env, "EARSHOT_MODELS="+desktop.ModelsWithVoice(t))
	u.Start()
	r = examine(t, u)
	must.Equal(t, r.failed, false)
	r.want("ok", "Local voice", "languages: en")
	r.want("ok", "Earshot", "running")
	r.want("ok", "Settings")
	r.want("ok", "Talk key", "f7: the running Earshot has it")
}

func TestSoundDevicesThatAreMutedOrGone(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	devices := u.PlugDevices()
	devices.Pactl("load-module", "module-sine", "sink=mouth")
	devices.Pactl("set-source-mute", "mic", "1")
	u.Set("audio.output", "headphones")
	r := examine(t, u)
	r.want("warn", "Microphone", "MIC_SILENT")
	r.want("warn", "Speaker", "LIVE_SPEAKER_NOT_FOUND", "audio.output NAME` takes: default, ")

	devices.Unplug() // the monitors stay, and one of them has sound
	examine(t, u).want("FAIL", "Microphone", "LIVE_MIC_NOT_FOUND")
}

func TestAHotkeyThatAnotherProgramHas(t *testing.T) {
	t.Parallel()
	other, u := newUser(t), newUser(t)
	other.Set("hotkey.talk", "f8")
	u.Set("hotkey.talk", "f8")
	other.Start()
	examine(t, u).want("FAIL", "Talk key", "HOTKEY_TAKEN", "f8", "is free")
	u.Start()
	other.Quit()
	u.Await("the key to be taken over", func(s protocol.Snapshot) bool { return s.Hotkeys.Talk == "f8" })
	examine(t, u).want("ok", "Talk key", "the running Earshot has it")
}

func TestWaylandWithoutAPortalGetsItsCompositorsLines(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.Set("hotkey.talk", "f9")
	u.Env = append(u.Env, "XDG_SESSION_TYPE=wayland", "XDG_CURRENT_DESKTOP=sway")
	examine(t, u).want("FAIL", "Hotkeys", "HOTKEY_UNAVAILABLE", "bindsym --no-repeat F9", program.Binary(t)+" talk down")
}

// The portal is the whole desktop's, so this runs before the parallel tests.
func TestWaylandWithTheRealPortal(t *testing.T) {
	desktop.StartKDEKeys(t)
	desktop.StartKDEBackend(t)
	desktop.StartPortal(t)
	u := newUser(t)
	u.Set("hotkey.talk", "super+f9")
	u.Env = append(u.Env, "XDG_SESSION_TYPE=wayland", "DISPLAY=", "PULSE_SERVER=unix:"+u.Folder+"/none")
	examine(t, u).want("skip", "Hotkeys", "portal answers")
	u.Start()
	u.Await("the key", func(s protocol.Snapshot) bool { return s.Hotkeys.Talk != "" })
	examine(t, u).want("ok", "Talk key", "super+f9")
}

func TestADesktopWithNothingOnIt(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.Set("hotkey.talk", "f10")
	u.Env = append(u.Env, "DISPLAY=", "PULSE_SERVER=unix:"+u.Folder+"/none", "DBUS_SESSION_BUS_ADDRESS="+os.Getenv("DBUS_SYSTEM_BUS_ADDRESS"),
		"EARSHOT_TOOLS="+u.Folder, "LD_LIBRARY_PATH="+u.Folder)
	must.Equal(t, os.WriteFile(u.Folder+"/libspeexdsp.so.1", nil, 0o600), nil)
	r := examine(t, u)
	r.want("FAIL", "Microphone", "LIVE_MIC_NOT_FOUND")
	r.want("warn", "Echo canceller", "ECHO_UNAVAILABLE")
	r.want("FAIL", "Hotkeys", "HOTKEY_UNAVAILABLE", "talk toggle")
	r.want("warn", "Tray", "TRAY_NO_HOST")
	r.want("warn", "Keyring", "KEYRING_UNAVAILABLE", "--key-env")
	r.want("FAIL", "Speech model", "earshot models get speech")
	r.want("FAIL", "Recogniser", "RECOGNISER_MISSING")

	// What is needed follows the settings.
	db, err := store.Open(u.Folder + "/earshot/earshot.db")
	must.Equal(t, err, nil)
	must.Equal(t, errors.Join(db.Set("wake.enabled", "on"), db.Close()), nil)
	u.Run("binding", "add", "work", "--provider", "openai", "--endpoint", "ws://127.0.0.1:1")
	u.Run("binding", "use", "work")
	r = examine(t, u)
	r.want("FAIL", "Speaker")
	r.want("FAIL", "Keyring")
	r.want("FAIL", "Cloud calls", "LIVE_OFF")
	r.want("FAIL", "Tray")
	r.want("FAIL", "Wake word", "earshot")
	r.want("warn", "Recogniser")

	must.Equal(t, os.Chmod(u.Folder+"/earshot", 0o755), nil)
	examine(t, u).want("FAIL", "Earshot", "CONTROL_UNUSABLE")
}

func TestARecogniserThatDoesNotStart(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	examine(t, u).want("skip", "Recogniser", "needs the model")
	withModel(u)
	script(t, u, "whisper-server", "exit 132")
	r := examine(t, u)
	r.want("skip", "whisper-server", "older than")
	r.want("ok", "Recogniser", "window")

	cutShort := filepath.Join(u.Folder, "cut.gguf")
	must.Equal(t, os.WriteFile(cutShort, []byte("GGUF"), 0o600), nil)
	u.Set("speech.model", cutShort)
	examine(t, u).want("FAIL", "Recogniser", "RECOGNISER_NOT_STARTED")
}

func TestARecogniserThatMishears(t *testing.T) {
	findings := doctor.Recogniser(t.Context(), "speech", true, func(context.Context, speech.Model, []int16) (string, error) { return "Thank you.", nil })
	must.Equal(t, findings[1].Verdict, doctor.Failed)
	must.Contain(t, findings[1].Text, string(notices.RecogniserWrong))
}

func TestAListedLanguageThatNoModelHas(t *testing.T) {
	t.Setenv("EARSHOT_MODELS", t.TempDir())
	for _, name := range []string{"parakeet-tdt-0.6b-v3-Q8_0.gguf", "ggml-base-q8_0.bin"} {
		must.Equal(t, os.WriteFile(filepath.Join(os.Getenv("EARSHOT_MODELS"), name), nil, 0o600), nil)
	}
	spoken := []string{"en", "zh-Hans"}
	must.Equal(t, doctor.SpokenLanguages("speech", spoken), nil)
	must.Equal(t, doctor.SpokenLanguages("parakeet", spoken), []doctor.Finding{doctor.Judge("Language", false, "", notices.LanguageNotHeard.Errorf("zh-Hans"))})
}

func TestOnlyLiveConnectsToAProvider(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	server := u.UseProvider(openailab.GA())
	examine(t, u).want("skip", "Binding lab", "--live")
	must.Equal(t, server.Attempts(), 0)
	examine(t, u, "--live").want("ok", "Binding lab", "lab works")

	u.Start()
	server.Refuse(voicelab.BadKey)
	r := examine(t, u, "--live")
	r.want("FAIL", "Binding lab", "LIVE_AUTH_REQUIRED")
	must.Equal(t, strings.Contains(r.text, voicelab.Key), false)
}

func TestTheRealAgentsBeforeAndAfterSetup(t *testing.T) {
	t.Parallel()
	agentlab.New(t, agentlab.Claude) // which refuses any network but loopback
	u, bin := newUser(t), filepath.Join(desktop.Tools(), "agents", "bin")
	script(t, u, "claude", `exec '`+bin+`/claude' "$@"`)
	examine(t, u).want("FAIL", "Claude Code", "AGENT_NOT_SET_UP", "earshot setup")

	u.Env = append(u.Env, "PATH="+bin+":/usr/bin:/bin")
	u.Run("setup", "--yes", "--no-alias")
	r := examine(t, u)
	r.want("ok", `Codex +\d+\.\d+\.\d+`)
	r.want("ok", "Claude Code")
	r.want("ok", "Gemini CLI", "earshot run -- gemini")
	r.want("ok", "OpenCode")
}

func TestAgentsThatAreBroken(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for _, name := range []string{"claude", "gemini", "opencode"} {
		script(t, u, name, "echo 1.0")
	}
	script(t, u, "codex", "exit 3")
	settings := u.Folder + "/.claude/settings.json"
	must.Equal(t, os.Mkdir(filepath.Dir(settings), 0o700), nil)
	must.Equal(t, os.WriteFile(settings, []byte(`{"disableAllHooks": true}`), 0o600), nil)
	u.Run("setup", "--yes", "--no-alias")
	must.Equal(t, os.WriteFile(u.Folder+"/.gemini/settings.json", []byte("{"), 0o600), nil)

	r := examine(t, u) // one agent works, so the rest only warn
	r.want("ok", "OpenCode")
	r.want("warn", "Claude Code", "AGENT_HOOKS_OFF", "disableAllHooks")
	r.want("warn", "Gemini CLI", "SETUP_UNREADABLE", "settings.json")
	r.want("warn", "Codex", "AGENT_NOT_STARTING", "exit status 3")
}
