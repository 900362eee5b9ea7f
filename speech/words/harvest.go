package words

import (
	"math"
	"path"
	"strings"
)

// A format says how a file is read. Later ones are read first.
type format uint8

const (
	unread   format = iota
	settings        // only its keys, since values may be secret
	script          // read as code if it begins with #!
	code
	manual
	manifest
)

const (
	codeExtensions = " go py pyi js jsx mjs cjs ts tsx mts cts rs c h cc cpp cxx hpp cs java kt kts scala swift m mm rb php lua pl r" +
		" dart ex exs erl hs ml clj zig nim jl vue svelte sh bash zsh fish ps1 sql proto graphql html css scss md mdx rst cmake gradle "
	settingsExtensions = " json jsonc yaml yml toml ini cfg conf properties tf "
	otherExtensions    = " txt csv tsv xml svg png jpg gif pdf log lock mod sum env zip wav "
)

func listed(list, word string) bool { return strings.Contains(list, " "+word+" ") }

func isExtension(word string) bool {
	return listed(codeExtensions, word) || listed(settingsExtensions, word) || listed(otherExtensions, word)
}

func formatOf(name string) format {
	base := strings.ToLower(path.Base(name))
	extension := strings.TrimPrefix(path.Ext(base), ".")
	switch {
	case strings.HasPrefix(base, ".env"), strings.Contains(base, "secret"), strings.Contains(base, "credential"),
		strings.Contains(base, ".min."), strings.Contains(base, "-lock."):
		return unread
	case listed(" go.mod package.json cargo.toml pyproject.toml pipfile gemfile composer.json pubspec.yaml pom.xml ", base),
		strings.HasPrefix(base, "requirements") && extension == "txt":
		return manifest
	case listed(" md mdx rst ", extension):
		return manual
	case listed(codeExtensions, extension), listed(" makefile dockerfile justfile ", base):
		return code
	case listed(settingsExtensions, extension):
		return settings
	case !strings.Contains(base, "."):
		return script
	}
	return unread
}

const (
	phraseSlots = 1 << 22
	longestLine = 1000 // longer ones are generated
)

// harvest adds the names in a file.
func (b *builder) harvest(content string, f format) {
	if f == script && !strings.HasPrefix(content, "#!") {
		return
	}
	for line := range strings.Lines(content) {
		if len(line) > longestLine {
			continue
		}
		line = withoutSecret(line)
		switch f {
		case manifest:
			b.harvestDependencies(line)
		case settings:
			if end := strings.IndexAny(line, ":="); end > 0 {
				b.harvestCode(line[:end], used)
			}
		case manual:
			b.harvestCode(line, documented)
		default:
			b.harvestCode(line, used)
		}
	}
}

// withoutSecret cuts a line where it gives a password or key its value, or a URL its user.
func withoutSecret(line string) string {
	scheme := strings.Index(line, "://")
	if scheme >= 0 && strings.Contains(line[scheme:], "@") {
		line = line[:scheme]
	}
	if !strings.ContainsAny(line, ":=") {
		return line
	}
	lower := lowerASCII(line)
	for _, sign := range [...]string{"passw", "secret", "token", "key", "bearer"} {
		at := strings.Index(lower[:len(line)], sign)
		if at < 0 {
			continue
		}
		if value := strings.IndexAny(line[at:], ":="); value >= 0 {
			line = line[:at+value+1]
		}
	}
	return line
}

func (b *builder) harvestDependencies(line string) {
	if strings.Contains(line, "// indirect") {
		return
	}
	outside := func(r rune) bool { return r > '~' || !isAlphanumeric(byte(r)) && !strings.ContainsRune("-_.", r) }
	for name := range strings.FieldsFuncSeq(line, outside) {
		if isLower(name[0]) && !strings.Contains(name, ".") { // or else it is a host or a version
			b.add(name, dependency)
		}
	}
}

func (b *builder) harvestCode(line string, from origin) {
	var previous string
	var previousStart, previousEnd int
	var phrases [2]uint32 // the hashes of the last plain word, and of the last two
	for i := 0; i < len(line); i++ {
		start, plain := i, true
		for ; i < len(line) && (isAlphanumeric(line[i]) || line[i] == '_'); i++ {
			plain = plain && (isLower(line[i]) || i == start && isUpper(line[i]))
		}
		if i == start {
			continue
		}
		word, gap := line[start:i], line[previousEnd:start]
		if gap != " " || !plain {
			phrases = [2]uint32{}
		}
		if plain {
			b.know(word)
			phrases = b.countPhrases(phrases, word)
		}
		switch {
		case isDigit(word[0]):
		case gap == " " && defines(previous), gap == ") " && strings.HasPrefix(line, "func (") && strings.Count(line[:start], ")") == 1:
			b.add(word, defined)
		case !plain || len(word) > 3 && !isEnglish(lowerASCII(word)):
			b.add(word, from)
		}
		if gap == "." && len(previous) > 1 && len(word) > 2 && len(b.names) < mostNames*3/4 {
			b.add(line[previousStart:i], member)
		}
		previous, previousStart, previousEnd = word, start, i
	}
}

// countPhrases counts the phrases of two and three words that end in word, and returns what the next word continues.
func (b *builder) countPhrases(before [2]uint32, word string) (next [2]uint32) {
	for i, hash := range before {
		if hash == 0 {
			break
		}
		hash = hashOf(hash, word)
		if b.phrases[hash%phraseSlots] < math.MaxUint8 {
			b.phrases[hash%phraseSlots]++
		}
		if i == 0 {
			next[1] = hash
		}
	}
	if !defines(word) {
		next[0] = hashOf(hashStart, word)
	}
	return next
}

func defines(keyword string) bool {
	switch keyword {
	case "func", "def", "fn", "fun", "function", "class", "struct", "enum", "trait", "interface", "type", "const":
		return true
	}
	return false
}
