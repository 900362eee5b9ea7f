// Package whisper runs whisper.cpp's whisper-server as a child process and asks it to transcribe.
package whisper

import (
	"context"
	"crypto/rand"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"earshot/internal/notices"
	"earshot/internal/platform/paths"
)

const (
	program    = "whisper-server"
	startLimit = time.Minute
	startPoll  = 10 * time.Millisecond
)

// A new connection for each request: closing it is how a request is aborted. No proxy sees the audio.
var client = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

// Server is one whisper-server process with one model.
type Server struct {
	url     string
	process *os.Process
	exited  chan struct{}
}

// Find returns a whisper.cpp program from PATH or from the folder that scripts/setup-whisper fills.
func Find(name string) (string, error) {
	if path, err := exec.LookPath(name); err == nil {
		return path, nil
	}
	path, err := exec.LookPath(filepath.Join(paths.Tools(), "whisper", "bin", name))
	if err != nil {
		return "", notices.RecogniserMissing.Err()
	}
	return filepath.Abs(path)
}

// Start launches a server. Await says when it has loaded the model.
func Start(modelPath string) (*Server, error) {
	path, err := Find(program)
	if err != nil {
		return nil, err
	}
	model, _ := filepath.Abs(modelPath)
	if info, err := os.Stat(model); err != nil || info.IsDir() {
		return nil, notices.ModelMissing.Err()
	}
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, notices.RecogniserNotStarted.Wrap(err)
	}
	address := probe.Addr().String()
	_ = probe.Close()
	host, port, _ := net.SplitHostPort(address)
	secret := "/" + rand.Text()

	// Flash attention also attends to its padding, which with a short audio context holds an earlier request's audio.
	// Its probability of "no speech" is also the earlier request's, and above the threshold it drops clear words.
	// Its output, which has the transcripts in it, goes to the null device.
	cmd := exec.Command(path, "--model", model, "--host", host, "--port", port, "--request-path", secret,
		"--public", os.DevNull, "--no-flash-attn", "--no-speech-thold", "1")
	cmd.Dir = filepath.Dir(path) // ggml loads libraries from the working folder
	cmd.Env = Environment()
	cmd.SysProcAttr = endWithParent()

	s := &Server{url: "http://" + address + secret, exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		// The child dies with the thread that started it, so that thread must last as long as the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(s.exited)
		err := cmd.Start()
		started <- err
		if err == nil {
			slog.Debug("whisper-server ended", "status", cmd.Wait())
		}
	}()
	if err := <-started; err != nil {
		return nil, notices.RecogniserNotStarted.Wrap(err)
	}
	s.process = cmd.Process
	confine(s.process.Pid, s.exited)
	return s, nil
}

// Environment is all that the server gets. It has none of the user's keys.
func Environment() []string {
	// OpenMP's threads spin for a long time by default, and starve each other when a build has the other cores.
	env := []string{"GOMP_SPINCOUNT=1000", "KMP_BLOCKTIME=0"}
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH", "SYSTEMROOT"} {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// Await returns once the server answers.
func (s *Server) Await(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	for !s.healthy(ctx) {
		select {
		case <-s.exited:
			return notices.RecogniserNotStarted.Err()
		case <-ctx.Done():
			return notices.RecogniserNotStarted.Wrap(ctx.Err())
		case <-time.After(startPoll):
		}
	}
	return nil
}

func (s *Server) healthy(ctx context.Context) bool {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, s.url+"/health", nil)
	response, err := client.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// Exited is closed when the process has ended.
func (s *Server) Exited() <-chan struct{} { return s.exited }

// PID is the process's id.
func (s *Server) PID() int { return s.process.Pid }

// Stop ends the process and waits for that. It has nothing to save.
func (s *Server) Stop() {
	_ = s.process.Kill()
	<-s.exited
}
