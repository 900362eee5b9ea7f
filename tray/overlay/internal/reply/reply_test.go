package reply

import (
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

func textOf(blocks []Block) (text string) {
	for _, b := range blocks {
		text += b.Marker + b.Text + "\n"
	}
	return text
}

func TestParseDropsOnlyMarkup(t *testing.T) {
	must.Equal(t, Parse("## What **changed**\n\n- `**/*.go` and **`a`**\n2. [docs](https://x.test/a) 2 ** 3 ** 4\n```go\n\t# x\n```\n| a | b |\n```one line``` end"), []Block{
		{Kind: Heading, Text: "What changed"},
		{Text: "**/*.go and a", Marker: "•", Apart: true},
		{Text: "docs (https://x.test/a) 2 ** 3 ** 4", Marker: "2."},
		{Kind: Code, Text: "\t# x", Apart: true},
		{Kind: Code, Text: "| a | b |", Apart: true},
		{Text: "``one line`` end"},
	})
}

var filler = strings.Repeat("I then read the next file and tidied its names. ", 20)

func TestAShortReplyIsWhole(t *testing.T) {
	blocks := Parse("Done. Two things changed:\n- the client\n- its test")
	must.Equal(t, Summarise(blocks, false), Summary{Blocks: blocks})
}

func TestASummaryKeepsTheOpeningTheEndingAndFailures(t *testing.T) {
	for _, failure := range []string{
		"Two tests still fail.", "I could not run the linter.", "还有两个测试没有通过。", "\n```\n--- FAIL: TestUpload\n```\n", "\n| upload | ❌ |\n",
		strings.Repeat("and then more ", 40) + "the build broke " + strings.Repeat("and then more ", 40) + ".",
	} {
		summary := Summarise(Parse("I added retries. "+filler+failure+" "+filler+"Nothing is committed."), false)
		shown := textOf(summary.Blocks)
		if strings.Contains(failure, "broke") {
			failure = "broke"
		}
		for _, wanted := range []string{"I added retries.", strings.Trim(failure, "`\n"), "Nothing is committed."} {
			must.Contain(t, shown, wanted)
		}
		must.Equal(t, [...]bool{summary.Shortened, summary.Troubles == 0, len(shown) < 600}, [...]bool{true, true, true})
	}
}

func TestFailuresThatDoNotFitAreCountedAndOutrightOnesComeFirst(t *testing.T) {
	summary := Summarise(Parse(filler+"Two tests still fail. "+strings.Repeat("I added a timeout. ", 9)+filler), false)
	must.Contain(t, textOf(summary.Blocks), "Two tests still fail.")
	must.Equal(t, summary.Troubles, 5)
}

func TestTheClosingQuestionStandsOutEvenBeforeAList(t *testing.T) {
	var asked []string
	for _, b := range Summarise(Parse(filler+"Is it slow? No. Which one do you want?\n"+strings.Repeat("- a choice\n", 8)), true).Blocks {
		if b.Kind == Question {
			asked = append(asked, b.Text)
		}
	}
	must.Equal(t, asked, []string{"Which one do you want?"})
}

func FuzzASummaryEndsAsItsReplyDoes(f *testing.F) {
	f.Add(filler+"# a\n```\nb\n```\n- **c**? "+strings.Repeat("字", 200), true)
	f.Fuzz(func(t *testing.T, markdown string, asks bool) {
		blocks := Parse(markdown + "\n.")
		summary := Summarise(blocks, asks).Blocks
		must.Equal(t, summary[len(summary)-1].Text, ".")
	})
}
