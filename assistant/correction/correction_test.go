package correction

import (
	"strings"
	"testing"
	"unicode/utf8"

	"earshot/speech/polish"
	"earshot/speech/words"
	"earshot/test/testkit/must"
)

func polished(text string) string {
	names := words.FromTerms([]string{"awaitPasted", "bucket_test.go"})
	text, _ = polish.Rules{Tidy: true, Respell: true, Names: []*words.Index{names}}.Apply(text)
	return text
}

func TestCorrectionsEditTheDraft(t *testing.T) {
	for _, row := range [][3]string{
		{"Clear the cash first.", "Change cash to cache.", "Clear the cache first."},
		{"Clear the cash first.", "No, um, replace \"cash\" with \"cache\", please.", "Clear the cache first."},
		{"Clear the cash first.", "Change the word cash two cache", "Clear the cache first."},
		{"Clear the cash first.", "Change cache to cache.", "Clear the cache first."},
		{"Cash it. Then log the cash.", "Change cash to cache.", "Cash it. Then log the cache."},
		{"Cash it. Then log it.", "Change cash to cache.", "Cache it. Then log it."},
		{"Retry two often.", "Change two to too.", "Retry too often."},
		{"Explain a weight pasted to me.", "Change a weight pasted to await pasted.", "Explain awaitPasted to me."},
		{"Use spaces here.", "I said tabs, not spaces.", "Use tabs here."},
		{"Use spaces here.", "Sorry, I meant tabs and not spaces.", "Use tabs here."},
		{"Wait 15 seconds.", "Correction: 15 to 50.", "Wait 50 seconds."},
		{"Wait 15 seconds.", "Change 15 to 50", "Wait 50 seconds."},
		{"Wait 15 seconds.", "Change 15 seconds to 50 seconds", "Wait 50 seconds."},
		{"Wait 15 seconds.", "I said fifty, not fifteen.", "Wait 50 seconds."},
		{"Try five times.", "I said 9, not 5.", "Try 9 times."},
		{"Use HTTP.", "I said HTTPS, not HTTP.", "Use HTTPS."},
		{"Open bucket_test.go now.", "I said the README, not bucket underscore test dot go.", "Open the README now."},
		{"Clear the cash first.", "Spell that C A C H E.", "Clear the cache first."},
		{"Clear the cash first.", "Spell that: C-A-C-H-E", "Clear the cache first."},
		{"Clear the cash first.", "Spell that CACHE.", "Clear the cache first."},
		{"Ask the owner.", "Spell that capital Zulu, echo, double D, underscore, 2.", "Ask the Zedd_2."},
		{"Fix the test now.", "Delete the last word.", "Fix the test"},
		{"Fix the test now.", "Remove the last two words.", "Fix the"},
		{"Run it with --dry-run.", "Delete last word", "Run it with"},
		{"Open bucket_test.go.", "Delete the last word.", "Open"},
		{"Word", "Delete the last word.", ""},
		{"Fix it. Then call os.Open, e.g. in main.go.", "Delete the last sentence.", "Fix it."},
		{"Fix it! awaitPasted is slow", "Scratch the last sentence.", "Fix it!"},
		{"One.\nTwo\nThree.\n", "Delete the last sentence.", "One.\nTwo\n"},
		{"Fix it.", "New line.", "Fix it.\n"},
		{"Fix it.\n", "New paragraph.", "Fix it.\n\n"},
		{"Fix it.", "Let me start over.", ""},
		{"清理一下环村。", "把环村改成缓存。", "清理一下缓存。"},
		{"修改这个寒暑。", "把寒暑改成函数。", "修改这个函数。"},
		{"修改这个寒暑。", "把函数改成函数", "修改这个函数。"},
		{"修改这个寒暑。", "不是寒暑，是函数。", "修改这个函数。"},
		{"用空格缩进。", "我说的是制表符，不是空格。", "用制表符缩进。"},
		{"等十五秒。", "更正：十五改成五十", "等五十秒。"},
		{"清理cash目录。", "拼写 C A C H E", "清理cache目录。"},
		{"修复测试。然后提交。", "删除最后一句。", "修复测试。"},
		{"修复测试.然后提交.", "把最后一句话删掉", "修复测试."},
		{"修复测试。", "删掉最后两个字", "修复"},
		{"修复测试。", "换行。", "修复测试。\n"},
		{"修复测试。", "重新开始吧", ""},
	} {
		edit := Read(row[1], row[0], polished)
		if got := edit.Apply(row[0]); edit.Kind == None || got != row[2] {
			t.Errorf("%q over %q: kind %d, %q, want %q", row[1], row[0], edit.Kind, got, row[2])
		}
	}
}

func TestTaskTextIsNoCorrection(t *testing.T) {
	const draft = "The worker holds the mutex while it uses the cash. It can't wait 15 or 10 seconds. " +
		"In version 2 and version two getUser is sync over http. 这个函数用了互斥锁。"
	for _, turn := range []string{
		"Replace the mutex with a channel.", "Change the worker to a pool.", "Change user to users.",
		"Change 15 to 20.", "Change 15 to 16.", "Change 10 seconds to 20 seconds.", "Change version 2 to version 3.", "Change version two to version three.",
		"Change http to https.", "Replace sync with async.", "Change getUser to setUser.", "Change getUser to getUser2.", "Change can to cam.",
		"Change cash to cache in every file.", "Change cash to cache. Don't touch the tests.", "Don't change cash to cache.",
		"I said tabs, not spaces.", "I said a channel, not the mutex. Keep the tests.", "Correction: the tests are fine.",
		"Spell that out in the docs.", "Spell it correctly.", "Delete the last word of each line.", "Delete the last line.",
		"Add a new line.", "New line handling is broken.", "Start over with a clean branch.", "Don't start over.",
		"把互斥锁改成通道。", "不是互斥锁，是通道。", "删除最后一个文件。", "换行符要保留。", "不要重新开始。",
	} {
		if edit := Read(turn, draft, polished); edit.Kind != None {
			t.Errorf("%q gives %q", turn, edit.Apply(draft))
		}
	}
}

func TestAnEmptyDraftTakesNoCorrection(t *testing.T) {
	for _, turn := range []string{"Start over.", "New line.", "Delete the last word.", "Spell that C A T."} {
		must.Equal(t, Read(turn, " \n", polished).Kind, None)
	}
}

func TestTwoHalvesHeardAlikeChangeNothing(t *testing.T) {
	const draft = "Clear the cash in the catch block."
	edit := Read("Change cash to cash.", draft, polished)
	must.Equal(t, edit.Kind, Unclear)
	must.Equal(t, edit.Apply(draft), draft)
}

func TestOnlyAMishearingIsWorthRemembering(t *testing.T) {
	must.Equal(t, Read("I said cache, not cash.", "Cash it.", polished).Misheard, "cache")
	must.Equal(t, Read("Change 15 to 50.", "Wait 15 seconds.", polished).Misheard, "")
	must.Equal(t, Read("I said tabs, not spaces.", "Use spaces.", polished).Misheard, "")
}

func FuzzAnEditKeepsTheDraftValid(f *testing.F) {
	f.Add("Change cash to cache.", "The İcash é. 寒暑")
	f.Add("Spell that capital É double Ü", "a")
	f.Add("删除最后五句", "。.。 \n")
	f.Fuzz(func(t *testing.T, turn, draft string) {
		turn, draft = strings.ToValidUTF8(turn, ""), strings.ToValidUTF8(draft, "")
		if got := Read(turn, draft, polished).Apply(draft); !utf8.ValidString(got) {
			t.Errorf("%q over %q gives %q", turn, draft, got)
		}
	})
}
