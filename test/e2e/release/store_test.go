// Package release_test holds the real binary to what earlier releases stored and offered.
package release_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openailab"
	"earshot/wake"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "wm") }

// fixtures has a folder for each release, with a manifest and each of storedFiles compressed.
var fixtures = filepath.Join(desktop.Root(), "store", "testdata", "releases")

const manifestName = "manifest.json"

// manifest is what a release said of its own store. It uses none of our types, so that it cannot change with them.
type manifest struct {
	Settings   map[string]string            `json:"settings"`
	Bindings   []map[string]json.RawMessage `json:"bindings"`
	WakePhrase string                       `json:"wake_phrase"`
}

// storedFiles are kept in a folder called earshot, under XDG_CONFIG_HOME and XDG_DATA_HOME.
var storedFiles = []string{"earshot.db", "wake.model"}

func storedPath(p *program.Program, name string) string {
	return filepath.Join(p.Folder, "earshot", name)
}

func listBindings(t *testing.T, p *program.Program) (bindings []map[string]json.RawMessage) {
	t.Helper()
	must.Equal(t, json.Unmarshal([]byte(p.Run("binding", "list", "--json")), &bindings), nil)
	return bindings
}

// restore makes an installation out of a fixture.
func restore(t *testing.T, folder string) (p *program.Program, written manifest) {
	p = program.Fresh(t)
	must.Equal(t, os.Mkdir(storedPath(p, ""), 0o700), nil)
	for _, name := range storedFiles {
		packed, err := os.ReadFile(filepath.Join(folder, name+".gz"))
		must.Equal(t, err, nil)
		unpacker, err := gzip.NewReader(bytes.NewReader(packed))
		must.Equal(t, err, nil)
		content, err := io.ReadAll(unpacker)
		must.Equal(t, err, nil)
		must.Equal(t, os.WriteFile(storedPath(p, name), content, 0o600), nil)
	}
	text, err := os.ReadFile(filepath.Join(folder, manifestName))
	must.Equal(t, err, nil)
	must.Equal(t, json.Unmarshal(text, &written), nil)
	return p, written
}

func (written manifest) check(t *testing.T, p *program.Program) {
	t.Helper()
	for key, want := range written.Settings {
		if got := p.Run("config", "get", key); got != want {
			t.Errorf("%s is %q, and was written as %q", key, got, want)
		}
	}
	bindings := listBindings(t, p)
	must.Equal(t, len(bindings), len(written.Bindings))
	for i, fields := range written.Bindings {
		for name, want := range fields { // a later release may add more
			if got := bindings[i][name]; !bytes.Equal(got, want) {
				t.Errorf("the %s of binding %s is %s, and was written as %s", name, fields["name"], got, want)
			}
		}
	}
}

func TestEveryReleasesStoreOpensWhole(t *testing.T) {
	t.Parallel() // which comes after a new fixture has been written
	releases, _ := os.ReadDir(fixtures)
	releases = slices.DeleteFunc(releases, func(entry os.DirEntry) bool { return !entry.IsDir() })
	must.Equal(t, len(releases) > 0, true)
	for _, release := range releases {
		t.Run(release.Name(), func(t *testing.T) {
			p, written := restore(t, filepath.Join(fixtures, release.Name()))
			written.check(t, p)
			p.Start()
			written.check(t, p)

			model, err := wake.Open(storedPath(p, "wake.model"))
			must.Code(t, err, "")
			must.Equal(t, model.Phrase, written.WakePhrase)
			phrase := p.WakeTakes()[0]
			wakes := strings.Split(p.Run("wake", "scan", phrase, voice.Read(t)[1].Path), "\n")
			must.Equal(t, slices.ContainsFunc(wakes, func(line string) bool { return !strings.HasPrefix(line, phrase+"\t") }), false)
		})
	}
}

func TestAKeyIsFoundWhereTheFirstReleasePutIt(t *testing.T) {
	p, server := program.Fresh(t), voicelab.Start(t, openailab.GA())
	must.Equal(t, keyring.Set("earshot", "work", voicelab.Key), nil)
	p.Run("binding", "add", "Work", "--provider", "openai", "--endpoint", server.Binding.Account.Endpoint)
	must.Contain(t, p.Run("binding", "test", "work"), "work works")
}
