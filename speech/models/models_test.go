package models

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/speech"
	"earshot/speech/models/internal/ggml"
	"earshot/speech/models/internal/ggml/ggmltest"
	"earshot/test/testkit/must"
)

const (
	readyMade    = "ggml-base-q8_0.bin"
	weightsName  = "model.safetensors"
	wakeName     = "embedding_model.onnx"
	parakeetName = "parakeet.gguf"
)

var (
	weights       = ggmltest.Weights(9000)
	wakeModel     = []byte("made-up weights")
	parakeetModel = []byte("GGUF made-up weights")
	ggmlModel     = sync.OnceValue(func() []byte {
		var out bytes.Buffer
		if err := ggml.ConvertWhisper(&out, []byte(ggmltest.Config), []byte(ggmltest.Vocab), bytes.NewReader(weights)); err != nil {
			panic(err)
		}
		return out.Bytes()
	})
)

func sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// hub is a loopback server that knows files by their names, and refuses any other.
type hub struct {
	files map[string]http.HandlerFunc
	mu    sync.Mutex
	asked []string // each request's file and range
}

// newHub serves OpenAI's files and the wake model, pins the manifest to made-up files, and starts from no models.
func newHub(t *testing.T) *hub {
	h := &hub{files: map[string]http.HandlerFunc{
		"config.json": serve([]byte(ggmltest.Config)), "vocab.json": serve([]byte(ggmltest.Vocab)),
		weightsName: serve(weights), wakeName: serve(wakeModel),
	}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		h.asked = append(h.asked, strings.TrimSpace(path.Base(r.URL.Path)+" "+r.Header.Get("Range")))
		handle := h.files[path.Base(r.URL.Path)]
		h.mu.Unlock()
		if handle == nil {
			handle = fail(http.StatusForbidden)
		}
		handle(w, r)
	}))
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/")
	t.Setenv("EARSHOT_MODELS", filepath.Join(t.TempDir(), "models"))
	published := manifest
	t.Cleanup(func() { manifest = published })
	manifest = []model{
		whisper(Small, int64(len(ggmlModel())), []string{sum(ggmlModel())},
			whisperOriginals{"rev", sum([]byte(ggmltest.Config)), sum([]byte(ggmltest.Vocab)), sum(weights), int64(len(weights))}),
		{name: Parakeet, ready: onHub("maker/parakeet", "rev", parakeetName, int64(len(parakeetModel)), sum(parakeetModel))},
		{name: Wake, ready: file{server.URL, wakeName, int64(len(wakeModel)), []string{sum(wakeModel)}}},
	}
	return h
}

func (h *hub) set(name string, handle http.HandlerFunc) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.files[name], h.asked = handle, nil
}

func (h *hub) requests() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.asked)
}

func serve(data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}
}

func fail(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
}

// serveHalf sends the first half of data and hangs up.
func serveHalf(data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(data)))
		_, _ = w.Write(data[:len(data)/2])
	}
}

func flipped(data []byte) []byte {
	data = bytes.Clone(data)
	data[0] ^= 1
	return data
}

func mustInstall(t *testing.T, name, from string, want []byte) (said string) {
	t.Helper()
	path, err := Get(t.Context(), name, from, Progress{Say: func(sentence string) { said += sentence + "\n" }})
	must.Code(t, err, "")
	got, _ := os.ReadFile(path)
	must.Equal(t, sum(got), sum(want))
	unfinished, _ := filepath.Glob(path + workSuffix + "*")
	must.Equal(t, unfinished, nil)
	return said
}

func mustRefuse(t *testing.T, name, from string, want notices.Code) {
	t.Helper()
	_, err := Get(t.Context(), name, from, Progress{})
	must.Code(t, err, want)
	_, err = Path(name)
	must.Equal(t, err != nil, true)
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
	h.set(readyMade, serve(ggmlModel()))
	mustInstall(t, Small, "", ggmlModel())
	must.Equal(t, h.requests(), []string{readyMade})
}

func TestThePublishersWeightsAreAnnouncedAndConverted(t *testing.T) {
	newHub(t)
	must.Equal(t, mustInstall(t, " Base ", "", ggmlModel()), "Downloading 1 MB: model.safetensors from openai/whisper-base.\n")
}

func TestAnOutageDoesNotStartTheLargerDownload(t *testing.T) {
	for _, status := range []int{http.StatusServiceUnavailable, http.StatusTooManyRequests, http.StatusBadGateway} {
		h := newHub(t)
		h.set(readyMade, fail(status))
		mustRefuse(t, Speech, "", notices.ModelDownloadFailed)
		must.Equal(t, h.requests(), []string{readyMade})
		left, _ := os.ReadDir(Dir())
		must.Equal(t, len(left), 0)
	}
}

func TestSpeechIsBothModelsOrTheOneThatIsServed(t *testing.T) {
	h := newHub(t)
	must.Contain(t, mustInstall(t, Speech, "", ggmlModel()), "parakeet is not available")
	h.set(parakeetName, serve(parakeetModel))
	mustInstall(t, Speech, "", parakeetModel)
	must.Equal(t, h.requests(), []string{parakeetName})
}

func TestACutDownloadResumes(t *testing.T) {
	rest := fmt.Sprintf("%s bytes=%d-", readyMade, len(ggmlModel())/2)
	whole := func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(ggmlModel()) }
	for name, c := range map[string]struct {
		first []byte
		then  http.HandlerFunc
		asked []string
	}{
		"from where it was cut":          {ggmlModel(), serve(ggmlModel()), []string{rest}},
		"from a server without ranges":   {ggmlModel(), whole, []string{rest}},
		"afresh if the part was damaged": {flipped(ggmlModel()), serve(ggmlModel()), []string{rest, readyMade}},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHub(t)
			h.set(readyMade, serveHalf(c.first))
			mustRefuse(t, Small, "", notices.ModelDownloadFailed)
			h.set(readyMade, c.then)
			mustInstall(t, Small, "", ggmlModel())
			must.Equal(t, h.requests(), c.asked)
		})
	}
}

func TestTheOriginalsResumeToo(t *testing.T) {
	h := newHub(t)
	h.set(weightsName, serveHalf(weights))
	mustRefuse(t, Small, "", notices.ModelDownloadFailed)
	h.set(weightsName, serve(weights))
	mustInstall(t, Small, "", ggmlModel())
	must.Equal(t, h.requests(), []string{readyMade, fmt.Sprintf("%s bytes=%d-", weightsName, len(weights)/2)})
}

func TestWhatIsNotThePublishedFileIsRefused(t *testing.T) {
	endless := func(w http.ResponseWriter, r *http.Request) {
		for r.Context().Err() == nil {
			_, _ = w.Write(weights)
		}
	}
	for name, c := range map[string]struct {
		model, file string
		content     http.HandlerFunc
		want        notices.Code
	}{
		"ready-made, altered": {Small, readyMade, serve(flipped(ggmlModel())), notices.ModelInvalid},
		"weights, altered":    {Small, weightsName, serve(flipped(weights)), notices.ModelInvalid},
		"a sign-in page":      {Small, "config.json", serve([]byte("<html>")), notices.ModelInvalid},
		"an endless file":     {Small, "config.json", endless, notices.ModelInvalid},
		"all refused":         {Speech, "config.json", nil, notices.ModelDownloadFailed},
		"wake, altered":       {Wake, wakeName, serve(flipped(wakeModel)), notices.ModelInvalid},
	} {
		t.Run(name, func(t *testing.T) {
			newHub(t).set(c.file, c.content)
			mustRefuse(t, c.model, "", c.want)
			kept, _ := filepath.Glob(filepath.Join(Dir(), "*", c.file))
			must.Equal(t, kept, nil)
		})
	}
}

func TestTwoInstallationsTakeTurns(t *testing.T) {
	h, serving, goOn := newHub(t), make(chan struct{}), make(chan struct{})
	h.set(readyMade, func(w http.ResponseWriter, r *http.Request) {
		close(serving)
		<-goOn
		serve(ggmlModel())(w, r)
	})
	var both sync.WaitGroup
	get := func() {
		if _, err := Get(t.Context(), Small, "", Progress{}); err != nil {
			t.Error(err)
		}
	}
	both.Go(get)
	<-serving
	both.Go(get)
	given, giveUp := context.WithCancel(t.Context())
	giveUp()
	_, err := Get(given, Small, "", Progress{})
	close(goOn)
	both.Wait()
	must.Code(t, err, notices.ModelDownloadFailed)
	must.Equal(t, h.requests(), []string{readyMade})
}

func TestGetRepairsDamageAndOtherwiseDoesNothing(t *testing.T) {
	h := newHub(t)
	mustInstall(t, Wake, "", wakeModel)
	path, _ := Path(Wake)
	must.Equal(t, os.WriteFile(path, flipped(wakeModel), 0o600), nil)
	must.Equal(t, os.WriteFile(path+".part123", nil, 0o600), nil)
	mustInstall(t, Wake, "", wakeModel)
	h.set(wakeName, nil)
	mustInstall(t, Wake, "", wakeModel)
}

func TestFromAFolder(t *testing.T) {
	originals := func(weights []byte) map[string][]byte {
		return map[string][]byte{"config.json": []byte(ggmltest.Config), "vocab.json": []byte(ggmltest.Vocab), weightsName: weights}
	}
	for name, c := range map[string]struct {
		model string
		files map[string][]byte
		want  []byte // nil if the folder must be refused
	}{
		"ready-made":       {Speech, map[string][]byte{readyMade: ggmlModel()}, ggmlModel()},
		"originals":        {Speech, originals(weights), ggmlModel()},
		"Parakeet alone":   {Speech, map[string][]byte{parakeetName: parakeetModel}, parakeetModel},
		"wake":             {Wake, map[string][]byte{wakeName: wakeModel}, wakeModel},
		"empty":            {Speech, nil, nil},
		"a cut copy":       {Speech, map[string][]byte{readyMade: ggmlModel()[:200_000]}, nil},
		"a Git LFS stub":   {Speech, map[string][]byte{readyMade: []byte("version 1\noid sha256:0\nsize 81768585\n")}, nil},
		"altered weights":  {Speech, originals(flipped(weights)), nil},
		"altered Parakeet": {Speech, map[string][]byte{parakeetName: flipped(parakeetModel)}, nil},
		"altered wake":     {Wake, map[string][]byte{wakeName: flipped(wakeModel)}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHub(t)
			if c.want == nil {
				mustRefuse(t, c.model, folderOf(t, c.files), notices.ModelInvalid)
			} else {
				mustInstall(t, c.model, folderOf(t, c.files), c.want)
			}
			must.Equal(t, h.requests(), nil)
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
	want := []string{"speech false 0", "wake false 0", "tiny true 3", "base false 0", "small false 0", "large-v3-turbo false 0", "parakeet false 0"}
	if runtime.GOOS == "linux" {
		want = slices.Insert(want, 2, "voice false 0")
	}
	must.Equal(t, listed, want)
	for name, want := range map[string]notices.Code{
		"TINY": "", Speech: notices.ModelMissing, "small": notices.ModelMissing, Wake: notices.ModelWakeMissing, "../tiny": notices.ModelUnknown,
	} {
		_, err := Path(name)
		must.Code(t, err, want)
	}
	must.Contain(t, Terms(Wake), "CC BY-NC-SA 4.0")
	must.Contain(t, Terms(Speech), "CC BY 4.0")
	wake, _ := find(Wake)
	must.Equal(t, os.WriteFile(wake[0].path(), nil, 0o600), nil)
	must.Equal(t, Terms(Wake), "")
}

func TestWhatTheSettingChooses(t *testing.T) {
	dir := folderOf(t, map[string][]byte{readyMade: nil, "own, newer.gguf": parakeetModel, "own.bin": ggmlModel(), "notes.txt": []byte("hello")})
	t.Setenv("EARSHOT_MODELS", dir)
	in := func(name string) string { return filepath.Join(dir, name) }
	chosen := func(setting string) []speech.Model {
		found, err := ForSpeech(setting)
		must.Code(t, err, "")
		return found
	}
	small := speech.Model{Path: in(readyMade), WhisperCpp: true}
	must.Equal(t, chosen(Speech), []speech.Model{small})
	must.Equal(t, chosen(in("own, newer.gguf")), []speech.Model{{Path: in("own, newer.gguf")}})

	parakeet := speech.Model{Path: in("parakeet-tdt-0.6b-v3-Q8_0.gguf"), Languages: parakeetLanguages}
	must.Equal(t, os.WriteFile(parakeet.Path, nil, 0o600), nil)
	must.Equal(t, chosen(Speech), []speech.Model{parakeet, small})
	must.Equal(t, chosen("Parakeet, "+in("own.bin")), []speech.Model{parakeet, {Path: in("own.bin"), WhisperCpp: true}})

	for setting, want := range map[string]notices.Code{
		"parakeet, small": notices.ModelMissing, "small, huge": notices.ModelUnknown, "tiny, base, small": notices.ModelUnknown,
		"speech, base": notices.ModelUnknown, "Wake": notices.ModelUnknown, "base,": notices.ModelUnknown, "own.bin": notices.ModelUnknown,
		dir: notices.ModelUnknown, in("notes.txt"): notices.ModelUnknown, in("absent.gguf"): notices.ModelUnknown,
	} {
		_, err := ForSpeech(setting)
		must.Code(t, err, want)
	}
}

func TestAModelIsNotInstalledWithoutTheFilesBesideIt(t *testing.T) {
	h := newHub(t)
	settings := []byte("{}")
	manifest[2].beside = []file{onHub("maker/voice", "rev", "settings.json", 0, sum(settings))}
	_, err := Get(t.Context(), Wake, "", Progress{})
	must.Code(t, err, notices.ModelDownloadFailed)
	must.Equal(t, entryOf(Wake).Installed, false)

	h.set("settings.json", serve(settings))
	path, err := Get(t.Context(), Wake, "", Progress{})
	must.Code(t, err, "")
	must.Equal(t, intact(path) && intact(filepath.Join(Dir(), "settings.json")), true)
}
