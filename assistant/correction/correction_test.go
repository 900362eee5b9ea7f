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
		{"Clear the cash first.", "No, cache, not cash.", "Clear the cache first."},
		{"Clear the cash first.", "Not cash, cache.", "Clear the cache first."},
		{"Clear the cash first.", "That should be cache, not cash.", "Clear the cache first."},
		{"Clear the cash first.", "Sorry, I meant cache.", "Clear the cache first."},
		{"Clear the cash first.", "I didn't say cash, I said cache.", "Clear the cache first."},
		{"Clear the cash first.", "Yeah, change cash to cache, C-A-C-H-E.", "Clear the cache first."},
		{"Clear the cash first.", "Cache is spelled C A C H E.", "Clear the cache first."},
		{"Ask Shivon about it today.", "Spell that capital S I O B H A N.", "Ask Siobhan about it today."},
		{"You can delete it.", "Change can to can't.", "You can't delete it."},
		{"Use spaces here.", "I said tabs not spaces", "Use tabs here."},
		{"Use the mutex.", "Correction, mutex to channel.", "Use the channel."},
		{"Delete the tests.", "I said keep the tests, not delete.", "Keep the tests."},
		{"Delete the tests.", "I said delete the logs, not the tests.", "Delete the logs."},
		{"Fix the test in bucket_test.go.", "I said bug, not test.", "Fix the bug in bucket_test.go."},
		{"Open bucket_test.go.", "I said page, not bucket.", "Open page_test.go."},
		{"I'll see if it is ill.", "I said we'll, not I'll.", "We'll see if it is ill."},
		{"Use C++ here.", "I said Rust, not C++.", "Use Rust here."},
		{"Use the force flag.", "I said --force, not force.", "Use the --force flag."},
		{"If it fails, retry.", "Never mind, start over.", ""},
		{"Fix it. Test it.", "Get rid of the previous sentence.", "Fix it."},
		{"清理一下环村。", "是缓存，不是环村。", "清理一下缓存。"},
		{"清理一下环村。", "不对，我是说缓存。", "清理一下缓存。"},
		{"清理一下环村。", "那个，把那个环村改成缓存啊。", "清理一下缓存。"},
		{"用空格缩进。", "我说的是制表符不是空格", "用制表符缩进。"},
		{"修复测试。然后提交。", "最后一句不要了。", "修复测试。"},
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

func TestASentenceWithTheWordsOfACorrectionIsKept(t *testing.T) {
	for _, row := range [][2]string{
		{"Delete the tests.", "I said do not delete the tests."},
		{"Touch the database.", "I said you should not touch the database."},
		{"Then push to main.", "I said commit, but not push."},
		{"Then push to main.", "I said definitely not push."},
		{"The tests are failing.", "I said they're not failing."},
		{"Delete the logs and run the tests.", "I said delete the logs, not the tests."},
		{"Do it now.", "Not now, no."},
		{"Run the tests today.", "Correction: run the tests with the race detector."},
		{"Add the tests.", "Correction, add the tests to the parser."},
		{"Push to main.", "Correction, push to staging."},
		{"Use the mutex.", "Correction, the mutex should be released first."},
		{"It calls serialize.", "Change serialize to deserialize."},
		{"It sorts ascending.", "Change ascending to descending."},
		{"It uses npm.", "Replace npm with pnpm."},
		{"It uses MySQL.", "Replace MySQL with MSSQL."},
		{"Wait 1.5 seconds.", "I said 50, not 15."},
		{"Wait 1.5 seconds.", "I said 9, not 5."},
		{"Fix the label.", "Spell it US."},
		{"Push it? No, don't.", "Spell that A B C."},
		{"If the build fails.", "Start over."},
		{"Each record ends with.", "A new line."},
		{"这个函数是线程安全的。", "我说的是这个函数不是线程安全的。"},
		{"现在是同步调用。", "把同步调用改成异步调用。"},
		{"按钮写的是用户登录。", "把用户登录改成用户登出。"},
		{"如果失败了，", "重新开始。"},
	} {
		if edit := Read(row[1], row[0], polished); edit.Kind != None {
			t.Errorf("%q over %q gives %q", row[1], row[0], edit.Apply(row[0]))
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
	for _, turn := range []string{"Change cash to cash.", "I said cash not cash", "I said the cash, not the cash."} {
		edit := Read(turn, draft, polished)
		must.Equal(t, edit.Kind, Unclear)
		must.Equal(t, edit.Apply(draft), draft)
	}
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
