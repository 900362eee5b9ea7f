package speakable

import "slices"

// These are lengths as spokenLength counts them.
const (
	// shortReply is said whole.
	shortReply = 400
	// The opening and the ending are each a sentence, and as many more as fit.
	openingLength = 160
	endingLength  = 120
	// closingLength is how near the end a question counts as the closing one, lists aside.
	closingLength = 400
)

var (
	failureInProse = pattern(`(?i)\b(?:fail\w*|errors?|errored|broke\w*|breaks?|breaking|crash\w*|panic\w*|exceptions?|regress\w*|` +
		`cannot|unable|(?:could|can|did|does|do|was|were|is|are|has|have|would|will|wo|ca)(?: not|n't)|not (?:yet|working|passing|run|tested|found|fixed)|` +
		`no luck|timed out|timeouts?|hangs?|hung|denied|refused|rejected|blocked|stuck|aborted|gave up|missing|skipped|untested|` +
		`unresolved|unsuccessful\w*|conflicts?|flaky|wrong|lost|corrupt\w*|reverted|rolled back|unfortunately|still red|warnings?)\b|` +
		`失败|失敗|错误|錯誤|报错|出错|异常|崩溃|超时|无法|無法|不能|未能|没能|[未没不]有?(?:通过|成功|完成|运行|测试|解决)|拒绝|冲突|缺少|跳过|卡住|回滚|警告|[❌✗✘]`)
	// failureInOutput is stricter, because source code is full of the word "error".
	failureInOutput = pattern(`(?m)\bFAIL(?:ED|URE)?\b|\b[1-9]\d* (?:failed|failing|errors?)\b|^\s*(?:panic|fatal|[Ee]rror|ERROR|\w+(?:Error|Exception))(?:\[\w+\])?:|` +
		`: (?:fatal )?error\b|^Traceback|ERR!|exit (?:status|code) [1-9]|[❌✗✘]`)
)

// reportsFailure errs on the side of yes: a sentence too many costs seconds, and a failure unheard costs far more.
func reportsFailure(text string) bool { return failureInProse().MatchString(text) }

// Summary is a short message whole. Of a long one it is the opening, the ending, every sentence that may report a failure,
// and a closing question with all that follows it.
func Summary(message string) Text {
	language, all := read(message)
	if fitting(all, shortReply) == len(all) {
		return textOf(language, all)
	}
	reversed := slices.Clone(all)
	slices.Reverse(reversed)
	opening, ending := max(1, fitting(all, openingLength)), max(1, fitting(reversed, endingLength), throughQuestion(reversed))

	var kept []sentence
	skipped := false
	for i, s := range all {
		switch {
		case i < opening || i >= len(all)-ending || s.failure:
			kept = append(kept, s)
		case !skipped:
			kept, skipped = append(kept, sentence{text: wordingFor(language).skipped}), true
		}
	}
	return textOf(language, kept)
}

// fitting is how many of the first sentences fit in a length.
func fitting(sentences []sentence, length int) int {
	for i, s := range sentences {
		length -= spokenLength(s.text)
		if length < 0 {
			return i
		}
	}
	return len(sentences)
}

// throughQuestion is how many sentences, counted from the end, reach back to the first closing question.
func throughQuestion(reversed []sentence) (count int) {
	length := 0
	for i, s := range reversed {
		if length > closingLength {
			break
		}
		if endsWithAny(s.text, "?？") {
			count = i + 1
		}
		if !s.listed {
			length += spokenLength(s.text)
		}
	}
	return count
}
