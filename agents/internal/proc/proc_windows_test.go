package proc

import (
	"io"
	"os"
	"os/exec"
	"testing"

	"earshot/test/testkit/must"
)

func TestAChildIsReadAndItsEndNoticed(t *testing.T) {
	if os.Getenv("EARSHOT_PART") != "" {
		_, _ = os.Stdout.WriteString("ready")
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	self, _ := os.Executable()
	args := []string{"-test.run=" + t.Name(), "two words", "登录"}
	child := exec.Command(self, args...)
	child.Dir, child.Env = os.TempDir(), append(os.Environ(), "Earshot_Part=孩子", `USERPROFILE=C:\home`)
	input, _ := child.StdinPipe()
	output, _ := child.StdoutPipe()
	must.Equal(t, child.Start(), nil)
	_, _ = output.Read(make([]byte, 1))

	p, found := Find(child.Process.Pid)
	must.Equal(t, found, true)
	must.Equal(t, p.Parent, os.Getpid())
	must.Equal(t, p.Name, "proc.test")
	must.Equal(t, p.Args(), args)
	must.Equal(t, p.Getenv("EARSHOT_PART"), "孩子")
	must.Equal(t, p.Home(), `C:\home`)
	must.Equal(t, p.Folder(), child.Dir)
	must.Equal(t, p.DrawsOnTerminal(), false)

	_ = input.Close()
	p.Wait(t.Context())
	_, alive := p.Again()
	must.Equal(t, alive, false)
	_ = child.Wait()
}
