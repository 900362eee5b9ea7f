package words

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"earshot/speech/tidy"
	"earshot/test/testkit/desktop"
)

// sentences reads a file of testdata, without its comments.
func sentences(b testing.TB, name string) (all []string) {
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		b.Fatal(err)
	}
	for line := range strings.Lines(string(content)) {
		if line[0] != '#' {
			all = append(all, strings.TrimSpace(line))
		}
	}
	return all
}

func projects(b testing.TB) map[string]*Index {
	all := map[string]*Index{}
	for _, name := range []string{"earshot", "httpx", "axios"} {
		dir := filepath.Join(desktop.Tools(), "words", name)
		if _, err := os.Stat(dir); err != nil {
			b.Skipf("the projects are absent; run scripts/setup-words: %v", err)
		}
		all[name] = scan(b, dir)
	}
	return all
}

// A tally counts a property among some cases.
type tally struct{ with, of int }

func (t *tally) count(with bool) {
	t.of++
	if with {
		t.with++
	}
}

func (t tally) percent() float64 { return 100 * float64(t.with) / float64(t.of) }

var markedName = regexp.MustCompile(`\{([^=]+)=([^}]+)\}`)

func holds(text, name string) bool {
	return regexp.MustCompile(`(^|[ ,"])` + regexp.QuoteMeta(name) + `[.,?!"]*( |$)`).MatchString(text)
}

// BenchmarkProse counts the plain sentences that gain a name, trying each against each project.
func BenchmarkProse(b *testing.B) {
	indexes := projects(b)
	gain := func(b *testing.B, prose []string) {
		var gained tally
		for _, sentence := range prose {
			for project, x := range indexes {
				got, _ := Respell(tidy.Text(sentence), x)
				changed := got != tidy.Text(sentence)
				gained.count(changed)
				if changed && testing.Verbose() {
					b.Logf("%s: %s", project, got)
				}
			}
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(gained.percent(), "%-gained")
		if gained.percent() >= 1 {
			b.Errorf("%d of %d sentences gained a name; the target is under 1%%", gained.with, gained.of)
		}
	}
	var halves [2][]string
	for i, sentence := range sentences(b, "prose.txt") {
		halves[i%2] = append(halves[i%2], sentence)
	}
	b.Run("tuning", func(b *testing.B) { gain(b, halves[0]) })
	b.Run("held-back", func(b *testing.B) { gain(b, halves[1]) })
	b.Run("corpus", func(b *testing.B) {
		manifest, err := os.ReadFile(filepath.Join(desktop.Root(), "..", "shared", "speech-corpus", "manifest.tsv"))
		if err != nil {
			b.Skipf("the speech corpus is absent: %v", err)
		}
		var prose []string
		for _, line := range strings.Split(strings.TrimSpace(string(manifest)), "\n")[1:] {
			if !strings.Contains(line, "_") { // a few are about code
				prose = append(prose, line[strings.LastIndexByte(line, '\t')+1:])
			}
		}
		gain(b, prose)
	})
}
