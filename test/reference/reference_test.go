// Package reference_test keeps the documentation true. It writes the tables in docs/reference from the code,
// and checks the manual's length and links.
package reference_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

const (
	repository = "../.."
	// marker ends the part of a page that is written by hand.
	marker = "<!-- The rest is generated: go test ./test/reference -update -->\n"
)

var update = flag.Bool("update", false, "rewrite the generated parts of docs/reference")

// checkPage compares what follows a page's marker with generated, or replaces it under -update.
func checkPage(t *testing.T, name, generated string) {
	t.Helper()
	if t.Failed() {
		return
	}
	path := filepath.Join(repository, "docs/reference", name)
	page, err := os.ReadFile(path)
	must.Equal(t, err, nil)
	introduction, _, found := strings.Cut(string(page), marker)
	if !found {
		t.Fatalf("%s lacks the line %s", name, marker)
	}
	current := introduction + marker + "\n" + strings.TrimSpace(generated) + "\n"
	if *update {
		must.Equal(t, os.WriteFile(path, []byte(current), 0o644), nil)
	} else if string(page) != current {
		t.Errorf("docs/reference/%s is out of date; run: go test ./test/reference -update", name)
	}
}

func row(cells ...string) string {
	line := "|"
	for _, cell := range cells {
		line += " " + strings.ReplaceAll(cell, "|", `\|`) + " |"
	}
	return line + "\n"
}

// section starts a heading and the table under it.
func section(title string, columns ...string) string {
	return "\n## " + title + "\n\n" + row(columns...) + strings.Repeat("|---", len(columns)) + "|\n"
}

func backticked(text string) string {
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}

func TestTheCodesPageIsCurrent(t *testing.T) {
	page := section("Every code", "Code", "Tone", "Meaning and next step")
	for _, code := range notices.Codes() {
		page += row(backticked(string(code)), string(code.Tone()), code.English())
	}
	checkPage(t, "codes.md", page)
}
