package text

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Replacer fixes terms: whatever their case, as whole words where the script has words, longest first.
type Replacer []rule

type rule struct {
	from    string
	pattern *regexp.Regexp
	to      string
}

// identifier reports whether term is a word whose capitals are safe to impose: kubectl and GitHub, but not Go or REST.
func identifier(term string) bool {
	first, size := utf8.DecodeRuneInString(term)
	mixed := strings.ContainsFunc(term[size:], unicode.IsUpper) && strings.ContainsFunc(term, unicode.IsLower)
	return (unicode.IsLower(first) || mixed) && !strings.Contains(term, " ")
}

// NewReplacer takes what is heard and what to write for it, and terms whose capitals are to be put right.
func NewReplacer(replacements map[string]string, vocabulary []string) (r Replacer) {
	all := map[string]string{}
	for _, term := range vocabulary {
		term = strings.TrimSpace(term)
		if identifier(term) {
			all[strings.ToLower(term)] = term
		}
	}
	for _, from := range slices.Sorted(maps.Keys(replacements)) {
		all[strings.ToLower(strings.TrimSpace(from))] = replacements[from]
	}
	for from, to := range all {
		parts := strings.Fields(strings.ToValidUTF8(from, ""))
		if len(parts) == 0 {
			continue
		}
		for i := range parts {
			parts[i] = regexp.QuoteMeta(parts[i])
		}
		r = append(r, rule{from, regexp.MustCompile(`^(?i)` + strings.Join(parts, `[\s-]+`)), to})
	}
	slices.SortFunc(r, func(a, b rule) int { return cmp.Or(len(b.from)-len(a.from), strings.Compare(a.from, b.from)) })
	return r
}

// Replace makes one pass, so a replacement is never itself replaced.
func (r Replacer) Replace(s string) string {
	var out strings.Builder
	for at := 0; at < len(s); {
		to, length := r.match(s, at)
		out.WriteString(to)
		at += length
	}
	return strings.TrimSpace(out.String())
}

// match returns what to write for the next length bytes.
func (r Replacer) match(s string, at int) (to string, length int) {
	if !insideWord(s, at) {
		for _, rule := range r {
			if found := rule.pattern.FindString(s[at:]); found != "" && !insideWord(s, at+len(found)) {
				return rule.to, len(found)
			}
		}
	}
	_, length = utf8.DecodeRuneInString(s[at:])
	return s[at : at+length], length
}

func insideWord(s string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(s[:at])
	after, _ := utf8.DecodeRuneInString(s[at:])
	// A rule for "don" must leave "don't" alone, though "cloud's" may become "Claude's".
	return inWord(before) && (inWord(after) || strings.HasPrefix(s[at:], "'t") || strings.HasPrefix(s[at:], "’t"))
}

func inWord(r rune) bool {
	return (alphanumeric(r) || unicode.IsMark(r) || r == '_') && !unspaced(r) && !unicode.Is(unicode.Thai, r)
}
