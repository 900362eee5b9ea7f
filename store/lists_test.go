package store

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"earshot/internal/notices"
)

// typedLists holds, for some entries, the ways to type them.
var typedLists = []struct {
	key            string
	entries, typed []string
}{
	{"vocabulary", []string{"kubectl", "Big Query", "数据库"}, []string{
		"kubectl; Big Query；数据库;", "kubectl\tBig\u00a0Query\t数据库", "kubectl\r\nBig Query\r\n\r\n数据库。", "kubectl | Big Query | 数据库",
		"1. kubectl\n2. Big Query\n3. 数据库\n4.", "1. kubectl 2. Big Query 3. 数据库", "1.kubectl 2.Big Query 3.数据库", "1.\tkubectl\n1.\tBig Query\n1.\t数据库",
		"1) kubectl, 2) Big Query, 3) 数据库", "(1) kubectl (2) Big Query (3) 数据库", "（1）kubectl；（2）Big Query；（3）数据库", "9. kubectl 10. Big Query 11. 数据库",
		"1、kubectl 2、Big Query 3、数据库", "4、kubectl\n5、Big Query\n6、数据库", "一、kubectl 二、Big Query 三、数据库", "①kubectl ②Big Query ③数据库",
		"1\tkubectl\n2\tBig Query\n3\t数据库", "a) kubectl\nb) Big Query\nc) 数据库",
		"- kubectl\n  * Big Query\n•数据库\n-", "- kubectl - Big Query - 数据库", "• kubectl • Big Query • 数据库", "- [ ] kubectl\n- [x] Big Query\n·\t数据库",
		`"kubectl", 'Big Query', “数据库”`, `"kubectl" "Big Query" "数据库"`, "- `kubectl`\n- ‘Big Query’\n- 「数据库」", `1. "kubectl" 2. "Big Query" 3. "数据库"`,
		`["kubectl","Big Query","\u6570\u636e\u5e93"]`, "[\n  'kubectl',\n  'Big Query',\n  '数据库',\n];", "[kubectl, Big Query, 数据库]",
		"```text\nkubectl\nBig Query\n数据库\n```",
	}},
	{"vocabulary", []string{"数据库", "接口"}, []string{"1、数据库2、接口", "1.数据库。2.接口。"}},
	{"vocabulary", []string{"360", "QQ", "1", "2", "3"}, []string{"360、QQ、1、2、3"}},
	{"vocabulary", []string{"Python 2.7", "3D", ".NET"}, []string{"1. Python 2.7 2. 3D 3. .NET"}},
	{"vocabulary", []string{"a; b", `say "hi"`, `C:\temp`, "1. FC Köln"}, []string{`"a; b", "say \"hi\"", "C:\temp", '1. FC Köln'`}},
	{"vocabulary", nil, []string{"[]", " ;\n- \n", `""`}},
	{"send_phrases", []string{"ship it, robot", "that's a wrap"}, []string{`"ship it, robot"; that's a wrap`, `['ship it, robot', 'that's a wrap']`}},
	{"replacements", []string{"cube control → kubectl", "get hub → GitHub"}, []string{
		"cube control => kubectl; get hub->GitHub", "cube control → kubectl；get hub ⇒ GitHub；", "cube control ==> kubectl\nget hub --> GitHub",
		"cube control＝＞kubectl，get hub-》GitHub", "cube control: kubectl\nget hub：GitHub", "cube control == kubectl, get hub := GitHub",
		"cube control\tkubectl\r\nget hub\tGitHub\r\n", "cube control\t=\tkubectl\nget hub \t GitHub", "cube control=kubectl\tget hub=GitHub",
		"1. cube control = kubectl 2. get hub = GitHub", "- \"cube control\" -> \"kubectl\"\n- get hub -> `GitHub`",
		`{"cube control":"kubectl", "get hub": "GitHub"}`, `["cube control=kubectl", "get hub => GitHub"]`,
	}},
	{"replacements", []string{"arrow → ->", "fat arrow → =>", "pointer → a->b", "semicolon → ;", "set x → x=1"}, []string{
		`arrow=->, fat arrow = =>, pointer = a->b, semicolon = ";", set x => x=1`,
		`semicolon=;, arrow => ->; fat arrow -> =>; pointer=a->b; set x=x=1。`,
	}},
	{"replacements", []string{"er → (removed)", "um → (removed)"}, []string{"er=; um =>", "1. er = 2. um =", `er="", um=,`}},
}

func TestListsAsPeopleTypeThem(t *testing.T) {
	for _, c := range typedLists {
		for _, typed := range c.typed {
			_, err := Defaults().With(c.key, typed)
			if got := Entries(c.key, typed); err != nil || !slices.Equal(got, c.entries) {
				t.Errorf("%q: got %q, %v", typed, got, err)
			}
		}
	}
}

func TestRealEntriesNeedNoQuotes(t *testing.T) {
	entries := []string{
		"[WIP]", "C++", "C#", ".NET", "--force", "-v", "*.go", "1.2.3", "2.x", "3.x", "3D", "1.txt", "802.11", "a->b", "=>", "x=1", "std::", "TODO:",
		"'tis", "O'Reilly", `5" disk`, "E. coli", "Python 3", "f(x + 1) form", "Rolls - Royce", "马克·吐温", "a|b", "[skip ci]",
	}
	for _, list := range append(slices.Collect(slices.Chunk(entries, 1)), entries) {
		typed := strings.Join(list, ", ")
		settings, err := Defaults().With("vocabulary", typed)
		if printed, _ := settings.Get("vocabulary"); err != nil || !slices.Equal(settings.Vocabulary, list) || printed != typed {
			t.Errorf("%q: got %q, printed as %q, %v", typed, settings.Vocabulary, printed, err)
		}
	}
}

func TestAListWithTwoReadingsIsRefused(t *testing.T) {
	for _, c := range []struct{ key, typed, cause string }{
		{"vocabulary", "1. kubectl 3. gRPC", "several entries"},
		{"vocabulary", "Terms: 1. kubectl 2. gRPC", "several entries"},
		{"vocabulary", "Terms:\n- kubectl", "heading"},
		{"vocabulary", `"kubectl, gRPC`, "quotes"},
		{"vocabulary", `"Big" Query`, "quotes"},
		{"vocabulary", `["kubectl", "gRPC"`, "bracket"},
		{"replacements", `[{"heard": "a", "meant": "b"}]`, "bracket"},
		{"replacements", "get hub=GitHub cube control=kubectl", "several corrections"},
		{"replacements", "a -> b -> c", "several corrections"},
		{"replacements", "Fixes: hub=GitHub", "several corrections"},
		{"replacements", "semicolon=;", "in quotes"},
		{"replacements", "comma = ,\na=b", "in quotes"},
		{"replacements", "greater than=>", "in quotes"},
		{"replacements", "GitHub <= get hub", "heard=meant"},
		{"replacements", "a=b; c", "heard=meant"},
		{"replacements", "Fixes: \na=b", "heard=meant"},
		{"replacements", `"a=b"=c`, "heard=meant"},
	} {
		_, err := Defaults().With(c.key, c.typed)
		wantCode(t, err, notices.SettingInvalid, c.cause)
	}
}

func TestStoredEntriesAreNotReadAsTypedOnes(t *testing.T) {
	terms := []string{"[a", "a; b", "1. FC Köln", "- dash", `"quoted"`, "x => y", "1.txt", "2.txt", `back\slash;`, "b]"}
	pairs := map[string]string{"1. a": "b; c=d", "fat arrow": "=>", "get hub": "> GitHub", "p->q": "r", "semicolon": ";", "um": ""}
	s := openNew(t)
	putRaw(t, s, settingsBucket, "vocabulary", strings.Join(terms, ", "))
	putRaw(t, s, settingsBucket, "replacements", "1. a=b; c=d, fat arrow==>, get hub=> GitHub, p->q=r, semicolon=;, um=")
	must(t, s.Set("send_phrases", `"ship it, robot", "go,"; fire away`))
	for range 2 { // as stored, and after each has been printed and set again
		got, err := s.Settings()
		must(t, err)
		if !slices.Equal(got.Vocabulary, terms) || !maps.Equal(got.Replacements, pairs) || !slices.Equal(got.SendPhrases, []string{"ship it, robot", "go,", "fire away"}) {
			t.Fatalf("got %q, %q and %q", got.Vocabulary, got.Replacements, got.SendPhrases)
		}
		for _, key := range []string{"vocabulary", "replacements", "send_phrases"} {
			printed, _ := got.Get(key)
			must(t, s.Set(key, printed))
		}
	}
}

// Any entries, however they got into the store, survive both storing and printing.
func FuzzListsSurviveStoringAndPrinting(f *testing.F) {
	for _, c := range typedLists {
		for _, typed := range c.typed {
			f.Add(typed, typed)
		}
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		a, b = tidy(a), tidy(b)
		for key, stored := range map[string][]string{"vocabulary": {a, b}, "replacements": {joinPair(tidy(strings.ReplaceAll(a, "=", "")), b), "z="}} {
			first := Defaults()
			entry, _ := first.find(key)
			if entry.decode(encodeList(stored)) != nil {
				continue
			}
			for _, item := range stored {
				if kept, _ := decodeList(entry.encode()); item != "" && !slices.Contains(kept, item) {
					t.Errorf("%q was stored as %q", stored, kept)
				}
			}
			if second, err := Defaults().With(key, entry.get()); err != nil || !reflect.DeepEqual(first, second) {
				t.Errorf("%q was printed as %q, and came back as %+v, %v", stored, entry.get(), second, err)
			}
		}
	})
}
