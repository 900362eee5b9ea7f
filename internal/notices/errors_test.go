package notices

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestOnlyTheFirstCauseIsReportedAndNeverShown(t *testing.T) {
	first := LiveAuthRequired.Wrap(errors.New("the provider's words"))
	err := LiveNetwork.Wrap(fmt.Errorf("later: %w", first))
	if CodeOf(err) != LiveAuthRequired || strings.Contains(err.Error(), "words") {
		t.Errorf("got %v", err)
	}
}

func TestGoodNewsIsNeverAnError(t *testing.T) {
	var calm []string
	root := os.DirFS("../..")
	definitions, _ := fs.Glob(root, "internal/notices/codes_*.go")
	for _, name := range definitions {
		source, _ := fs.ReadFile(root, name)
		for _, found := range regexp.MustCompile(`(\w+) += (info|success)\(`).FindAllSubmatch(source, -1) {
			calm = append(calm, string(found[1]))
		}
	}
	asError := regexp.MustCompile(`notices\.(` + strings.Join(calm, "|") + `)\.(Err|Errorf|Causef|Wrap)\(`)
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") {
			source, _ := fs.ReadFile(root, name)
			if found := asError.Find(source); found != nil {
				t.Errorf("%s: %s", name, found)
			}
		}
		return err
	})
	if err != nil || !slices.Contains(calm, "Sent") {
		t.Errorf("the search failed: %v", err)
	}
}

func TestADetailThatRepeatsTheSentenceIsShownOnce(t *testing.T) {
	if got := AgentDone.Noticef("%s", "Done. All pass.").Text(); got != "Done. All pass." {
		t.Errorf("got %q", got)
	}
}
