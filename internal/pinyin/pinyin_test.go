package pinyin

import (
	"slices"
	"strings"
	"testing"
)

func TestSyllable(t *testing.T) {
	for text, want := range map[string]string{
		"发送撤销清空草稿":   "fa song che xiao qing kong cao gao",
		"發送撤銷掛斷":     "fa song che xiao gua duan",
		"啊阿做座绿路女略":   "a a zuo zuo lv lu nv lve",
		"函数变量测试缓存线程": "han shu bian liang ce shi huan cun xian cheng",
	} {
		var got []string
		for _, r := range text {
			got = append(got, Syllable(r))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s is %q, want %q", text, got, want)
		}
	}
	for _, r := range "a1。あ한я\ufffd兙" {
		if got := Syllable(r); got != "" {
			t.Errorf("%c is %q, want no syllable", r, got)
		}
	}
}

// A new version of the collation could move the characters that the table names.
func TestTheSyllablesAreInCollationOrder(t *testing.T) {
	if starts := order().starts; !slices.IsSorted(starts) || len(slices.Compact(slices.Clone(starts))) != len(starts) {
		t.Error("firstCharacters is out of order")
	}
}

func TestFuzzy(t *testing.T) {
	for same, pairs := range map[bool]string{
		true:  "zi:zhi ce:che san:shang nan:lan qin:qing fen:feng nv:lv xian:xiang",
		false: "fa:hua song:sou kong:kun ji:qi lu:lv n:l",
	} {
		for pair := range strings.FieldsSeq(pairs) {
			if a, b, _ := strings.Cut(pair, ":"); (Fuzzy(a) == Fuzzy(b)) != same {
				t.Errorf("%s is %q and %s is %q", a, Fuzzy(a), b, Fuzzy(b))
			}
		}
	}
}

func BenchmarkSyllable(b *testing.B) {
	for b.Loop() {
		Syllable('送')
	}
}
