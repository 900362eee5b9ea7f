package grammar

import (
	"strings"
	"testing"
)

// partsOf reads "a|b;*c|d": parts apart by semicolons, with a star on those that take several options.
func partsOf(spec string) (parts []Part) {
	for part := range strings.SplitSeq(spec, ";") {
		options, multiple := strings.CutPrefix(part, "*")
		parts = append(parts, Part{strings.Split(options, "|"), multiple})
	}
	return parts
}

// describe writes a choice in the same way, with a question mark on a guess.
func describe(pick Pick) string {
	var parts []string
	for _, l := range pick.Labels {
		parts = append(parts, strings.Join(l, "|"))
	}
	if pick.Labels != nil && !pick.Sure {
		return strings.Join(parts, ";") + "?"
	}
	return strings.Join(parts, ";")
}

func TestChoice(t *testing.T) {
	for spec, cases := range map[string]map[string]string{
		"Red|Blue|Green": {
			"blue": "Blue", "BLUE!": "Blue", "Ｂｌｕｅ": "Blue", "Um, the blue one, please.": "Blue", "Let's go with green.": "Green",
			"I'll take red": "Red", "blue, blue": "Blue", "the second one": "Blue", "Option 2.": "Blue", "option two": "Blue",
			"Number three.": "Green", "2": "Blue", "One.": "Red", "the 1st": "Red", "last one": "Green", "第二个": "Blue",
			"第 2 個": "Blue", "最后一个": "Green", "选项三": "Green", "the second one, blue": "Blue",
			"blue?": "Blue?", "Blue...": "Blue?", "maybe blue": "Blue?", "make the button blue": "Blue?", "is it blue": "Blue?",
			"red or blue": "Blue?", "red and blue": "Blue?", "red, no, blue": "Blue?", "not blue, red": "Red?", "red not blue": "Red?",
			"the first one, blue": "Blue?", "second to last": "Green?", "wait a second": "", "one moment": "",
			"add two tests": "", "pick one": "Red?", "两个": "Blue?", "blue, wait": "Blue?",
			"not blue": "", "Don't use blue.": "", "anything but blue": "", "not the second one": "", "no blue": "Blue?",
			"Not. Blue.": "Blue?", "option 4": "", "option 0": "", "all of them": "", "bluetooth": "", "yes": "", "": "", "send it": "",
			"Change the header colour to blue and add a test for it.": "", "First, read the file and explain what it does.": "",
		},
		"红色|蓝色": {
			"蓝色": "蓝色", "蓝 色。": "蓝色", "我选蓝色吧": "蓝色", "就用红色的": "红色", "嗯，第一个。": "红色", "我要第二个": "蓝色",
			"蓝色吗": "蓝色?", "红色还是蓝色": "蓝色?", "不要蓝色": "", "蓝色不要": "", "不要蓝色，要红色": "红色?", "等一下": "",
			"把页面顶部的标题改成蓝色然后添加测试": "",
		},
		"PostgreSQL (Recommended)|SQLite|Use a Redis cache": {
			"postgresql": "PostgreSQL (Recommended)", "PostgreSQL, recommended": "PostgreSQL (Recommended)", "SQ Lite": "SQLite",
			"use a redis cache": "Use a Redis cache", "Postgres": "PostgreSQL (Recommended)?", "Redis.": "Use a Redis cache?",
		},
		"Node.js|C++|C#":         {"node js": "Node.js", "NodeJS": "Node.js", "c++": "C++", "C#": "C#", "c": ""},
		"2 spaces|4 spaces|Tabs": {"four spaces": "4 spaces", "４ spaces": "4 spaces", "two": "2 spaces?", "option 2": "4 spaces?", "the second": "4 spaces"},
		"3|2|1":                  {"one": "1?", "3": "3?", "the first one": "3", "option 1": "3?"},
		"1.5|15":                 {"1.5": "1.5?", "fifteen": "15?", "one five": ""},
		"Yes|No": {
			"yes": "Yes", "No.": "No", "是": "Yes", "Um, yes, please.": "Yes", "No, thanks.": "No", "yeah": "Yes?", "Nope.": "No?", "不要": "No",
			"Okay.": "Yes?", "Yes?": "Yes?", "No, go ahead.": "No?", "No, yes.": "Yes?", "no tests": "No?", "the second one": "No",
		},
		"是|否":                            {"是的。": "是", "不是": "否", "Yes.": "是", "好": "是?"},
		"Yes|Yes, and stop asking|No":    {"Yes.": "Yes?", "No.": "No"},
		"Yes, delete them|No, keep them": {"Yes.": "Yes, delete them?", "Nope.": "No, keep them?", "no keep them": "No, keep them"},
		"Go|Rust":                        {"Go.": "Go", "Let's go with Rust.": "Rust", "Yes.": ""},
		"Test|Test and lint|Skip":        {"test": "Test?", "test and lint": "Test and lint?", "skip": "Skip", "second": "Test and lint"},
		"Last|First":                     {"first": "First?", "last": "Last?"},
		"Option 1|Option 2":              {"option two": "Option 2"},
		"Same|same":                      {"same": "Same?"},
		"Cache|Don't cache":              {"don’t cache": "Don't cache", "cache": "Cache", "do not cache": ""},
		"*Lint|Tests|Docs": {
			"docs and lint": "Lint|Docs", "Lint, tests.": "Lint|Tests", "the first and the third": "Lint|Docs", "one and two": "Lint|Tests",
			"all of them": "Lint|Tests|Docs", "both": "", "lint or docs": "Lint|Docs?", "lint but not docs": "Lint?", "第一个和第二个": "Lint|Tests",
			"one two": "Lint|Tests",
		},
		"Red|Blue;Small|Large": {
			"blue and large": "Blue;Large", "Small, red.": "Red;Small", "the first, and the second": "Red;Large", "blue": "Blue;?",
			"large, the first one": "Red;Large?", "red, blue, small": "Blue;Small?",
		},
		"*Lint|Docs;Red|Blue": {"lint, docs, blue": "Lint|Docs;Blue", "first and second": "Lint;Blue?"},
	} {
		for turn, want := range cases {
			if got := describe(Choice(turn, partsOf(spec))); got != want {
				t.Errorf("Choice(%q, %q) = %q, want %q", turn, spec, got, want)
			}
		}
	}
}

func TestChoiceWithNothingToChoose(t *testing.T) {
	for _, parts := range [][]Part{nil, {{}}, {{Options: []string{"", "..."}}}} {
		for _, turn := range []string{"", "blue", "um"} {
			if pick := Choice(turn, parts); pick.Labels != nil || pick.Sure {
				t.Errorf("Choice(%q, %v) = %+v", turn, parts, pick)
			}
		}
	}
}

func TestChoiceNoticesTheUsersOwnWords(t *testing.T) {
	parts := partsOf("SQLite|Use a Redis cache|Yes")
	for want, turns := range map[bool][]string{
		true: {
			"SQLite but keep the existing data", "SQLite for now", "SQLite without the index", "SQLite, 30", "SQLite if it's faster",
			"Yes, but only in tests", "SQLite，但是保留数据", "SQLite, and don't do that", "the first one, no migrations",
		},
		false: {
			"SQLite", "Um, the first one, please.", "maybe SQLite", "SQLite, I guess", "probably SQLite?", "Redis", "yeah", "可能是第一个吧",
			"the second, no, wait, the first", "SQLite but not the second one", "the first or the second",
		},
	} {
		for _, turn := range turns {
			if pick := Choice(turn, parts); pick.Labels == nil || pick.Extra != want || pick.Extra && pick.Sure {
				t.Errorf("Choice(%q) = %+v, want labels with Extra %v", turn, pick, want)
			}
		}
	}
}
