package reference_test

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"earshot/test/testkit/must"
)

// maxManualWords is for all that is written by hand: the README, the pages, and each reference down to its marker.
const maxManualWords = 12_000

var (
	codeBlock   = regexp.MustCompile("(?ms)^```.*?^```$")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)|src="([^"]+)"`)
	pageName    = regexp.MustCompile(`docs/[a-z/-]+\.md`)
	headingLine = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// pages lists the README and every page under docs.
func pages(t *testing.T) []string {
	names := []string{"README.md"}
	err := fs.WalkDir(os.DirFS(repository), "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" {
			names = append(names, name)
		}
		return err
	})
	must.Equal(t, err, nil)
	return names
}

func TestTheManualIsShort(t *testing.T) {
	words := 0
	for _, name := range pages(t) {
		text, err := fs.ReadFile(os.DirFS(repository), name)
		must.Equal(t, err, nil)
		written := string(text)
		if path.Dir(name) == "docs/reference" {
			written, _, _ = strings.Cut(written, marker)
		}
		words += len(strings.Fields(written))
	}
	t.Logf("the manual has %d words", words)
	if words > maxManualWords {
		t.Errorf("that is more than %d", maxManualWords)
	}
}

func TestEveryLinkResolves(t *testing.T) {
	for _, name := range append(pages(t), "CHANGELOG.md", "store/testdata/releases/README.md") {
		for _, err := range brokenLinks(os.DirFS(repository), name) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// Notices and comments name pages too.
func TestEveryPageThatTheSourceNamesExists(t *testing.T) {
	files, named := os.DirFS(repository), 0
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case entry != nil && entry.IsDir() && slices.Contains([]string{".git", "bin", "dist"}, name):
			return fs.SkipDir
		case err != nil, strings.HasPrefix(name, "test/reference/"), !slices.Contains([]string{".go", ".json"}, path.Ext(name)):
			return err
		}
		text, err := fs.ReadFile(files, name)
		for _, page := range pageName.FindAllString(string(text), -1) {
			named++
			if _, err := fs.Stat(files, page); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		return err
	})
	must.Equal(t, err, nil)
	must.Equal(t, named > 0, true)
}

func TestBrokenLinksAreFound(t *testing.T) {
	files := fstest.MapFS{
		"docs/good.md": {Data: []byte("# Say `it`, now\n[a](#say-it-now) [b](../top.md#top) [c](https://example.com)")},
		"docs/bad.md":  {Data: []byte(`[a](top.md) [b](#top) [c](../top.md#comment) <img src="gone.png">`)},
		"top.md":       {Data: []byte("# Top\n```sh\n# comment\n```\n")},
	}
	must.Equal(t, len(brokenLinks(files, "docs/good.md")), 0)
	must.Equal(t, len(brokenLinks(files, "docs/bad.md")), 4)
}

func brokenLinks(files fs.FS, name string) (broken []error) {
	text, err := prose(files, name)
	if err != nil {
		return []error{err}
	}
	for _, match := range link.FindAllStringSubmatch(text, -1) {
		address := match[1] + match[2]
		if strings.Contains(address, "://") {
			continue
		}
		file, anchor, _ := strings.Cut(address, "#")
		target := name
		if file != "" {
			target = path.Join(path.Dir(name), file)
		}
		linked, err := prose(files, target)
		if err != nil {
			broken = append(broken, err)
		} else if anchor != "" && !slices.Contains(anchors(linked), anchor) {
			broken = append(broken, fmt.Errorf("%s has no heading for #%s", target, anchor))
		}
	}
	return broken
}

// prose returns a file without its code blocks, which hold neither links nor headings.
func prose(files fs.FS, name string) (string, error) {
	text, err := fs.ReadFile(files, name)
	return codeBlock.ReplaceAllString(string(text), ""), err
}

// anchors names a page's headings as GitHub does.
func anchors(text string) (names []string) {
	for _, match := range headingLine.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}
