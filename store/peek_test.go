package store

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"earshot/internal/i18n"
)

func TestPeekReadsAGoodFileAndLeavesAnyOtherAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "earshot.db")
	expect := func(want string) {
		t.Helper()
		if got := Peek(path).UILanguage; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	s, err := Open(path)
	must(t, err)
	must(t, s.Set("ui.language", " zh_CN.UTF-8\n"))
	expect("auto") // it is locked
	must(t, s.Close())
	expect(i18n.Chinese)

	good, _ := os.ReadFile(path)
	headers := 2 * os.Getpagesize()
	for _, damaged := range [][]byte{{}, []byte("text"), good[:headers], append(good[:headers:headers], bytes.Repeat([]byte{0xff}, len(good)-headers)...)} {
		must(t, os.WriteFile(path, damaged, 0o600))
		expect("auto")
		if after, _ := os.ReadFile(path); !bytes.Equal(after, damaged) {
			t.Errorf("a file of %d bytes was changed", len(damaged))
		}
	}
}
