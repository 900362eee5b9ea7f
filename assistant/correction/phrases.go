package correction

import (
	"regexp"
	"strings"
	"sync"
)

// gap is what a recogniser may write between the parts of a command.
const gap = `[\s,:;.，：、。…–—-]`

// pattern compiles on first use, so that the program starts no slower for it. In source, _ is a gap and ~ an optional one.
func pattern(source string) func() *regexp.Regexp {
	source = strings.NewReplacer("_", gap+"+", "~", gap+"*").Replace(source)
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?is)" + source) })
}

var (
	opening = pattern(`^~(?:(?:no|nope|oh|oops|sorry|wait|okay|ok|um|uh|er|hmm|and|now|actually|please|just|can you|could you)_|(?:不对|不對|哦|嗯|呃|啊|请|請|帮我|幫我|麻烦|麻煩)~)*`)
	closing = pattern(`(?:_(?:please|thanks|thank you)|~(?:吧|谢谢|謝謝))?[\s.,!?。，！？…]*$`)

	deleteLast = pattern(`^(?:delete|remove|erase|scratch|drop|strike)_(?:the_|that_|my_)?last_(?:(two|three|four|five|[2-5])_)?(?:(word)|sentence)s?$`)
	// The three groups are those of deleteLast. 字 is a word, since each character is counted as one.
	deleteLastChinese = pattern(`^(?:(?:删除|刪除|删掉|刪掉|删去|去掉)~(?:最后|最後|上)([一两兩二三四五1-5])?[个個]?(?:([字词詞])|句[话話子]?)|把(?:最后|最後|上)([一两兩二三四五1-5])?[个個]?(?:([字词詞])|句[话話子]?)(?:删除|刪除|删掉|刪掉|删了|去掉))$`)
	newLine           = pattern(`^(?:(?:a_)?new~line|next_line|line_break|换行|換行|另起一行|下一行)$`)
	newParagraph      = pattern(`^(?:(?:a_)?new_paragraph|next_paragraph|另起一段|新段落|换段|換段)$`)
	startOver         = pattern(`^(?:(?:let me|let['’]?s|I['’]?ll)_)?start_(?:all_)?over(?:_again)?$|^我?(?:重新开始|重新開始|重来|重來|从头再来|從頭再來|从头开始|從頭開始|重新说|重新說)$`)

	rememberThat = pattern(`^(?:(?:yes|yeah)_)?remember_(?:that|it|this|(?:that|the|this)_(?:correction|spelling))$|^[记記]住(?:它|[这這][个個])?$`)

	spellThat = pattern(`^(?:spell_(?:that|it)|(?:that['’]?s|it['’]?s|that is|it is)_spel(?:t|led))(?:_as)?_(.+)$|^(?:拼写|拼寫)[是为為成]?~(.+)$`)
)

// A form is one way to ask for a replacement: an opening, then two texts with a link between them.
type form struct {
	opening, link func() *regexp.Regexp
	// rightFirst is true if the right words come before the wrong ones.
	rightFirst bool
	// explicit is true if it can only be about the draft's wording, so that the two texts need not sound alike.
	explicit bool
}

// A recogniser cannot tell "to" from "two" between two unrelated words.
const (
	to        = `_(?:to|two|too|2|into|with|for|by|should be)_`
	toChinese = `~(?:改成|改为|改為|替换成|替換成|替换为|替換為|换成|換成|换为|換為|应该是|應該是)~`
)

var forms = []form{
	{opening: pattern(`^I_(?:said|meant)_`), link: pattern(`_(?:and_)?not_`), rightFirst: true, explicit: true},
	{opening: pattern(`^correction_(?:(?:change|replace)_)?`), link: pattern(to), explicit: true},
	{opening: pattern(`^(?:changed?|replace|correct)_`), link: pattern(to)},
	{opening: pattern(`^我(?:刚才|剛才)?[说說]的是~`), link: pattern(`~而?不是~`), rightFirst: true, explicit: true},
	{opening: pattern(`^(?:更正|纠正|糾正)(?:一下)?~[把将將]?`), link: pattern(toChinese), explicit: true},
	{opening: pattern(`^[把将將]?~`), link: pattern(toChinese)},
	{opening: pattern(`^不是~`), link: pattern(`~而?是~`)},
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
