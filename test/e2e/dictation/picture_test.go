package dictation_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/jezek/xgb/xproto"

	"earshot/internal/notices"
	"earshot/internal/platform/x11"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/talker"
	"earshot/test/testkit/voice"
)

var picture = flag.String("picture", "", "save an animation of the whole loop to this GIF file, as scripts/make-picture does")

const terminalLook = `XTerm*faceName: DejaVu Sans Mono
XTerm*faceSize: 10
XTerm*background: #282c34
XTerm*foreground: #d7dae0
XTerm*internalBorder: 14
`

// The pauses are for the viewer. Only the agent's model is scripted.
func TestRecordThePictureOfTheLoop(t *testing.T) {
	if *picture == "" {
		t.Skip("it needs -picture")
	}
	t.Setenv("EARSHOT_MODELS", desktop.AllModels())
	u, lab := atKeyboard(t), agentlab.New(t, agentlab.Claude)
	startClaudeFullScreen(t, u, lab)
	u.Say("Warm up.")
	u.Run("draft", "clear")
	u.Do(protocol.Command{Op: protocol.OpDismiss})

	steps := []string{"Write the retry loop", "Add a test"}
	lab.Next(agentlab.Plan(steps...), agentlab.Hold(), agentlab.Progress(1, steps...), agentlab.Hold(), agentlab.Progress(2, steps...),
		agentlab.Reply("Uploads now retry three times, and a new test covers that. Shall I commit it?"))
	request, command := voice.Say(t, "Add retries to the upload client, and write a test for them."), voice.Say(t, "Send it.")
	stop := film(t)
	time.Sleep(700 * time.Millisecond)
	u.Hold(request)
	time.Sleep(1500 * time.Millisecond)
	u.Hold(command)
	for done := range steps {
		u.Await("the next step", func(s protocol.Snapshot) bool { return s.Plan != nil && s.Plan.Done == done })
		time.Sleep(1800 * time.Millisecond)
		lab.Release()
	}
	u.AwaitNotice(notices.AgentQuestion)
	time.Sleep(3500 * time.Millisecond)
	stop(*picture)
}

// startClaudeFullScreen works in a folder under HOME, which Claude Code shows without the path above it.
func startClaudeFullScreen(t *testing.T, u *talker.User, lab *agentlab.Lab) {
	folder, look := filepath.Join(lab.Home, "uploader"), filepath.Join(lab.Home, "look")
	must.Equal(t, os.Mkdir(folder, 0o700), nil)
	must.Equal(t, os.WriteFile(look, []byte(terminalLook), 0o600), nil)
	trusted := filepath.Join(lab.Home, ".claude.json")
	settings, err := os.ReadFile(trusted)
	must.Equal(t, err, nil)
	must.Equal(t, os.WriteFile(trusted, bytes.ReplaceAll(settings, []byte(lab.Folder), []byte(folder)), 0o600), nil)

	lab.Env = slices.Concat(lab.Env, u.Env, []string{"XENVIRONMENT=" + look})
	setup := u.Command("setup", "claude", "--yes", "--no-alias")
	setup.Env = lab.Env
	must.Equal(t, setup.Run(), nil)
	terminal := lab.Xterm(t)
	desktop.Run(t, "wmctrl", "-i", "-r", terminal.Window, "-b", "add,fullscreen")
	terminal.Run(t, folder, program.Binary(t), "run", "--", "claude")
	terminal.AwaitAgent(t)
	u.AwaitSession(protocol.SessionIdle)
}

// film takes pictures of the whole screen until stop, which saves them with their real timing.
func film(t *testing.T) (stop func(gif string)) {
	const interval, allPlanes = 125 * time.Millisecond, 1<<32 - 1
	conn, screen, err := x11.Dial()
	must.Equal(t, err, nil)
	t.Cleanup(conn.Close)
	folder, ticker, ending, ended := t.TempDir(), time.NewTicker(interval), make(chan struct{}), make(chan struct{})
	var taken []time.Time
	frame := func(i int) string { return filepath.Join(folder, strconv.Itoa(i)) }
	go func() {
		defer close(ended)
		var last []byte
		for {
			shot, err := xproto.GetImage(conn, xproto.ImageFormatZPixmap, xproto.Drawable(screen.Root), 0, 0, screen.WidthInPixels, screen.HeightInPixels, allPlanes).Reply()
			if err == nil && !bytes.Equal(shot.Data, last) && os.WriteFile(frame(len(taken)), shot.Data, 0o600) == nil {
				last, taken = shot.Data, append(taken, time.Now())
			}
			select {
			case <-ticker.C:
			case <-ending:
				return
			}
		}
	}()
	return func(gif string) {
		close(ending)
		<-ended
		args := []string{"-size", fmt.Sprintf("%dx%d", screen.WidthInPixels, screen.HeightInPixels), "-depth", "8"}
		for i, until := range append(taken[1:], time.Now()) {
			args = append(args, "-delay", fmt.Sprint(until.Sub(taken[i]).Milliseconds()/10), "bgra:"+frame(i))
		}
		desktop.Run(t, "convert", append(args, "-alpha", "off", "+dither", "+remap", "-layers", "Optimize", "-loop", "0", gif)...)
	}
}
