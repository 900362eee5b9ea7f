package notices

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the table in docs/errors.md")

func TestEveryCodeIsDocumented(t *testing.T) {
	const page, heading = "../../docs/errors.md", "| Code | Meaning and next step |\n|---|---|\n"
	var table strings.Builder
	for _, code := range Codes() {
		fmt.Fprintf(&table, "| `%s` | %s |\n", code, strings.ReplaceAll(code.Sentence(), "|", `\|`))
	}
	text, err := os.ReadFile(page)
	introduction, documented, _ := strings.Cut(string(text), heading)
	if err == nil && *update {
		err = os.WriteFile(page, []byte(introduction+heading+table.String()), 0o644)
	} else if err == nil && documented != table.String() {
		err = errors.New("it is out of date; run: go test ./internal/notices -update")
	}
	if err != nil {
		t.Errorf("%s: %v", page, err)
	}
}

func TestOnlyTheFirstCauseIsReportedAndNeverShown(t *testing.T) {
	first := LiveAuthRequired.Wrap(errors.New("the provider's words"))
	err := LiveNetwork.Wrap(fmt.Errorf("later: %w", first))
	if CodeOf(err) != LiveAuthRequired || strings.Contains(err.Error(), "words") {
		t.Errorf("got %v", err)
	}
}
