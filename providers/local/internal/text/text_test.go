package text

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

func TestClean(t *testing.T) {
	for heard, want := range map[string]string{
		" [BLANK_AUDIO]": "", " (keyboard clicking)": "", " *sighs* ...": "", " ♪ la la ♪": "", "(((((": "", "（音乐）": "",
		" [Music] [Applause] Fix  it. (coughs)": "Fix it.",
		" - Don't send it. . .":                 "Don't send it.",
		" >> Call f(x) on a[0], times 2 * 3.":   "Call f(x) on a[0], times 2 * 3.",
		"修好它。【笑】发送\uFFFD":                       "修好它。发送",
	} {
		must.Equal(t, Clean(heard), want)
	}
}

func TestJoin(t *testing.T) {
	for _, c := range [][3]string{
		{"", "a", "a"}, {"a", "", "a"}, {"Fix it.", "Now.", "Fix it. Now."},
		{"修好它。", "发送", "修好它。发送"}, {"修好它", "发送", "修好它，发送"}, {"运行", "make", "运行 make"},
	} {
		must.Equal(t, Join(c[0], c[1]), c[2])
	}
}

func TestCutLoop(t *testing.T) {
	for heard, want := range map[string]string{
		"Don't send it. Send it. Send it. Send": "Don't send it.",
		"Go on, on, on, then stop.":             "Go on, then stop.",
		"不要发送发送发送":                              "不要发送",
		"very very good":                        "very very good",
	} {
		got, found := CutLoop(heard, 3)
		must.Equal(t, got, want)
		must.Equal(t, found, heard != want)
	}
}

func TestFirstLoopAgreesWithTryingEveryPhrase(t *testing.T) {
	tryAll := func(words []string) [2]int {
		for start := range words {
			for n := 1; start+3*n <= len(words); n++ {
				if slices.Equal(words[start:start+3*n], slices.Repeat(words[start:start+n], 3)) {
					return [2]int{start, n}
				}
			}
		}
		return [2]int{len(words), 0}
	}
	for number := range int64(1 << 15) {
		words := strings.Split(strconv.FormatInt(number, 2), "")
		start, length := firstLoop(words, 3)
		must.Equal(t, [2]int{start, length}, tryAll(words))
	}
}

func TestReplace(t *testing.T) {
	r := NewReplacer(map[string]string{
		"cloud": "Claude", "Cloud Code": "Claude Code", "Claude": "loop", "don": "Don", " ": "blank",
		"c++": "$1", "um": "", "克劳德": "Claude", "GOLEAK": "GoLeak",
	}, []string{"kubectl", "gRPC", "Go", "REST", "goleak"})
	for heard, want := range map[string]string{
		"Ask cloud-code, not cloud's cloudy twin.": "Ask Claude Code, not Claude's cloudy twin.",
		"don't tell don":                     "don't tell Don",
		"Um C++":                             "$1",
		"问克劳德吧":                              "问Claude吧",
		"KUBECtl, GRPC, goleak, go and rest": "kubectl, gRPC, GoLeak, go and rest",
	} {
		must.Equal(t, r.Replace(heard), want)
	}
}
