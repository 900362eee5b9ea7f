package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"earshot/internal/notices"
	"earshot/speech"
	"earshot/speech/internal/child"
)

const (
	loadID = 1

	loadLimit    = 2 * time.Minute
	requestLimit = 3 * time.Minute
)

// Client is the tray's side of a worker. It is a speech.Recogniser.
type Client struct {
	*child.Process
	requests  chan request
	responses chan response // closed when the worker's output ends

	loaded  chan struct{}
	loadErr error // set before loaded is closed

	turn   chan struct{} // held during a request
	lastID uint64
}

// Start launches a worker, which loads the model meanwhile.
func Start(modelPath string) (*Client, error) {
	library, err := Library()
	if err != nil {
		return nil, err
	}
	program, err := thisProgram()
	if err != nil {
		return nil, notices.RecogniserNotStarted.Wrap(err)
	}
	cmd := exec.Command(program, Command)
	cmd.Args[0] = os.Args[0]
	cmd.Dir = filepath.Dir(library) // ggml loads libraries from the working folder
	in, inErr := cmd.StdinPipe()
	// Not StdoutPipe, which is closed when the process ends, maybe before its last answer is read.
	out, childOut, outErr := os.Pipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, notices.RecogniserNotStarted.Wrap(err)
	}
	defer childOut.Close()
	cmd.Stdout = childOut
	process, err := child.Start(cmd)
	if err != nil {
		_ = out.Close()
		return nil, notices.RecogniserNotStarted.Wrap(err)
	}
	c := &Client{
		Process: process, requests: make(chan request, maxWaiting), responses: make(chan response, maxWaiting),
		loaded: make(chan struct{}), turn: make(chan struct{}, 1), lastID: loadID,
	}
	c.requests <- request{ID: loadID, Load: &load{library, modelPath}}
	go c.write(gob.NewEncoder(in))
	go c.read(out)
	return c, nil
}

func (c *Client) write(to *gob.Encoder) {
	for {
		select {
		case next := <-c.requests:
			if to.Encode(next) != nil {
				return
			}
		case <-c.Exited():
			return
		}
	}
}

// read stops the worker when it has failed to load, or its answers make no sense.
func (c *Client) read(from *os.File) {
	defer close(c.responses)
	defer from.Close()
	defer c.Stop()
	decoder := gob.NewDecoder(from)
	tooSlow := time.AfterFunc(loadLimit, c.Stop)
	var first response
	err := decoder.Decode(&first)
	tooSlow.Stop()
	c.loadErr = first.err()
	if err != nil {
		c.loadErr = notices.RecogniserNotStarted.Wrap(err)
	}
	close(c.loaded)
	for c.loadErr == nil {
		var next response
		if decoder.Decode(&next) != nil {
			return
		}
		select {
		case c.responses <- next:
		case <-c.Exited():
			return
		}
	}
}

// Await returns once the model is loaded.
func (c *Client) Await(ctx context.Context) error {
	select {
	case <-c.loaded:
		return c.loadErr
	case <-ctx.Done():
		return notices.RecogniserNotStarted.Wrap(ctx.Err())
	}
}

// Recognise has the worker transcribe one clip.
func (c *Client) Recognise(ctx context.Context, clip speech.Request) (speech.Result, error) {
	if err := c.Await(ctx); err != nil {
		return speech.Result{}, err
	}
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return speech.Result{}, notices.RecogniserFailed.Wrap(ctx.Err())
	}
	c.lastID++
	c.send(request{ID: c.lastID, Recognise: &clip})
	tooSlow := time.After(requestLimit)
	for {
		select {
		case answer, open := <-c.responses:
			if !open {
				return speech.Result{}, notices.RecogniserFailed.Err()
			}
			if answer.ID != c.lastID {
				continue // of a cancelled request
			}
			if answer.Code != "" {
				c.Stop()
			}
			return answer.Heard, answer.err()
		case <-ctx.Done():
			c.send(request{Cancel: c.lastID})
			return speech.Result{}, notices.RecogniserFailed.Wrap(ctx.Err())
		case <-tooSlow:
			c.Stop()
			return speech.Result{}, notices.RecogniserBehind.Err()
		}
	}
}

// send never waits. A worker that has stopped reading is ended, which Recognise then reports.
func (c *Client) send(next request) {
	select {
	case c.requests <- next:
	default:
		c.Stop()
	}
}

// thisProgram is the running program, even on Linux after an upgrade has replaced its file.
func thisProgram() (string, error) {
	if runtime.GOOS == "linux" {
		return "/proc/self/exe", nil
	}
	return os.Executable()
}
