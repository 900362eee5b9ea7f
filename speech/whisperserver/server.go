// Package whisperserver runs whisper.cpp's whisper-server as a child process and asks it to transcribe.
// It is several times faster at Whisper than the engine, because it can shorten the audio context.
package whisperserver

import (
	"context"
	"crypto/rand"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"time"

	"earshot/internal/notices"
	"earshot/internal/platform/paths"
	"earshot/speech/internal/child"
)

const (
	program    = "whisper-server"
	startLimit = time.Minute
	startPoll  = 10 * time.Millisecond
)

// A new connection for each request: closing it is how a request is aborted. No proxy sees the audio.
var client = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

// Server is one whisper-server process with one model. It is a speech.Recogniser.
type Server struct {
	*child.Process
	url    string
	loaded atomic.Bool
}

// Find returns a whisper.cpp program from PATH or from the folder that scripts/setup-whisper fills.
func Find(name string) (string, error) {
	if path, err := exec.LookPath(name); err == nil {
		return path, nil
	}
	path, err := exec.LookPath(filepath.Join(paths.Tools(), "whisper", "bin", name))
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// Start launches the program at path, which Usable returned, on a model in whisper.cpp's format.
func Start(path, model string) (*Server, error) {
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
	process, err := child.Start(cmd)
	if err != nil {
		return nil, notices.RecogniserNotStarted.Wrap(err)
	}
	return &Server{Process: process, url: "http://" + address + secret}, nil
}

// Await returns once the server answers.
func (s *Server) Await(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	for !s.loaded.Load() && !s.healthy(ctx) {
		select {
		case <-s.Exited():
			return notices.RecogniserNotStarted.Err()
		case <-ctx.Done():
			return notices.RecogniserNotStarted.Wrap(ctx.Err())
		case <-time.After(startPoll):
		}
	}
	s.loaded.Store(true)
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
