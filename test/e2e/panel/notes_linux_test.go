package panel_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/chromium"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab/openailab"
)

func TestNotesFromThePageToAFile(t *testing.T) {
	const note = "# Sessions"
	u := newUser(t)
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		if !strings.Contains(string(request), `"model":"small"`) || !strings.Contains(string(request), "Use cookies.") {
			t.Errorf("the text model was asked %s", request)
		}
		_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"`+note+`"}}]}`)
	}))
	t.Cleanup(model.Close)
	u.PlugDevices()
	server := u.UseProvider(openailab.GA())
	u.Start()
	page := u.open("general")
	enter := func(key, value, tone, answer string) {
		t.Helper()
		page.Fill(row(key, "input"), value)
		page.Key(chromium.Enter)
		page.See(row(key, tone), answer)
	}

	// These addresses are only saved or refused, and replaced before any note is made.
	enter("notes.endpoint", "ws://localhost/v1", ".error", "must begin with https:// or http://")
	enter("notes.endpoint", "http://notes.invalid/v1", ".error", "turn on “Allow it without TLS”")
	file := filepath.Join(u.Folder, "a file")
	must.Code(t, os.WriteFile(file, nil, 0o600), "")
	enter("notes.folder", filepath.Join(file, "notes"), ".error", "("+file+" is a file")
	u.photograph("general-notes")
	page.Use(row("notes.allow_plain", "input"), "")
	page.See(row("notes.endpoint", ".success"), "Saved")
	u.Set("notes.endpoint", "none")
	u.comeBack()
	page.SeeNo(row("notes.endpoint", ".success"))

	folder := filepath.Join(u.Folder, "my notes")
	enter("notes.endpoint", model.URL, ".success", "Saved")
	enter("notes.model", "small", ".success", "Saved")
	enter("notes.folder", folder, ".success", "Saved")
	u.Run("draft", "set", "Use cookies.")
	u.Run("call", "start")
	server.Accept().CallTool("organize_notes", "{}")
	u.AwaitNotice(notices.NoteProposed)
	u.Run("note", "accept")
	files, _ := filepath.Glob(filepath.Join(folder, "*", "*.md"))
	must.Equal(t, len(files), 1)
	saved, _ := os.ReadFile(files[0])
	must.Equal(t, string(saved), note+"\n")
}
