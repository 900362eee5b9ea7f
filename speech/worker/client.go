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

// codes are what a worker's failures are called.
type codes struct{ notStarted, failed, behind notices.Code }

var recogniserCodes = codes{notices.RecogniserNotStarted, notices.RecogniserFailed, notices.RecogniserBehind}

// Client is the tray's side of a worker. It is a speech.Recogniser.
type Client struct {
	*child.Process
	codes     codes
	requests  chan request
	responses chan response // closed when the worker's output ends

	loaded    chan struct{}
	loadErr   error    // set before loaded is closed
	languages []string // likewise, for a voice

	turn   chan struct{} // held during a request
	lastID uint64
}

// Start launches a worker, which loads the model meanwhile.
func Start(modelPath string) (*Client, error) {
	library, err := Library()
	if err != nil {
		return nil, err
	}
	// ggml loads libraries from the working folder.
	return start(Command, request{Load: &load{library, modelPath}}, filepath.Dir(library), recogniserCodes)
}

func start(command string, first request, folder string, codes codes) (*Client, error) {
	program, err := thisProgram()
	if err != nil {
		return nil, codes.notStarted.Wrap(err)
	}
	cmd := exec.Command(program, command)
	cmd.Args[0] = os.Args[0]
	cmd.Dir = folder
	in, inErr := cmd.StdinPipe()
	// Not StdoutPipe, which is closed when the process ends, maybe before its last answer is read.
	out, childOut, outErr := os.Pipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, codes.notStarted.Wrap(err)
	}
	defer childOut.Close()
	cmd.Stdout = childOut
	process, err := child.Start(cmd)
	if err != nil {
		_ = out.Close()
		return nil, codes.notStarted.Wrap(err)
	}
	c := &Client{
		Process: process, codes: codes, requests: make(chan request, maxWaiting), responses: make(chan response, maxWaiting),
		loaded: make(chan struct{}), turn: make(chan struct{}, 1), lastID: loadID,
	}
	first.ID = loadID
	c.requests <- first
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
	c.loadErr, c.languages = first.err(), first.Languages
	if err != nil {
		c.loadErr = c.codes.notStarted.Wrap(err)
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
		return c.codes.notStarted.Wrap(ctx.Err())
	}
}

// Recognise has the worker transcribe one clip.
func (c *Client) Recognise(ctx context.Context, clip speech.Request) (speech.Result, error) {
	answer, err := c.ask(ctx, request{Recognise: &clip})
	return answer.Heard, err
}

// ask waits for its turn, and then for the answer.
func (c *Client) ask(ctx context.Context, question request) (response, error) {
	if err := c.Await(ctx); err != nil {
		return response{}, err
	}
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return response{}, c.codes.failed.Wrap(ctx.Err())
	}
	c.lastID++
	question.ID = c.lastID
	c.send(question)
	tooSlow := time.After(requestLimit)
	for {
		select {
		case answer, open := <-c.responses:
			if !open {
				return response{}, c.codes.failed.Err()
			}
			if answer.ID != c.lastID {
				continue // of a cancelled request
			}
			if answer.Code != "" {
				c.Stop()
			}
			return answer, answer.err()
		case <-ctx.Done():
			c.send(request{Cancel: c.lastID})
			return response{}, c.codes.failed.Wrap(ctx.Err())
		case <-tooSlow:
			c.Stop()
			return response{}, c.codes.behind.Err()
		}
	}
}

// send never waits. A worker that has stopped reading is ended, which ask then reports.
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
