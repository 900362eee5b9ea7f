package privacy_test

import (
	"bytes"
	"encoding/base64"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voicelab"
)

// The keys have characters that an encoding changes.
const (
	keyringKey  = "ring+7Qx/marker=2f"
	variableKey = "env+3Kd/marker=8b"
	notesKey    = "notes+5Wm/marker=4c"
	spokenWord  = "elephants"
)

var (
	keys    = []string{voicelab.Key, keyringKey, variableKey, notesKey}
	markers = append([]string{voicelab.Heard, voicelab.Drafted, spokenWord}, keys...)
)

// spellings are the ways in which a marker could be written down, in lower case.
func spellings(marker string) []string {
	all := []string{marker, url.QueryEscape(marker), strings.Join(strings.Split(marker, ""), "\x00")} // the last is UTF-16
	// Base64 depends on where in a group of three bytes the marker begins.
	for skipped := range 3 {
		whole := marker[skipped:]
		whole = whole[:len(whole)/3*3]
		all = append(all, base64.StdEncoding.EncodeToString([]byte(whole)), base64.URLEncoding.EncodeToString([]byte(whole)))
	}
	return strings.Split(strings.ToLower(strings.Join(all, "\n")), "\n")
}

// found lists which of the markers a text holds.
func found(text string, markers []string) []string {
	lower := bytes.ToLower([]byte(text))
	return slices.DeleteFunc(slices.Clone(markers), func(marker string) bool {
		return !slices.ContainsFunc(spellings(marker), func(spelling string) bool { return bytes.Contains(lower, []byte(spelling)) })
	})
}

// foundInFiles names each file under a folder that has a marker in its name or its content.
func foundInFiles(folder string) (leaks []string) {
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && entry.Name() != "earshot" { // the program, if the test had to build it
			content, _ := os.ReadFile(path)
			for _, marker := range found(path+"\n"+string(content), markers) {
				leaks = append(leaks, marker+" in "+path)
			}
		}
		return nil // files come and go
	})
	return leaks
}

func foundInProcess(process program.Process) []string {
	return found(process.Read("cmdline")+process.Read("environ"), markers)
}

func TestTheSearchFindsWhatIsPlanted(t *testing.T) {
	for _, marker := range markers {
		for _, before := range []string{"", "a", "ab"} {
			text := before + marker + " and more"
			var wide []byte
			for _, unit := range utf16.Encode([]rune(text)) {
				wide = append(wide, byte(unit), byte(unit>>8))
			}
			for _, planted := range []string{
				strings.ToUpper(text), url.QueryEscape(text), string(wide),
				base64.StdEncoding.EncodeToString([]byte(text)), base64.RawURLEncoding.EncodeToString([]byte(text)),
			} {
				must.Equal(t, found(planted, markers), []string{marker})
			}
		}
	}

	path := filepath.Join(program.Fresh(t).Folder, "deep", ".hidden")
	desktop.Script(t, path, "# "+voicelab.Drafted)
	must.Equal(t, foundInFiles(os.Getenv("DESKTOP_DIR")), []string{voicelab.Drafted + " in " + path})

	child := exec.Command("sh", "-c", "read -r never", voicelab.Heard)
	child.Env = []string{"KEY=" + variableKey}
	_, err := child.StdinPipe()
	must.Equal(t, err, nil)
	desktop.Start(t, child)
	desktop.Await(t, "the planted process", func() bool {
		return slices.Equal(foundInProcess(program.Process(child.Process.Pid)), []string{voicelab.Heard, variableKey})
	})
}
