package correction

import (
	"regexp"
	"strings"

	"earshot/internal/lazy"
)

// gap is what a recogniser may write between the parts of a command.
const gap = `[\s,:;.，：、。…–—-]`

// A gap ends at its last space if it can, which leaves --force and .NET whole.
var gaps = strings.NewReplacer("_", "(?:"+gap+`*\s|`+gap+"+)", "~", gap+"*")

// pattern ignores case. In source, _ is a gap and ~ an optional one.
func pattern(source string) func() *regexp.Regexp {
	return lazy.Regexp("(?is)" + gaps.Replace(source))
}

var (
	opening = pattern(`^~(?:(?:no|nope|oh|oops|sorry|wait|okay|ok|yeah|so|um|uh|er|hmm|and|now|actually|please|just|can you|could you|hang on|hold on)_|` +
		`(?:不对|不對|错了|錯了|那个|那個|哦|嗯|呃|啊|请|請|帮我|幫我|麻烦|麻煩)~)*`)
	closing = pattern(`(?:_(?:please|thanks|thank you)|~(?:吧|啊|谢谢|謝謝))?[\s.,!?。，！？…]*$`)

	deleteLast = pattern(`^(?:delete|remove|erase|scratch|drop|strike|take out|get rid of)_(?:the_|that_|my_)?(?:last|previous)_(?:(two|three|four|five|[2-5])_)?(?:(word)|sentence)s?$`)
	// The groups are those of deleteLast, twice. 字 is a word, since each character is counted as one.
	deleteLastChinese = pattern(`^(?:(?:删除|刪除|删掉|刪掉|删去|去掉)~` + lastChinese + `|把?` + lastChinese + `~(?:删除|刪除|删掉|刪掉|删了|去掉|不要了))$`)
	newLine           = pattern(`^(?:(?:a_)?new~line|next_line|line_break|[换換][一个個]?行|另起一行|下一行)$`)
	newParagraph      = pattern(`^(?:(?:a_)?new_paragraph|next_paragraph|另起一段|新段落|换段|換段)$`)
	startOver         = pattern(`^(?:(?:scratch that|never mind|forget (?:it|that))_)?(?:(?:let me|let['’]?s|I['’]?ll)_)?start_(?:all_)?over(?:_again)?$|^let me_start_again$|` +
		`^(?:算了~)?我?(?:重新开始|重新開始|重来|重來|从头再来|從頭再來|从头开始|從頭開始|重新说|重新說)$`)

	// openCondition is a sentence that waits for what is to be done then, and awaitsObject one that stops before its object.
	openCondition = pattern(`^(?:(?:and|but)_)?(?:(?:if|when|whenever|unless|in case)\s+\S+\s|如果|要是|假如|万一|萬一)[^,，]+(?:_then|~就)?~$`)
	awaitsObject  = pattern(`\b(?:with|by|on|without|add|insert|append|print)[.…\s]*$`)

	rememberThat = pattern(`^(?:(?:yes|yeah)_)?remember_(?:that|it|this|(?:that|the|this)_(?:correction|spelling))$|^[记記]住(?:它|[这這][个個])?$`)

	spellThat = pattern(`^(?:spell_(?:that|it)|(?:that['’]?s|it['’]?s|that is|it is)_spel(?:t|led))(?:_as)?_(.+)$|^(?:拼写|拼寫)[是为為成]?~(.+)$`)
	// spellWord names the word before its letters.
	spellWord = pattern(`^(?:spell_)?(\pL{2,})_(?:(?:is_)?spel(?:t|led)_)?(\pL(?:_\pL){2,})$`)
	meant     = pattern(`^I_(?:said|meant?)_(.+)$|^我(?:刚才|剛才)?(?:[说說]的是|是[说說])~(.+)$`)
)

const lastChinese = `(?:最后|最後|上)那?([一两兩二三四五1-5])?[个個]?(?:([字词詞])|句[话話子]?)`

// A form is one way to ask for a replacement: an opening, then two texts with a link between them.
type form struct {
	opening, link func() *regexp.Regexp
	// rightFirst is true if the right words come before the wrong ones.
	rightFirst bool
	// explicit is true if it can only be about the draft's wording, so that the two texts need not sound alike.
	explicit bool
	// plainSentence, if there is one, reports that the link is just a word of a sentence.
	plainSentence func(draft string, p parts) bool
}

// parts are a command cut at its link.
type parts struct{ wrong, link, right string }

// A recogniser cannot tell "to" from "two" between two unrelated words.
const (
	to        = `_(?:to|two|too|2|into)_`
	toOrWith  = `_(?:to|two|too|2|into|with|for|by)_`
	not       = `_(?:and_)?not_`
	toChinese = `~(?:改一下~)?(?:改成|改为|改為|替换成|替換成|替换为|替換為|换成|換成|换为|換為|应该是|應該是)~`
)

var forms = []form{
	{opening: pattern(`^I_(?:said|meant?)_`), link: pattern(not), rightFirst: true, explicit: true, plainSentence: negates},
	{opening: pattern(`^I_(?:didn['’]t|did not)_(?:say|mean)_`), link: pattern(`_I_(?:said|meant)_`), explicit: true},
	{opening: pattern(`^correction_(?:change|replace)_`), link: pattern(toOrWith), explicit: true},
	{opening: pattern(`^correction_`), link: pattern(to), explicit: true, plainSentence: restates},
	{opening: pattern(`^(?:changed?|replace|correct)_`), link: pattern(toOrWith)},
	{opening: pattern(`^(?:correction_)?(?:(?:it|that)(?:['’]s|_is|_was|_should_be)_)?`), link: pattern(not), rightFirst: true, plainSentence: negates},
	{opening: pattern(`^(?:(?:it|that)(?:['’]s|_is)_)?not_`), link: pattern(`(?:[,.]\s+|_(?:but|it['’]s|I_said|I_meant?)_)`), plainSentence: refuses},
	{opening: pattern(`^correction_`), link: pattern(`_should_be_`)},
	{opening: pattern(`^我(?:刚才|剛才)?(?:[说說]的是|是[说說])~`), link: pattern(`~而?不是~`), rightFirst: true, explicit: true, plainSentence: negates},
	{opening: pattern(`^(?:更正|纠正|糾正)(?:一下)?~[把将將]?`), link: pattern(toChinese), explicit: true},
	{opening: pattern(`^(?:[把将將](?:[那这這][个個])?)?~`), link: pattern(toChinese)},
	{opening: pattern(`^不是~`), link: pattern(`~而?是~`)},
	{opening: pattern(`^(?:应该|應該)?是~`), link: pattern(`~而?不是~`), rightFirst: true},
}

var theWord = pattern(`^the_words?_`)

// withoutCourtesy takes fillers, politeness and punctuation off the ends of a turn.
func withoutCourtesy(turn string) string {
	return closing().ReplaceAllString(opening().ReplaceAllString(turn, ""), "")
}

// operand is one of the two texts of a replacement, without the marks that set it off.
func operand(text string) string {
	return strings.Trim(theWord().ReplaceAllString(text, ""), " \t\n\"“”'‘’「」`")
}
