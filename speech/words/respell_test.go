package words

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"earshot/test/testkit/voice"
)

// projectOf indexes names as a scan does those that it finds declared.
func projectOf(names string) *Index {
	b := newBuilder()
	for name := range strings.FieldsSeq(names) {
		b.add(name, defined)
	}
	return b.index()
}

const sampleNames = `awaitPasted bucket_test.go AGENT_BUSY fileSize loadFreelist noCache readOnly NotFound muteUplink setUp
	onError parse.go parse.ts TODO __init__.py speech/words/index.go parseV2 errorHandling calculate_total ResponseNotRead base64Encode onlyOnce`

func TestRespellWritesNames(t *testing.T) {
	project := projectOf(sampleNames)
	for heard, want := range map[string]string{
		"Explain what await pasted does.":                     "Explain what awaitPasted does.",
		"Explain what a weight pasted does.":                  "Explain what awaitPasted does.",
		"Open bucket underscore test dot go.":                 "Open bucket_test.go.",
		"Open bucket test.go, please.":                        "Open bucket_test.go, please.",
		"It runs behind engine X.":                            "It runs behind nginx.",
		"Return AGENT BUSY instead of nil.":                   "Return AGENT_BUSY instead of nil.",
		"Rename file size to something else.":                 "Rename fileSize to something else.",
		"The file size field is wrong.":                       "The fileSize field is wrong.",
		"There is a bug in load free list.":                   "There is a bug in loadFreelist.",
		"Look at speech slash words slash index dot go.":      "Look at speech/words/index.go.",
		"Why do we get response not read here?":               "Why do we get ResponseNotRead here?",
		"Call base sixty four encode first.":                  "Call base64Encode first.",
		"Edit underscore underscore init dot pie.":            "Edit __init__.py.",
		"Create parser dot go.":                               "Create parser.go.",
		"Add calculate underscore total underscore tax here.": "Add calculate_total_tax here.",
		"Return agent busy, then edit the dot env file.":      "Return AGENT_BUSY, then edit the .env file.",
		"Does the web pack build work?":                       "Does the webpack build work?",
		"Upgrade, load free list, first.":                     "Upgrade, loadFreelist, first.",
		"Push with dash dash force.":                          "Push with --force.",
		"Run pie test in tee mux and print the Jason.":        "Run pytest in tmux and print the JSON.",
		"解释一下await pasted的作用，再跑 pie test。":                    "解释一下awaitPasted的作用，再跑 pytest。",
		"打开 bucket 下划线 test 点 go":                             "打开 bucket_test.go",
	} {
		if got, _ := Respell(heard, project); got != want {
			t.Errorf("Respell(%q) = %q, want %q", heard, got, want)
		}
	}
}

func TestRespellLeavesProse(t *testing.T) {
	for _, heard := range []string{
		"", "The file size is small.", "Is the agent busy?", "Add error handling to it.", "Please set up the tests.",
		"Use no cache for this.", "Make it read only.", "It was not found.", "Call it only once.", "Call unmute uplink first.",
		"Call parse V3 next.", "Make it return an error.", "Open parse.js now.", "There is a lot to do.", "Put an underscore before the name.", "Ask Jason about the sequel.", "Who ate my pie?",
		"Keep awaitPasted and __init__.py as they are.", "See https://example.com/await/pasted now.", "Stop and await. Pasted text is lost.",
		"Die Datei ist zu groß, bitte teile sie auf.", "这个文件很小。",
	} {
		if got, changes := Respell(heard, projectOf(sampleNames), nil); got != heard || changes != nil {
			t.Errorf("Respell(%q) = %q", heard, got)
		}
	}
}

func TestEarlierIndexesWinTies(t *testing.T) {
	camel, snake := projectOf("readFrame"), projectOf("read_frame")
	for want, indexes := range map[string][]*Index{"Call readFrame.": {camel, snake}, "Call read_frame.": {snake, camel}} {
		if got, _ := Respell("Call read frame.", indexes...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestVocabulary(t *testing.T) {
	vocabulary := FromTerms([]string{"AGENT_BUSY", " Zustand ", "", "fileSize", "飞书文档", "C++", "Zoë"})
	for heard, want := range map[string]string{
		"Return agent busy instead of nil when the mutex is held.": "Return AGENT_BUSY instead of nil when the mutex is held.",
		"The zustand store and the file size are small.":           "The Zustand store and the file size are small.",
		"Ask Zoe.":                "Ask Zoë.",
		"更新飞鼠文当。":                 "更新飞书文档。",
		"Write it in C, not C++.": "Write it in C, not C++.",
	} {
		if got, _ := Respell(heard, vocabulary); got != want {
			t.Errorf("Respell(%q) = %q, want %q", heard, got, want)
		}
	}
	if got := vocabulary.Top(2); !slices.Equal(got, []string{"AGENT_BUSY", "Zustand"}) {
		t.Errorf("Top(2) = %q", got)
	}
}

func TestNamesInRepliesAreKnown(t *testing.T) {
	replies := FromText("I added `retry-policy` and cache.evictOldest() in src/lru_cache.py. It is well-known.")
	got, _ := Respell("Test evict oldest in LRU cache dot pie, and rename retry policy. Rename well known too.", replies)
	if want := "Test evictOldest in lru_cache.py, and rename retry-policy. Rename well known too."; got != want {
		t.Errorf("got %q", got)
	}
}

func TestChangesUndoAndRestrictionsStay(t *testing.T) {
	project := projectOf(sampleNames)
	pieces := strings.Split("call|the|await pasted|no|not|only|don't|cache|found|once|read|file size|dot|go|underscore|dash|init|engine X|把|é|_", "|")
	limits := regexp.MustCompile(`(?i)not|no|only|don't`)
	rapid.Check(t, func(t *rapid.T) {
		var heard string
		for range rapid.IntRange(0, 14).Draw(t, "length") {
			heard += rapid.OneOf(rapid.SampledFrom(pieces), rapid.SampledFrom(pieces), rapid.StringN(0, 3, -1)).Draw(t, "piece")
			heard += rapid.SampledFrom([]string{" ", " ", " ", ", ", ".", "\n"}).Draw(t, "gap")
		}
		got, changes := Respell(heard, project)
		if len(limits.FindAllString(got, -1)) < len(limits.FindAllString(heard, -1)) {
			t.Fatalf("Respell(%q) = %q", heard, got)
		}
		for _, c := range slices.Backward(changes) {
			got = got[:c.Start] + c.Said + got[c.End:]
		}
		if got != heard {
			t.Fatalf("undoing the changes to %q gave %q", heard, got)
		}
	})
}

func TestSoundsLike(t *testing.T) {
	for want, pairs := range map[bool]string{
		true:  "cash/cache, a weight/await, right/write, engine X/nginx, Jason/JSON, sink/sync, cue/queue, four/4, pull/pool, bite/byte, get/git, 函数/寒暑, 登录/登陆",
		false: "the mutex/a channel, red/blue, five/twenty, client/server, tabs/spaces, get/post, foo/bar, true/false, /, cash/, 红色/蓝色, 缓存/cache, да/нет",
	} {
		for pair := range strings.SplitSeq(pairs, ", ") {
			a, b, _ := strings.Cut(pair, "/")
			if SoundsLike(a, b) != want || SoundsLike(b, a) != want {
				t.Errorf("SoundsLike(%q, %q) is not %v", a, b, want)
			}
		}
	}
}

func TestNearFindsEverySkeletonWithinItsErrors(t *testing.T) {
	sounds := rapid.StringMatching(`([ptks]a){1,6}`)
	rapid.Check(t, func(t *rapid.T) {
		x, wanted, errors := new(Index), sounds.Draw(t, "wanted"), rapid.IntRange(0, 2).Draw(t, "errors")
		for _, sound := range rapid.SliceOfN(sounds, 1, 60).Draw(t, "sounds") {
			x.terms = append(x.terms, term{name: sound, sound: sound})
		}
		x.arrange()
		found := map[string]bool{}
		key, _ := skeletonOf(wanted)
		x.near(key, errors, func(t *term) { found[t.name] = true })
		consonants := strings.NewReplacer("a", " ")
		for _, term := range x.terms {
			if within := voice.WordErrors(consonants.Replace(wanted), consonants.Replace(term.name)) <= errors; found[term.name] != within {
				t.Fatalf("%q found: %v", term.name, !within)
			}
		}
	})
}
