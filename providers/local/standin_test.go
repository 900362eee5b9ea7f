//go:build linux

package local

import (
	"encoding/json"
	"flag"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"earshot/internal/audio/wav"
	"earshot/providers/local/internal/whisper"
	"earshot/test/testkit/must"
)

// The test binary also plays whisper-server and a program that owns one, according to its name.
func TestMain(m *testing.M) {
	switch filepath.Base(os.Args[0]) {
	case "whisper-server":
		relayToTheTest()
	case ownerProgram:
		ownAServer()
	default:
		os.Exit(m.Run())
	}
}

// relayToTheTest passes every request on to the address in its model file.
func relayToTheTest() {
	flags := flag.NewFlagSet("", flag.ExitOnError)
	model, host, port := flags.String("model", "", ""), flags.String("host", "", ""), flags.String("port", "", "")
	prefix := flags.String("request-path", "", "")
	flags.String("public", "", "")
	flags.Bool("no-flash-attn", false, "")
	flags.Float64("no-speech-thold", 0, "")
	_ = flags.Parse(os.Args[1:])
	address, _ := os.ReadFile(*model)
	test, err := url.ParseRequestURI(string(address))
	if err == nil {
		err = http.ListenAndServe(net.JoinHostPort(*host, *port), http.StripPrefix(*prefix, httputil.NewSingleHostReverseProxy(test)))
	}
	log.Fatal(err)
}

// asked is a request to the stand-in. pcm includes the padding.
type asked struct {
	*http.Request
	pcm []int16
}

// sure is an answer with one confident segment for each text.
func sure(texts ...string) whisper.Result {
	result := whisper.Result{Segments: []whisper.Segment{}, Languages: map[string]float64{english: 0.99}}
	for _, text := range texts {
		result.Segments = append(result.Segments, segment(text, 0.9))
	}
	return result
}

func segment(text string, confidence float64) whisper.Segment {
	return whisper.Segment{Text: text, Tokens: []whisper.Token{{Probability: confidence}}}
}

// scripted returns a rig whose whisper-server answers as the test says.
func scripted(t *testing.T, answer func(asked) whisper.Result) *rig {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if file, _, err := r.FormFile("file"); err == nil {
			pcm, _ := wav.Read(file, whisper.Rate)
			_ = json.NewEncoder(w).Encode(answer(asked{r, pcm}))
		}
	}))
	t.Cleanup(server.Close)
	folder := filepath.Dir(selfAs(t, "whisper-server"))
	t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
	model := filepath.Join(folder, "model")
	must.Equal(t, os.WriteFile(model, []byte(server.URL), 0o600), nil)
	return newRig(t, model)
}

func selfAs(t *testing.T, name string) string {
	self, _ := os.Executable()
	link := filepath.Join(t.TempDir(), name)
	must.Equal(t, os.Symlink(self, link), nil)
	return link
}
