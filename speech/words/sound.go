package words

import (
	"strings"
	"sync"
)

// A sound is a rough English pronunciation, one byte for each phoneme. Short vowels are aeiou and long ones AEIOU;
// x is "sh", c is "ch" and q is "th"; R is the r of "car", which many accents drop.
// It comes from spelling rules, which treat made-up names as a reader would.

// soundOf pronounces lower-case words as one run.
func soundOf(words []string) string {
	sound := make([]byte, 0, 48)
	for _, word := range words {
		sound = pronounce(sound, word)
	}
	// "Read data" is said with one d.
	kept := sound[:0]
	for i, p := range sound {
		if p == 'r' && (i+1 == len(sound) || !isVowel(sound[i+1])) {
			p = 'R'
		}
		if len(kept) == 0 || p != kept[len(kept)-1] {
			kept = append(kept, p)
		}
	}
	return string(kept)
}

var letterNames = [26]string{"A", "bE", "sE", "dE", "E", "ef", "jE", "Ac", "I", "jA", "kA", "el", "em", "en", "O", "pE", "kyU", "ar", "es", "tE", "yU", "vE", "dubelyU", "eks", "wI", "zE"}

// irregular holds the words that the rules get wrong, and abbreviations that are said in full.
var irregular = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for entry := range strings.FieldsSeq(`a:u the:qu to:tU two:tU do:dU of:uv one:wun once:wuns four:for eight:At
		are:ar were:wer have:hav give:giv get:get git:git gif:gif begin:bigin target:target been:bin does:duz done:dun
		none:nun some:sum come:kum said:sed says:sez who:hU whole:hOl hour:owr our:owr you:yU your:yor their:qer there:qer
		where:wer would:wud could:kud should:xud through:qrU though:qO key:kE keys:kEz eye:I buy:bI bye:bI any:enE many:menE
		cache:kax caches:kaxez cached:kaxd queue:kyU cue:kyU suite:swEt route:rUt build:bild built:bilt break:brAk great:grAt
		head:hed header:heder headers:hederz thread:qred dead:ded ready:redE bread:bred meant:ment move:mUv remove:rimUv
		schema:skEmu sync:sink async:Asink char:kar chrome:krOm echo:ekO arch:arc sign:sIn signed:sInd find:fInd bind:bInd
		kind:kInd child:cIld flour:flOer idle:Idul idol:Idul pi:pI py:pI json:jAson yml:yamul yaml:yamul sql:sEkwel
		err:eror cfg:konfig ctx:kontekst msg:mesaj src:sors pkg:pakaj btn:buton idx:indeks tmp:temp cmd:komand img:imaj
		txt:tekst ok:OkA okay:OkA draught:draft oh:O gui:gUE engine:enjin`) {
		word, sound, _ := strings.Cut(entry, ":")
		all[word] = sound
	}
	for word := range strings.FieldsSeq(`ai api aws ci cli cpu css dns eof es gpu id io ip os pid sdk ui uri url usb utf uuid ux`) {
		all[word] = string(spell(nil, word))
	}
	return all
})

func pronounce(sound []byte, word string) []byte {
	if known, ok := irregular()[word]; ok {
		return append(sound, known...)
	}
	if isDigit(word[0]) {
		for _, name := range numberNames(word) {
			sound = pronounce(sound, name)
		}
		return sound
	}
	if cut := compoundCut(word); cut > 0 {
		return pronounce(pronounce(sound, word[:cut]), word[cut:])
	}
	vowel := strings.IndexAny(word, "aeiouy")
	if vowel < 0 || len(word) == 1 {
		return spell(sound, word)
	}
	// Letters that no syllable can begin with are said by name, as in tmux and fsnotify.
	from := 0
	for vowel-from > 1 && !strings.Contains(onsets, " "+word[from:vowel]+" ") {
		from++
	}
	sound, word = spell(sound, word[:from]), word[from:]
	for i := 0; i < len(word); {
		phonemes, letters := readAt(word, i)
		sound, i = append(sound, phonemes...), i+letters
	}
	return sound
}

// compoundCut returns where the second word of "filename" begins, or 0.
func compoundCut(word string) int {
	if _, whole := english()[word]; whole {
		return 0
	}
	for cut := 3; cut <= len(word)-4; cut++ {
		if english()[word[:cut]] != 0 && isEnglish(word[cut:]) {
			return cut
		}
	}
	return 0
}

const onsets = " bl br ch chr cl cr dr dw fl fr gh gl gn gr kl kn kr ph phr pl pr ps rh sc sch scr sh shr sk sl sm sn sp spl spr sq st str sw th thr tr tw wh wr "

func spell(sound []byte, letters string) []byte {
	for _, c := range []byte(letters) {
		if isLower(c) {
			sound = append(sound, letterNames[c-'a']...)
		}
	}
	return sound
}

// numberNames says a number below a hundred as a whole, and a longer one digit by digit.
func numberNames(digits string) (names []string) {
	small := strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	if len(digits) == 2 && digits[0] == '1' {
		return []string{small[10+digits[1]-'0']}
	}
	if len(digits) == 2 && digits[0] > '1' {
		names = append(names, strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")[digits[0]-'2'])
		digits = strings.TrimPrefix(digits[1:], "0")
	}
	for _, digit := range []byte(digits) {
		names = append(names, small[digit-'0'])
	}
	return names
}

// letterGroups are tried in order. ^ and $ tie a group to the start or the end of a word.
var letterGroups = sync.OnceValue(func() (byFirst [26][]letterGroup) {
	for entry := range strings.FieldsSeq(`augh:o au:o awai:uwA aw:o ai:A ay:A all$:ol cious:xus cial:xul ch:c ck:k dge:j
		eigh:A ee:E ea:E ei:E ey$:E ew:U eu:U ^gn:n ^gh:g gh: gue$:g igh:I ies$:Ez ied$:Ed ie$:I ie:E ir:er ^kn:n le$:ul
		mb$:m mn$:m ough:o oo:U oa:O oe$:O ould:ud our:or ous$:us ou:O ow:O oi:oy old:Old ph:f ^ps:s que$:k qu:kw ^rh:r
		ssion:xun sion:xun sure:xer sch:sk sh:x tch:c tion:xun tial:xul ture:cer th:q ue$:U ui:U ur:er ^wr:r wh:w ^x:z`) {
		letters, phonemes, _ := strings.Cut(entry, ":")
		g := letterGroup{strings.Trim(letters, "^$"), phonemes, letters[0] == '^', strings.HasSuffix(letters, "$")}
		byFirst[g.letters[0]-'a'] = append(byFirst[g.letters[0]-'a'], g)
	}
	return byFirst
})

type letterGroup struct {
	letters, phonemes string
	atStart, atEnd    bool
}

// readAt pronounces what begins at word[i], and says how many letters that took.
func readAt(word string, i int) (phonemes string, letters int) {
	c, rest := word[i], word[i+1:]
	if !isLower(c) {
		return "", 1
	}
	for _, g := range letterGroups()[c-'a'] {
		if strings.HasPrefix(word[i:], g.letters) && (!g.atStart || i == 0) && (!g.atEnd || i+len(g.letters) == len(word)) {
			return g.phonemes, len(g.letters)
		}
	}
	soft := rest != "" && strings.IndexByte("eiy", rest[0]) >= 0
	laterSyllable := strings.ContainsAny(word[:i], "aeiouy")
	switch {
	case c == 'c' && soft:
		return "s", 1
	case c == 'c', c == 'q':
		return "k", 1
	case c == 'g' && strings.HasPrefix(rest, "g"):
		return "g", 2
	case c == 'g' && soft && !strings.HasPrefix(rest, "et") && !strings.HasPrefix(rest, "it"):
		return "j", 1
	case c == 'x':
		return "ks", 1
	case c == 'h' && (rest == "" || !isVowel(rest[0]) && rest[0] != 'y'):
		return "", 1
	case c == 'y' && rest == "" && laterSyllable:
		return "E", 1
	case c == 'y' && rest == "":
		return "I", 1
	case c == 'y' && (i > 0 || !isVowel(rest[0])):
		c = 'i'
	case c == 'e' && laterSyllable && isSilentE(word[i-1], rest):
		return "", 1
	case !isVowel(c):
		return word[i : i+1], 1
	}
	vowel := strings.IndexByte("aeiou", c)
	if rest == "" {
		return "uEEOU"[vowel : vowel+1], 1
	}
	if lengthens(rest) {
		return "AEIOU"[vowel : vowel+1], 1
	}
	return "aeiou"[vowel : vowel+1], 1
}

func isSilentE(before byte, rest string) bool {
	return rest == "" || rest == "d" && before != 't' && before != 'd' || rest == "s" && strings.IndexByte("scgxzh", before) < 0
}

// lengthens reports whether an ending makes the vowel before it long, as in "name", "named" and "naming".
func lengthens(rest string) bool {
	switch rest[1:] {
	case "e", "es", "ed", "er", "ers", "ing", "le", "ion":
		return !isVowel(rest[0]) && rest[0] != 'x'
	}
	return false
}

func isVowel(c byte) bool {
	c |= 0x20
	return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u'
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
