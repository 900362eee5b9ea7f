package models

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"earshot/internal/i18n"
	"earshot/internal/notices"
)

const (
	// stallLimit is how long a download may go without a byte. A mirror may fetch a whole file before it answers.
	stallLimit    = 3 * time.Minute
	progressEvery = 100 * time.Millisecond
	// maxSmallFile bounds a file whose size the manifest does not give, and is the slack on the others.
	maxSmallFile = 4 << 20
)

// network downloads files into a folder, and goes on from what an earlier attempt left there.
type network struct {
	dir      string
	progress Progress
}

// url is on Hugging Face, or on the mirror named by HF_ENDPOINT, unless the manifest gives another place.
func (f file) url() string {
	if strings.Contains(f.folder, "://") {
		return f.folder + "/" + f.name
	}
	hub := cmp.Or(strings.TrimSpace(os.Getenv("HF_ENDPOINT")), "https://huggingface.co")
	return strings.TrimRight(hub, "/") + "/" + f.folder + "/" + f.name
}

func (n network) fetch(ctx context.Context, f file) (string, error) {
	path := filepath.Join(n.dir, f.name)
	verified := func() bool {
		sum, _ := sumOf(path)
		return slices.Contains(f.sums, sum)
	}
	if verified() {
		return path, nil
	}
	// What was resumed may have been damaged before, so it gets a second attempt from the start.
	for again := true; again; {
		resumed, err := n.download(ctx, f, path)
		if err != nil {
			return "", err
		}
		if verified() {
			return path, nil
		}
		if err := os.Remove(path); err != nil {
			return "", notSaved(err)
		}
		again = resumed
	}
	return "", wrongChecksum(f)
}

// download brings the file at path to its full length.
func (n network) download(ctx context.Context, f file, path string) (resumed bool, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallLimit, func() { cancel(i18n.Reasonf("the server stopped sending")) })
	defer stall.Stop()

	var done int64
	if info, err := os.Stat(path); err == nil {
		done = info.Size()
	}
	response, err := request(ctx, f, done)
	if err != nil {
		return false, err
	}
	defer response.Body.Close()
	mode := os.O_APPEND
	switch response.StatusCode {
	case http.StatusRequestedRangeNotSatisfiable:
		return true, nil
	case http.StatusOK:
		mode, done = os.O_TRUNC, 0
	}
	resumed = done > 0
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o644)
	if err != nil {
		return false, notSaved(err)
	}
	defer out.Close()

	if f.bytes > 0 {
		repository, _, _ := strings.Cut(f.folder, "/resolve/")
		n.progress.say(i18n.Tf("Downloading %.0f MB: %s from %s.", float64(f.bytes-done)/1e6, f.name, repository))
	}
	var told time.Time
	_, err = io.Copy(writerFunc(func(p []byte) (int, error) {
		stall.Reset(stallLimit)
		written, err := out.Write(p)
		done += int64(written)
		if f.bytes > 0 && n.progress.Bytes != nil && (time.Since(told) >= progressEvery || done == f.bytes) {
			told = time.Now()
			n.progress.Bytes(min(done, f.bytes), f.bytes)
		}
		return written, notSaved(err)
	}), io.LimitReader(response.Body, f.bytes+maxSmallFile-done))
	if err != nil && notices.CodeOf(err) != notices.ModelNotSaved {
		err = notices.ModelDownloadFailed.Errorf("%s: %v", f.name, err)
	}
	return resumed, err
}

// request asks for a file from an offset. The answer has the whole file, the rest of it, or says that there is no rest.
func request(ctx context.Context, f file, offset int64) (*http.Response, error) {
	get, err := http.NewRequestWithContext(ctx, http.MethodGet, f.url(), nil)
	if err != nil {
		return nil, notices.ModelDownloadFailed.Errorf("HF_ENDPOINT is not a URL")
	}
	if offset > 0 {
		get.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	response, err := http.DefaultClient.Do(get)
	if err != nil {
		return nil, notices.ModelDownloadFailed.Errorf("%v", err)
	}
	status := response.StatusCode
	if status == http.StatusOK || offset > 0 && (status == http.StatusPartialContent || status == http.StatusRequestedRangeNotSatisfiable) {
		return response, nil
	}
	_ = response.Body.Close()
	failure := notices.ModelDownloadFailed.Errorf("%s: HTTP %d", get.URL.Redacted(), status)
	if slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusGone}, status) {
		return nil, absentError{failure}
	}
	return nil, failure
}

type writerFunc func(p []byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }
