package tidy

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

const (
	chineseRestrictions = "不别別没沒勿莫未无無非只仅僅除禁"
	chineseDigits       = "零一二三四五六七八九"

	clauseStart = `(^|[，。！？；,.!?;\s])`
	numeral     = `[0-9.零一二两兩三四五六七八九十百千万萬]+`
	unit        = `毫秒|秒|分钟|分鐘|小时|小時|天|像素|字节|字節|行|次|个|個`
	marker      = `[，,。]\s*(?:(?:哦|啊)?(?:不对|不對|说错了|說錯了)[，,]\s*(?:我是[说說]|应该是|應該是|是)?|我是[说說])[，,]?\s*`
)

type chineseRules struct{ filler, stutter, number, phrase, quantity *regexp.Regexp }

var rules = sync.OnceValue(func() chineseRules {
	var stutters []string
	for word := range strings.FieldsSeq("我 那个 那個 这个 這個 然后 然後 就是 帮我 幫我 请 請") {
		stutters = append(stutters, "(?:"+word+"[，,、]?)+("+word+")")
	}
	return chineseRules{
		filler:   regexp.MustCompile(clauseStart + `(?:[嗯呃]+[，,、。…\s]*|[额額][，,…]+\s*)+|呃+([^逆])`),
		stutter:  regexp.MustCompile(clauseStart + `(?:` + strings.Join(stutters, "|") + `)`),
		number:   regexp.MustCompile(numeral + `\s*(` + unit + `)?` + marker + `(` + numeral + `\s*)(` + unit + `|[，。,]|$)`),
		phrase:   regexp.MustCompile(`([^，。！？；,.!?;]+)` + marker + `([^，。！？；,.!?;]+)`),
		quantity: regexp.MustCompile(`([几幾数數点點之]?` + numeral + `)(` + unit + `)`),
	}
})

func chinese(s string) string {
	r := rules()
	// A lone 嗯 is a yes.
	if tidied := r.filler.ReplaceAllString(s, "$1$2"); strings.TrimSpace(tidied) != "" {
		s = tidied
	}
	s = replace(r.stutter, s, func(m []string) string { return strings.Join(m[1:], "") })
	s = replace(r.number, s, correctNumber)
	s = replace(r.phrase, s, correctPhrase)
	return replace(r.quantity, s, func(m []string) string {
		if value, ok := chineseNumber(m[1]); ok {
			return strconv.Itoa(value) + m[2]
		}
		return m[0]
	})
}

func replace(pattern *regexp.Regexp, s string, with func(groups []string) string) string {
	var out strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(s, -1) {
		groups := make([]string, len(at)/2)
		for i := range groups {
			if at[2*i] >= 0 {
				groups[i] = s[at[2*i]:at[2*i+1]]
			}
		}
		out.WriteString(s[done:at[0]] + with(groups))
		done = at[1]
	}
	return out.String() + s[done:]
}

func correctNumber(m []string) string {
	oldUnit, number, next := m[1], m[2], m[3]
	switch {
	case !strings.ContainsFunc(next, isHan):
		return number + oldUnit + next
	case strings.HasPrefix(m[0], "一个"), strings.HasPrefix(m[0], "一個"), number == "一": // 这一个, 一个都不要
		return m[0]
	}
	return number + next
}

// correctPhrase handles a clause whose end is said again with a small change: 改成红色，不对，改成蓝色.
func correctPhrase(m []string) string {
	old, correction := []rune(m[1]), []rune(m[2])
	from := len(old) - len(correction)
	if from < 0 || len(correction) < 3 || strings.ContainsAny(string(old[from:])+m[2], chineseRestrictions) {
		return m[0]
	}
	if string(old[from:from+2]) != string(correction[:2]) {
		return m[0]
	}
	return string(old[:from]) + m[2]
}

// chineseNumber reads a number from ten up that is written in full. 三五十 and 一百五 are not.
func chineseNumber(s string) (value int, ok bool) {
	s = strings.NewReplacer("两", "二", "兩", "二").Replace(s)
	if strings.HasPrefix(s, "十") {
		s = "一" + s
	}
	digit, place, skipped := 0, 10000, false
	for _, r := range s {
		power := map[rune]int{'十': 10, '百': 100, '千': 1000}[r]
		at := strings.IndexRune(chineseDigits, r)
		switch {
		case power > 0 && power < place && digit > 0:
			value, digit, place, skipped = value+digit*power, 0, power, false
		case at < 0 || digit > 0:
			return 0, false
		default:
			digit = at / utf8.RuneLen(r)
			skipped = skipped || digit == 0
		}
	}
	return value + digit, value > 0 && (digit == 0 || place == 10 || skipped)
}
