package tidy

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestTextTidies(t *testing.T) {
	for said, want := range map[string]string{
		"Um, fix the, uh, login test.":                         "Fix the login test.",
		"Fix it, um. Then run it.":                             "Fix it. Then run it.",
		"If it fails, uh, try again.":                          "If it fails, try again.",
		"It is, you know, slow.":                               "It is slow.",
		"Um.":                                                  "",
		"Can you, can you fix the the test?":                   "Can you fix the test?",
		"Please re- refactor it.":                              "Please refactor it.",
		"Set the timeout to five, no wait, twenty.":            "Set the timeout to 20.",
		"Set the timeout to five no wait twenty seconds.":      "Set the timeout to 20 seconds.",
		"Set it to 5. No, wait, 20.":                           "Set it to 20.",
		"Wait five seconds, no wait, I mean two minutes.":      "Wait two minutes.",
		"Wait five seconds, sorry, six.":                       "Wait six seconds.",
		"Use three, no wait, four, no wait, five workers.":     "Use five workers.",
		"Put it in the client, no wait, in the server.":        "Put it in the server.",
		"Open the old file, I mean the new file, and read it.": "Open the new file, and read it.",
		"Rename it to foo, no wait, bar.":                      "Rename it to bar.",
		"Make it five, actually make it six.":                  "Make it six.",
		"Use Redis, no wait, Postgres.":                        "Use Postgres.",
		"Don't ship on Monday, sorry, Tuesday.":                "Don't ship on Tuesday.",
		"Make it two hundred and fifty-six bytes.":             "Make it 256 bytes.",
		"Use port eighty eighty and version one point two.":    "Use port 8080 and version 1.2.",
		"Look at line seven.":                                  "Look at line 7.",
		"Try three thousand five hundred.":                     "Try 3500.",
		"嗯，帮我，帮我修复呃登录测试。":                                      "帮我修复登录测试。",
		"超时改成五秒，不对，二十秒。":                                       "超时改成20秒。",
		"重试三次，不对，五。":                                           "重试五次。",
		"把按钮改成红色，不对，改成蓝色。":                                     "把按钮改成蓝色。",
		"删掉第一百零五行。":                                            "删掉第105行。",
	} {
		if got := Text(said); got != want {
			t.Errorf("Text(%q) = %q, want %q", said, got, want)
		}
	}
}

func TestTextKeepsWhatMayBeMeant(t *testing.T) {
	for _, said := range []string{
		"", " \n", "Uh uh, leave it.", "Uh-huh.", "Remove the word um from the list.", "Take it to the ER.", "The gap is 5 um wide.",
		"Delete the file, no wait, the tests need it.", "Delete the old file, no wait, the build broke.", "Delete it, no wait, stop.",
		"Run the tests, no wait, run the linter first.", "Change only the client, no wait, only the server.", "Retry with no wait, five times.",
		"Fix the test, I mean the test is broken.", "There are five, sorry, two of them are broken.", "Push it, no wait, don't.",
		"If it fails, it fails quietly.", "I know that that is very very slow.", "Add it to to do.", "Do not, do not push.", "Do you know, or not?",
		"Meet at twelve thirty on the twenty first.", "Pick one of the two.", "It has ten million rows.", "Check each line one by one.",
		"Try between one hundred and two hundred.", "Keep\ttabs  and\nlines in um_file.go.",
		"Er kommt um acht, um die Tests zu starten.", "Cria um teste para o parser.", "Añade un test, no, dos.", "えーと、十五個のテスト。",
		"嗯。", "三个不对，五个对。", "Rename it to foo, no wait, stop.", "告诉我我的错误。", "这个结果不对，重新算。", "删掉文件，不对，不要删。", "千万不要改，十分重要。", "大概三五十个，或者几十个。", "只改前端，不对，只改后端。",
	} {
		if got := Text(said); got != said {
			t.Errorf("Text(%q) = %q", said, got)
		}
	}
}

func TestJoin(t *testing.T) {
	for _, c := range [][3]string{
		{"Can I have a drip coffee?", "with a little bit of milk.", "Can I have a drip coffee with a little bit of milk."},
		{"Can I have a drip coffee?", "With a little bit of milk.", "Can I have a drip coffee with a little bit of milk."},
		{"Move the logic into", "The client package.", "Move the logic into the client package."},
		{"Move the logic into.", "The client package.", "Move the logic into the client package."},
		{"Send it to the...", "API server.", "Send it to the API server."},
		{"Fix it and.", "I will check.", "Fix it and I will check."},
		{"If it fails,", "Try again.", "If it fails, try again."},
		{"Fix the test.", "The build is red.", "Fix the test. The build is red."},
		{"Fix the test.", "tmux is broken.", "Fix the test. tmux is broken."},
		{"Fix the test.", "With a clean tree, push it.", "Fix the test. With a clean tree, push it."},
		{"I don't want to.", "Fix the test.", "I don't want to. Fix the test."},
		{"List the files it reads from.", "Don't change them.", "List the files it reads from. Don't change them."},
		{"Find the branch it was merged into.", "Never push.", "Find the branch it was merged into. Never push."},
		{"Don't touch it.", "With a lock it is safe.", "Don't touch it. With a lock it is safe."},
		{"Use option a.", "The other one is slow.", "Use option a. The other one is slow."},
		{"Fix it because.", "The build is red.", "Fix it because the build is red."},
		{"Use plan A.", "The other is slow.", "Use plan A. The other is slow."},
		{"Move it into\n", "The client.", "Move it into\nThe client."},
		{"Ruf mich an.", "Die Tests laufen.", "Ruf mich an. Die Tests laufen."},
		{"把它改成。", "蓝色。", "把它改成蓝色。"},
		{"修复。", "README", "修复。README"},
		{"更新", "README", "更新 README"},
		{"", "Hello.", "Hello."},
	} {
		if got := Join(c[0], c[1]); got != c[2] {
			t.Errorf("Join(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

// speech draws text that is dense in everything that the rules react to.
func speech(pieces string, separators ...string) *rapid.Generator[string] {
	piece := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom(strings.Split(pieces, "|")).Draw(t, "piece") + rapid.SampledFrom(separators).Draw(t, "separator")
	})
	return rapid.Map(rapid.SliceOfN(piece, 0, 14), func(all []string) string { return strings.Join(all, "") })
}

var (
	englishSpeech = speech("not|don't|never|only|without|except|no tests|the|the file|in|five|twenty|seconds|um|uh|you know|no wait|I mean|sorry|Redis|into|With a|é", " ", " ", ", ", ". ", "- ")
	chineseSpeech = speech("不要|别|只|没有|除了|改成|红色|五|二十|秒|嗯|呃|不对|我是说|那个|我", "", "", "，", "。")
)

func TestNoNegationOrRestrictionIsEverRemoved(t *testing.T) {
	// The "no" of "no wait" and the 不 of 不对 negate nothing, so they are not counted.
	limits := regexp.MustCompile(`not|don't|never|only|without|except|no tests|不要|别|只|没有|除了`)
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			said := rapid.OneOf(englishSpeech, chineseSpeech).Draw(t, "said")
			got := Text(said)
			if !slices.Equal(limits.FindAllString(strings.ToLower(said), -1), limits.FindAllString(strings.ToLower(got), -1)) {
				t.Fatalf("Text(%q) = %q", said, got)
			}
		}
	})
}

func TestJoinChangesOnlyTheSeam(t *testing.T) {
	texts := rapid.OneOf(englishSpeech, chineseSpeech, rapid.String())
	rapid.Check(t, func(t *rapid.T) {
		before, next := texts.Draw(t, "before"), texts.Draw(t, "next")
		got := Join(before, next)
		_, first := utf8.DecodeRuneInString(next)
		if !strings.HasPrefix(got, strings.TrimRight(before, ".?…。 ")) || !strings.HasSuffix(got, next[first:]) || len(got) > len(before+next)+1 {
			t.Fatalf("Join(%q, %q) = %q", before, next, got)
		}
	})
}
