package models

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"earshot/internal/i18n"
	"earshot/internal/notices"
)

// stallLimit is how long a download may go without a byte. A mirror may fetch a whole file before it answers.
const stallLimit = 3 * time.Minute

// file is a published file. folder is a URL, and sum is the pinned SHA-256, if there is one.
type file struct{ folder, name, sum string }

// A source's readers fail with coded errors, and in place of io.EOF if the checksum is wrong.
type source interface {
	open(ctx context.Context, f file) (io.ReadCloser, error)
}

// folder holds files that the user fetched. Only pinned sums can be checked there.
type folder string

func (dir folder) open(_ context.Context, f file) (io.ReadCloser, error) {
	in, err := os.Open(filepath.Join(string(dir), f.name))
	if err != nil {
		return nil, notices.ModelInvalid.Errorf("%v; docs/speech.md lists the files that the folder needs", err)
	}
	return &checked{Reader: in, close: func() { _ = in.Close() }, file: f, hash: sha256.New(), failure: notices.ModelInvalid}, nil
}

// network downloads files from where they are published.
type network struct {
	// watch returns a writer that gets a large file's bytes as they arrive.
	watch func(f file, size int64) io.Writer
}

func (n network) open(ctx context.Context, f file) (_ io.ReadCloser, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	stall := time.AfterFunc(stallLimit, func() { cancel(i18n.Reasonf("the server stopped sending")) })
	hangUp := func() { stall.Stop(); cancel(nil) }
	defer func() {
		if err != nil {
			hangUp()
		}
	}()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, f.folder+"/"+f.name, nil)
	if err != nil {
		return nil, notices.ModelDownloadFailed.Errorf("HF_ENDPOINT is not a URL")
	}
	response, err := http.DefaultClient.Do(request) //nolint:bodyclose // hangUp ends the request, and with it the body
	if err != nil {
		return nil, notices.ModelDownloadFailed.Errorf("%v", err)
	}
	if response.StatusCode != http.StatusOK {
		return nil, notices.ModelDownloadFailed.Errorf("%s: HTTP %d", request.URL.Redacted(), response.StatusCode)
	}
	f.sum = cmp.Or(f.sum, publishedSum(response))
	if f.sum == "" {
		return nil, notices.ModelDownloadFailed.Errorf("%s comes with no checksum", f.name)
	}

	watchers := []io.Writer{writerFunc(func(p []byte) (int, error) { stall.Reset(stallLimit); return len(p), nil })}
	if response.ContentLength > maxSmallFile {
		watchers = append(watchers, n.watch(f, response.ContentLength))
	}
	body := io.TeeReader(response.Body, io.MultiWriter(watchers...))
	return &checked{Reader: body, close: hangUp, file: f, hash: sha256.New(), failure: notices.ModelDownloadFailed}, nil
}

func bar(terminal io.Writer, f file, size int64) io.Writer {
	return progressbar.NewOptions64(size,
		progressbar.OptionSetWriter(terminal),
		progressbar.OptionSetDescription(f.name),
		progressbar.OptionShowBytes(true),
		progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(200*time.Millisecond),
		progressbar.OptionOnCompletion(func() { fmt.Fprintln(terminal) }))
}

// publishedSum is the SHA-256 that the hub states for a large file: on its redirect, or on a mirror's direct answer.
func publishedSum(response *http.Response) string {
	for response.Request.Response != nil && response.Header.Get("X-Linked-Etag") == "" {
		response = response.Request.Response
	}
	sum := strings.Trim(cmp.Or(response.Header.Get("X-Linked-Etag"), response.Header.Get("Etag")), `"`)
	if len(sum) != 2*sha256.Size {
		return ""
	}
	return sum
}

type checked struct {
	io.Reader
	close   func()
	file    file
	hash    hash.Hash
	failure notices.Code
}

func (c *checked) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.hash.Write(p[:n])
	switch {
	case err == nil:
	case !errors.Is(err, io.EOF):
		err = c.failure.Errorf("%s: %v", c.file.name, err)
	case c.file.sum != "" && c.file.sum != hex.EncodeToString(c.hash.Sum(nil)):
		err = notices.ModelInvalid.Errorf("%s has the wrong checksum", c.file.name)
	}
	return n, err
}

func (c *checked) Close() error {
	c.close()
	return nil
}

type writerFunc func(p []byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }
