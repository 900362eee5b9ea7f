package panel_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"earshot/internal/protocol"
	"earshot/speech/models"
	"earshot/speech/worker"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
)

// mirror serves the installed speech model while it is up, and stops halfway until it is told to go on.
func mirror(t *testing.T) (address string, up *atomic.Bool, goOn chan struct{}) {
	path, err := models.Path(models.Speech)
	must.Equal(t, err, nil)
	model, err := os.ReadFile(path)
	must.Equal(t, err, nil)
	up, goOn = &atomic.Bool{}, make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !up.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		if filepath.Base(r.URL.Path) != filepath.Base(path) {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Length", strconv.Itoa(len(model)))
		_, _ = w.Write(model[:len(model)/2])
		select {
		case <-goOn:
			_, _ = w.Write(model[len(model)/2:])
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, up, goOn
}

// slowTheWorker makes this a slow computer, by stopping the worker for a while in the pass that is being timed.
func slowTheWorker(t *testing.T, u *user) {
	path, err := models.Path(models.Small)
	must.Equal(t, err, nil)
	model, err := os.Stat(path)
	must.Equal(t, err, nil)
	var timed program.Process
	desktop.Await(t, "the worker to read its model", func() bool {
		var read int64
		timed = u.Process().ChildRunning(worker.Command)
		_, _ = fmt.Sscanf(timed.Read("io"), "rchar: %d", &read)
		return read >= model.Size()
	})
	// What is left of loading takes a tenth of this, and the pass ten times as much.
	inPass := timed.CPU() + 150*time.Millisecond
	desktop.Await(t, "the timed pass", func() bool { return timed.CPU() > inPass })
	must.Equal(t, syscall.Kill(int(timed), syscall.SIGSTOP), nil)
	time.Sleep(4 * time.Second)
	must.Equal(t, syscall.Kill(int(timed), syscall.SIGCONT), nil)
}

func TestFirstRun(t *testing.T) {
	u := newUser(t)
	devices := u.PlugDevices()
	address, up, goOn := mirror(t)
	u.Env = append(u.Env, "EARSHOT_MODELS="+filepath.Join(u.Folder, "models"), "HF_ENDPOINT="+address)
	u.Set("hotkey.talk", desktop.FunctionKey)
	u.Set("language", "en")
	u.Start()
	page, sentence := u.open(""), voice.Say(t, "Remove the second button.")
	page.See("#step-agents", "No agent was found")
	page.SeeNo(".step.done")
	u.photograph("guide-fresh")

	page.Use("#step-microphone button", "Test")
	u.Await("the microphone", func(s protocol.Snapshot) bool { return s.Mic == protocol.MicEnrolment })
	page.Use("#step-microphone button", "Cancel")
	u.Await("its release", func(s protocol.Snapshot) bool { return s.Mic == protocol.MicFree })
	page.SeeNo("#step-microphone .banner, .step.done")
	page.Use("#step-microphone button", "Test")
	u.Await("the microphone", func(s protocol.Snapshot) bool { return s.Mic == protocol.MicEnrolment })
	devices.Play(sentence)
	page.See("#step-microphone.done", "Earshot hears you")

	page.Use("#step-model button", "Download")
	page.See("dialog", "2.5 GB")
	page.Use("dialog button", "Download")
	page.See("#step-model .error", "MODEL_DOWNLOAD_FAILED")
	up.Store(true)
	page.Use("#step-model button", "Download")
	page.See("dialog", "2.5 GB")
	page.Use("dialog button", "Download")
	page.See("#step-model .gauge", " of ")
	u.photograph("guide-downloading")
	close(goOn)
	slowTheWorker(t, u)
	page.See("dialog", "Parakeet would be slow here")
	u.photograph("guide-slow")
	page.Use("dialog button", "Use the small model")
	page.See("#step-model.done", "Installed")
	must.Equal(t, u.Run("config", "get", "speech.model"), models.Small)

	settings := filepath.Join(u.Folder, ".claude", "settings.json")
	must.Equal(t, os.Mkdir(filepath.Dir(settings), 0o755), nil)
	page.Use("#step-agents button", "Look again")
	page.Use("#step-agents button", "Connect")
	page.See("dialog pre", settings)
	u.photograph("guide-connect")
	_, err := os.Stat(settings)
	must.Equal(t, os.IsNotExist(err), true)
	page.Use("dialog button", "Make the changes")
	page.See("#step-agents.done", "Claude Code")
	page.Await(`document.activeElement.id === "step-agents"`)
	hooks, _ := os.ReadFile(settings)
	must.Equal(t, bytes.Contains(hooks, []byte(" hook claude")), true)

	// Text that is typed after a silent hold proves nothing about the key.
	u.Run("talk", "toggle")
	page.See(".status", "Listening")
	u.Run("talk", "toggle")
	page.Await(`await import("/lib/connection.js").then(({current}) => !current().call.listening && !current().call.transcribing)`)
	u.Run("draft", "set", "Typed.")
	u.arrived("Typed.")
	page.SeeNo("#step-hotkey.done")
	u.Run("draft", "clear")

	key := desktop.Keyboard(t)
	withKeyboard(func() {
		key(true)
		defer key(false)
		page.See(".status", "Listening")
		devices.Play(sentence)
	})
	page.See("#step-hotkey.done blockquote", "second button")
	u.photograph("guide-done")

	// A tick goes with what it was given for.
	u.Set("hotkey.talk", "off")
	devices.Unplug()
	u.Set("speech.model", "tiny")
	u.comeBack()
	page.SeeNo(":is(#step-microphone, #step-model, #step-hotkey).done, #step-microphone .success")

	page.Use("button", "Finish")
	page.See("h1", "Bindings")
	u.open("").See("h1", "Bindings")
}
