package models

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/speech/models/internal/ggml"
	"earshot/speech/models/internal/ggml/ggmltest"
	"earshot/test/testkit/must"
)

const (
	readyMade = "/ggerganov/whisper.cpp/resolve/main/ggml-base-q8_0.bin"
	original  = "/openai/whisper-base/resolve/main/"
	weightsAt = original + "model.safetensors"
	wakeAt    = "/release/embedding_model.onnx"
)

var (
	weights   = ggmltest.Weights(9000) // large enough for a progress bar
	wakeModel = []byte("made-up weights")
	ggmlModel = sync.OnceValue(func() []byte {
		var out bytes.Buffer
		if err := ggml.Convert(&out, []byte(ggmltest.Config), []byte(ggmltest.Vocab), bytes.NewReader(weights)); err != nil {
			panic(err)
		}
		return out.Bytes()
	})
)

func sumOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// hub is a loopback server with OpenAI's files and the wake model. Anything else is refused.
type hub map[string]http.HandlerFunc

// newHub also pins the catalogue to the made-up files, and starts from an empty models folder.
func newHub(t *testing.T) hub {
	h := hub{
		original + "config.json": serve([]byte(ggmltest.Config)), original + "vocab.json": serve([]byte(ggmltest.Vocab)),
		weightsAt: serve(weights), wakeAt: serve(wakeModel),
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if handle := h[r.URL.Path]; handle != nil {
			handle(w, r)
		} else {
			w.WriteHeader(http.StatusForbidden)
		}
	}))
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/")
	t.Setenv("EARSHOT_MODELS", filepath.Join(t.TempDir(), "models"))
	published := catalogue
	t.Cleanup(func() { catalogue = published })
	catalogue = []named{
		{Speech, whisper{"base", sumOf([]byte(ggmltest.Config)), sumOf([]byte(ggmltest.Vocab)), sumOf(weights)}},
		{Wake, verbatim{server.URL + "/release", embedding.name, sumOf(wakeModel)}},
	}
	return h
}

func serve(data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(data)))
		_, _ = w.Write(data)
	}
}

// serveHalf sends the first half of data, calls then, and hangs up.
func serveHalf(data []byte, then func()) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(data)))
		_, _ = w.Write(data[:len(data)/2])
		then()
	}
}

// publish serves whisper.cpp's file as Hugging Face does: the checksum is on a redirect.
func (h hub) publish(sum string, content http.HandlerFunc) {
	h["/cdn"] = content
	h[readyMade] = func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Linked-Etag", strconv.Quote(sum))
		http.Redirect(w, r, "/cdn", http.StatusFound)
	}
}

func flipped(data []byte) []byte {
	data = bytes.Clone(data)
	data[len(data)-1] ^= 1
	return data
}

func mustInstall(t *testing.T, name, from string, want []byte) (progress string) {
	t.Helper()
	var shown strings.Builder
	path, err := Get(t.Context(), name, from, &shown)
	must.Code(t, err, "")
	found, _ := Path(name)
	must.Equal(t, found, path)
	got, _ := os.ReadFile(path)
	must.Equal(t, sumOf(got), sumOf(want))
	return shown.String()
}

func mustRefuse(t *testing.T, name, from string, want notices.Code) {
	t.Helper()
	_, err := Get(t.Context(), name, from, io.Discard)
	must.Code(t, err, want)
	left, _ := os.ReadDir(Dir())
	must.Equal(t, len(left), 0)
}

func folderOf(t *testing.T, files map[string][]byte) string {
	dir := t.TempDir()
	for name, data := range files {
		must.Equal(t, os.WriteFile(filepath.Join(dir, name), data, 0o600), nil)
	}
	return dir
}

func TestTheReadyMadeModelIsPreferred(t *testing.T) {
	h := newHub(t)
	h.publish(sumOf(ggmlModel()), serve(ggmlModel()))
	delete(h, weightsAt)
	mustInstall(t, Speech, "", ggmlModel())
}

func TestThePublishersWeightsAreConvertedWithProgress(t *testing.T) {
	newHub(t)
	progress := mustInstall(t, " Speech ", "", ggmlModel())
	must.Contain(t, progress, "model.safetensors")
	must.Contain(t, progress, "100%")
}

func TestAFileWithNoChecksumIsPassedOver(t *testing.T) {
	newHub(t)[readyMade] = serve(flipped(ggmlModel()))
	mustInstall(t, Speech, "", ggmlModel())
}

func TestAFailedDownloadLeavesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		model string
		fault func(hub)
		want  notices.Code
	}{
		"ready-made, altered": {Speech, func(h hub) { h.publish(sumOf(ggmlModel()), serve(flipped(ggmlModel()))) }, notices.ModelInvalid},
		"ready-made, cut":     {Speech, func(h hub) { h.publish(sumOf(ggmlModel()), serveHalf(ggmlModel(), func() {})) }, notices.ModelDownloadFailed},
		"weights, altered":    {Speech, func(h hub) { h[weightsAt] = serve(flipped(weights)) }, notices.ModelInvalid},
		"weights, cut":        {Speech, func(h hub) { h[weightsAt] = serveHalf(weights, func() {}) }, notices.ModelDownloadFailed},
		"a sign-in page":      {Speech, func(h hub) { h[original+"config.json"] = serve([]byte("<html>")) }, notices.ModelInvalid},
		"a huge config":       {Speech, func(h hub) { h[original+"config.json"] = serve(weights) }, notices.ModelInvalid},
		"all refused":         {Speech, func(h hub) { clear(h) }, notices.ModelDownloadFailed},
		"wake, altered":       {Wake, func(h hub) { h[wakeAt] = serve(flipped(wakeModel)) }, notices.ModelInvalid},
		"wake, cut":           {Wake, func(h hub) { h[wakeAt] = serveHalf(wakeModel, func() {}) }, notices.ModelDownloadFailed},
	} {
		t.Run(name, func(t *testing.T) {
			c.fault(newHub(t))
			mustRefuse(t, c.model, "", c.want)
		})
	}
}

func TestAModelIsAbsentUntilItIsWhole(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	midway := make(chan error, 1)
	newHub(t)[weightsAt] = serveHalf(weights, func() {
		_, err := Path(Speech)
		midway <- err
		interrupt()
	})
	_, err := Get(ctx, Speech, "", io.Discard)
	must.Code(t, err, notices.ModelDownloadFailed)
	must.Code(t, <-midway, notices.ModelMissing)
	left, _ := os.ReadDir(Dir())
	must.Equal(t, len(left), 0)
}

func TestGetRepairsDamageAndOtherwiseDoesNothing(t *testing.T) {
	h := newHub(t)
	mustInstall(t, Wake, "", wakeModel)
	path, _ := Path(Wake)
	abandoned := path + ".part123"
	must.Equal(t, os.WriteFile(path, flipped(wakeModel), 0o600), nil)
	must.Equal(t, os.WriteFile(abandoned, nil, 0o600), nil)
	must.Equal(t, os.Chtimes(abandoned, time.Time{}, time.Now().Add(-time.Hour)), nil)
	mustInstall(t, Wake, "", wakeModel)
	_, err := os.Stat(abandoned)
	must.Equal(t, os.IsNotExist(err), true)
	clear(h)
	mustInstall(t, Wake, "", wakeModel)
}

func TestFromAFolder(t *testing.T) {
	const ready = "ggml-base-q8_0.bin"
	originals := func(weights []byte) map[string][]byte {
		return map[string][]byte{"config.json": []byte(ggmltest.Config), "vocab.json": []byte(ggmltest.Vocab), "model.safetensors": weights}
	}
	for name, c := range map[string]struct {
		model string
		files map[string][]byte
		want  []byte // nil if the folder must be refused
	}{
		"ready-made":      {Speech, map[string][]byte{ready: ggmlModel()}, ggmlModel()},
		"originals":       {Speech, originals(weights), ggmlModel()},
		"wake":            {Wake, map[string][]byte{embedding.name: wakeModel}, wakeModel},
		"empty":           {Speech, nil, nil},
		"a cut copy":      {Speech, map[string][]byte{ready: ggmlModel()[:200_000]}, nil},
		"a Git LFS stub":  {Speech, map[string][]byte{ready: []byte("version 1\noid sha256:0\nsize 81768585\n")}, nil},
		"altered weights": {Speech, originals(flipped(weights)), nil},
		"altered wake":    {Wake, map[string][]byte{embedding.name: flipped(wakeModel)}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			clear(newHub(t))
			if c.want == nil {
				mustRefuse(t, c.model, folderOf(t, c.files), notices.ModelInvalid)
			} else {
				mustInstall(t, c.model, folderOf(t, c.files), c.want)
			}
		})
	}
}

func TestAFolderThatCannotBeMade(t *testing.T) {
	newHub(t)
	t.Setenv("EARSHOT_MODELS", filepath.Join(folderOf(t, map[string][]byte{"file": nil}), "file", "models"))
	mustRefuse(t, Wake, "", notices.ModelNotSaved)
}

func TestNames(t *testing.T) {
	t.Setenv("EARSHOT_MODELS", folderOf(t, map[string][]byte{"ggml-tiny-q8_0.bin": {1, 2, 3}}))
	var listed []string
	for _, entry := range List() {
		listed = append(listed, fmt.Sprint(entry.Name, " ", entry.Installed, entry.Bytes))
	}
	must.Equal(t, listed, []string{"speech false 0", "wake false 0", "tiny true 3", "base false 0", "small false 0"})
	for name, want := range map[string]notices.Code{
		"TINY": "", Speech: notices.ModelMissing, "small": notices.ModelMissing, Wake: notices.ModelWakeMissing, "../tiny": notices.ModelUnknown,
	} {
		_, err := Path(name)
		must.Code(t, err, want)
	}
}

func TestTheWakeModelStatesItsTermsAndIsNotForSpeech(t *testing.T) {
	newHub(t)
	mustInstall(t, Wake, "", wakeModel)
	_, err := SpeechPath("Wake")
	must.Code(t, err, notices.ModelUnknown)
	must.Contain(t, Terms(Wake), "Apache-2.0")
	must.Contain(t, Terms(Wake), "CC BY-NC-SA 4.0")
	must.Equal(t, Terms(Speech), "")
}
