package soak_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/store"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// contents are a store's settings, and each binding's model under "binding NAME".
type contents map[string]string

func (v *victim) storePath() string { return filepath.Join(v.Folder, "earshot", "earshot.db") }

// readStore has the program open the file first, and then bbolt check every page.
func (v *victim) readStore() contents {
	v.Run("config", "list")
	file, err := bolt.Open(v.storePath(), 0o600, &bolt.Options{ReadOnly: true, Timeout: desktop.Patience})
	must.Equal(v.t, err, nil)
	must.Equal(v.t, file.View(func(tx *bolt.Tx) error { return <-tx.Check() }), nil)
	must.Equal(v.t, file.Close(), nil)

	db, err := store.Open(v.storePath())
	must.Equal(v.t, err, nil)
	defer db.Close()
	settings, err := db.Settings()
	must.Equal(v.t, err, nil)
	bindings, err := db.Bindings()
	must.Equal(v.t, err, nil)
	found := contents{}
	for _, setting := range settings.List() {
		found[setting.Key] = setting.Value
	}
	for _, binding := range bindings {
		found["binding "+binding.Name] = binding.Model
	}
	return found
}

// nextWrite returns a command, and what the store holds after it.
func (v *victim) nextWrite() (protocol.Command, contents) {
	after, name := maps.Clone(v.stored), fmt.Sprint("spare-", v.random.IntN(20))
	text := fmt.Sprint("write-", v.writes, strings.Repeat("x", v.random.IntN(40)))
	cmd := protocol.Command{Op: protocol.OpBindingAdd, ID: name, Binding: &protocol.BindingChange{Provider: new("openai"), Model: &text, KeyEnv: new("SPARE_KEY")}}
	switch _, exists := after["binding "+name]; {
	case v.random.IntN(2) == 0:
		after["vocabulary"] = text
		return protocol.Command{Op: protocol.OpConfigSet, ID: "vocabulary", Text: text}, after
	case exists && v.random.IntN(2) == 0:
		delete(after, "binding "+name)
		return protocol.Command{Op: protocol.OpBindingRemove, ID: name}, after
	case exists:
		cmd.Op = protocol.OpBindingEdit
	}
	after["binding "+name] = text
	return cmd, after
}

// killInWrites expects every acknowledged write, and all or nothing of the one that was cut off.
func (v *victim) killInWrites() {
	var took time.Duration
	for range 5 + v.random.IntN(15) {
		cmd, after := v.nextWrite()
		began := time.Now()
		v.do(cmd)
		v.stored, took = after, time.Since(began)
		v.writes++
	}
	cmd, after := v.nextWrite()
	if v.killDuring(cmd, took) || maps.Equal(v.readStore(), after) {
		v.stored = after
	}
}

// killInCreation kills a tray just after it has begun a new store, and then puts the old one back.
func (v *victim) killInCreation() {
	v.kill()
	v.checkNothingIsLeft()
	path, kept := v.storePath(), filepath.Join(v.Folder, "kept.db")
	must.Equal(v.t, os.Rename(path, kept), nil)
	files := func() int {
		names, _ := filepath.Glob(path + "*")
		return len(names)
	}
	before := files()
	v.killNewTray(func() {
		// Await's pauses are longer than the creation.
		for end := time.Now().Add(desktop.Patience); files() == before && time.Now().Before(end); {
			time.Sleep(50 * time.Microsecond)
		}
		v.dawdle(5 * time.Millisecond)
	})
	v.checkNothingIsLeft()
	v.Set("vocabulary", "first")
	must.Equal(v.t, v.readStore()["vocabulary"], "first")
	must.Equal(v.t, os.Rename(kept, path), nil)
}

// A kill rarely falls inside one write, so a limit on the file's size cuts it off here.
func TestAStoreWhoseFirstWriteWasCutShortOpens(t *testing.T) {
	t.Parallel()
	for pages := 1; pages < 4; pages++ {
		p := program.Fresh(t)
		limited := exec.Command("prlimit", fmt.Sprint("--fsize=", pages*os.Getpagesize()), program.Binary(t), "config", "set", "live", "on")
		limited.Env = p.Command().Env
		refusal, _ := limited.CombinedOutput()
		must.Contain(t, string(refusal), string(notices.StoreFailed))
		must.Equal(t, p.Run("config", "get", "live"), "off")
	}
}
