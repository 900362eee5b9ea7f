package speakable

import (
	"strings"
	"testing"
	"unicode/utf8"

	"earshot/test/testkit/must"
)

func TestMarkdownIsSaidAsAPersonWouldReadIt(t *testing.T) {
	for _, c := range [][2]string{
		{"", ""},
		{"---\n\n🎉", ""},
		{"## Summary\n\nAll **12** tests _pass_ ✅", "Summary.\nAll 12 tests pass."},
		{"Run this:\n```go\nif err != nil { return error }\n```\nThen retry.", "Run this:\nA code block.\nThen retry."},
		{"Output:\n```\n--- FAIL: TestLogin", "Output:\nA code block that shows a failure."},
		{"| Name | Errors |\n|---|---|\n| a | 0 |", "A table."},
		{"| Name | Result |\n|---|---|\n| a | ❌ |", "A table that shows a failure."},
		{"I changed `internal/auth/token_store.go:42` and ~/.config/app.", "I changed token store dot go, line 42 and app."},
		{`See C:\Users\me\src\main.rs.`, "See main dot rs."},
		{"It is read/write, e.g. on 12/30/2026 at 12:30, in v1.2.3.", "It is read write, e.g. on 12/30/2026 at 12:30, in v1.2.3."},
		{"`parseHTTPResponse()` calls `os.ReadFile` with MAX_SIZE and --dry-run.", "parse HTTP Response calls os dot Read File with MAX SIZE and dry-run."},
		{"See https://user:secret@www.github.com/a/b?c=d. Or [the docs](https://example.com/x).", "See a link to github dot com.\nOr the docs."},
		{"Committed as 984fe4d1, which is defaced.", "Committed as 9 8 4 F, which is defaced."},
		{"It returns Vec<String> in <5 ms &amp; a != b.", "It returns Vec String in less than 5 ms & a is not b."},
		{"Which?\n\n1. Keep it\n2. Drop it\n   - [x] at once", "Which?\n1: Keep it.\n2: Drop it.\nat once."},
		{"One line\nwrapped. \x1b[31mRed\x1b[0m [[rate 900]]", "One line wrapped.\nRed rate 900."},
		{"已修改 `src/user/login_form.ts:7`。测试通过！\n```\nok\n```", "已修改 login form 点 ts, 第 7 行。\n测试通过！\n一段代码。"},
		{"详情见https://example.com/a。要继续吗?好的", "详情见example 点 com 的链接。\n要继续吗?\n好的。"},
	} {
		if got := Markdown(c[0]).Words; got != c[1] {
			t.Errorf("%q\n got %q\nwant %q", c[0], got, c[1])
		}
	}
}

func TestPlainTextHasNoMarkup(t *testing.T) {
	must.Equal(t, Plain("Fix it\n    then run all_tests"), Text{"en", "Fix it.\nthen run all tests."})
}

func TestLanguageIsGuessedFromTheProse(t *testing.T) {
	for text, language := range map[string]string{
		"Done.": "en", "42": "en", "The label now reads 发送 in the menu of the settings page.": "en",
		"已修复 parseRequest 的问题。\n```go\nfunc parseRequest(request string) (Request, error) { return parse(request) }\n```": "zh",
		"設定画面を修正しました。": "ja", "테스트가 통과했습니다.": "ko", "Тесты прошли.": "ru",
		"Ich habe die Tests repariert.": "de", "Les tests sont corrigés.": "fr", "He corregido los errores del módulo.": "es",
		"Let the process die.": "en",
	} {
		if got := Markdown(text).Language; got != language {
			t.Errorf("%q is %s, not %s", text, language, got)
		}
	}
}

var (
	middle        = strings.Repeat("I also moved a helper into its own file and gave it a clearer name. ", 12)
	chineseMiddle = strings.Repeat("我还把一个辅助函数移到了单独的文件里，并改了名字。", 12)
)

func TestAShortReplyIsSaidWhole(t *testing.T) {
	const reply = "I fixed the login. It was a typo. All tests pass. Nothing else changed."
	must.Equal(t, Summary(reply), Markdown(reply))
}

func TestALongReplyGivesItsOpeningAndItsEnding(t *testing.T) {
	said := Summary("I fixed the login. " + middle + "It is ready to merge.").Words
	lines := strings.Split(said, "\n")
	must.Equal(t, []string{lines[0], lines[len(lines)-1]}, []string{"I fixed the login.", "It is ready to merge."})
	must.Equal(t, strings.Count(said, english.skipped), 1)
	must.Equal(t, strings.Count(said, "helper"), 3)
}

func TestASummaryKeepsEveryFailure(t *testing.T) {
	for _, failure := range []string{
		"Two tests still fail.", "I couldn’t run the migration.", "The build is broken on Windows.", "The linter doesn't pass.",
		"Deploy ❌", "I was unable to reach the database.", "```\npanic: nil map\n```", "```\n3 passed, 1 failed\n```",
		"| a | b |\n|---|---|\n| lint | failed |",
	} {
		must.Contain(t, Summary(middle+"\n\n"+failure+"\n\n"+middle).Words, Markdown(failure).Words)
	}
	for _, failure := range []string{"有两个测试没有通过。", "迁移脚本报错了。", "我无法连接数据库。"} {
		must.Contain(t, Summary(chineseMiddle+failure+chineseMiddle).Words, failure)
	}
	must.Equal(t, strings.Count(Summary(strings.Repeat("One test fails. "+middle, 20)).Words, "fails"), 20)
}

func TestASummaryKeepsAClosingQuestionWithItsOptions(t *testing.T) {
	options := strings.Repeat("- Move it to the new service, which takes a week and needs a review\n", 8)
	said := Summary(middle + "**Which way should I go?**\n\n" + options + "\nTell me, and I will start.").Words
	must.Contain(t, said, "Which way should I go?")
	must.Equal(t, strings.Count(said, "new service"), 8)
	must.Contain(t, Summary(chineseMiddle+"要我继续吗？"+strings.Repeat("之后我会更新文档和示例。", 6)).Words, "要我继续吗？")
}

func TestAStreamSaysWhatTheWholeWould(t *testing.T) {
	const message = "It costs 3.5 ms. See `a/b.go`.\n\n```go\nx := 1. \ny := 2\n```\n\n- One\n- **Two.** Shall I go on?"
	for _, size := range []int{1, 3, 7, len(message)} {
		var stream Stream
		var said []string
		for rest := message; rest != ""; rest = rest[min(size, len(rest)):] {
			if words := stream.Add(rest[:min(size, len(rest))]).Words; words != "" {
				said = append(said, words)
			}
		}
		must.Equal(t, stream.End().Words, "Shall I go on?")
		must.Equal(t, strings.Join(said, "\n")+"\nShall I go on?", Markdown(message).Words)
	}
}

func TestTheFirstPieceIsShort(t *testing.T) {
	must.Equal(t, Pieces("I looked at 1,000 files, and found the cause in the parser. It was short, and so is the fix for it."),
		[]string{"I looked at 1,000 files,", "and found the cause in the parser.", "It was short, and so is the fix for it."})
	must.Equal(t, len(Pieces("Claude needs your approval in the terminal.")), 1)
}

func FuzzAnyMessageGivesBoundedPlainPieces(f *testing.F) {
	for _, seed := range []string{"a/b.go:1", "/", "\\a", "1. [a](b)\n|a|\n|-|\n", strings.Repeat("x", 900), chineseMiddle, "\xff. \xc3", "a.b#L1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, message string) {
		for _, text := range []Text{Markdown(message), Summary(message), Plain(message)} {
			for _, piece := range Pieces(text.Words) {
				if !utf8.ValidString(piece) || spokenLength(piece) > longestPiece+1 || strings.ContainsAny(piece, "[]<>`\x01") {
					t.Fatalf("%q gives %q", message, piece)
				}
			}
		}
	})
}
