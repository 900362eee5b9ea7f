package notes

import (
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

func TestAnExcerptIsBoundedNewestFirstAndOfOneProject(t *testing.T) {
	folder := Folder(t.TempDir())
	for _, note := range [][2]string{{"/src/app", strings.Repeat("旧", 9000)}, {"/src/app", "newer"}, {"/play/app", "other"}} {
		_, err := folder.Save(note[0], note[1])
		must.Code(t, err, "")
	}
	excerpt := folder.Excerpt("/src/app/")
	if !strings.HasPrefix(excerpt, "newer\n\n旧") || len(excerpt) > excerptBytes || !utf8.ValidString(excerpt) {
		t.Errorf("got %d bytes: %.20q", len(excerpt), excerpt)
	}
	must.Equal(t, folder.Excerpt("/play/app"), "other")
	must.Equal(t, folder.Excerpt(""), "")
}

func TestAFolderThatCannotBeMadeIsReported(t *testing.T) {
	_, err := Folder(os.DevNull).Save("/src/app", "note")
	must.Code(t, err, notices.NoteNotSaved)
}
