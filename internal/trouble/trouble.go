// Package trouble finds where an agent's reply reports a failure, so that no summary leaves it out, spoken or drawn.
package trouble

import "earshot/internal/lazy"

var (
	inProse = lazy.Regexp(`(?i)\b(?:fail\w*|errors?|errored|broke\w*|breaks?|breaking|crash\w*|panic\w*|exceptions?|regress\w*|` +
		`cannot|unable|(?:could|can|did|does|do|was|were|is|are|has|have|would|will|wo|ca)(?: not|n't)|not (?:yet|working|passing|run|tested|found|fixed)|` +
		`no luck|timed out|timeouts?|hangs?|hung|denied|refused|rejected|blocked|stuck|aborted|gave up|missing|skipped|untested|` +
		`unresolved|unsuccessful\w*|conflicts?|flaky|wrong|lost|corrupt\w*|reverted|rolled back|unfortunately|still red|warnings?)\b|` +
		`失败|失敗|错误|錯誤|报错|出错|异常|崩溃|超时|无法|無法|不能|未能|没能|[未没不]有?(?:通过|成功|完成|运行|测试|解决)|拒绝|冲突|缺少|跳过|卡住|回滚|警告|[❌✗✘]`)
	inOutput = lazy.Regexp(`(?m)\bFAIL(?:ED|URE)?\b|\b[1-9]\d* (?:failed|failing|errors?)\b|^\s*(?:panic|fatal|[Ee]rror|ERROR|\w+(?:Error|Exception))(?:\[\w+\])?:|` +
		`: (?:fatal )?error\b|^Traceback|ERR!|exit (?:status|code) [1-9]|[❌✗✘]`)
	outright = lazy.Regexp(`(?i)\bfail|\bunable\b|could(?: not|n't)|失败|失敗|无法|無法|[未没不]有?通过|[❌✗✘]`)
)

// InProse errs on the side of yes: a sentence too many costs seconds, and a failure missed costs far more.
func InProse(text string) bool { return inProse().MatchString(text) }

// InOutput is stricter, because source code is full of the word "error".
func InOutput(text string) bool { return inOutput().MatchString(text) }

// Outright is for choosing among sentences when there is no room for all. "Two tests fail" is outright, and "a timeout" is not.
func Outright(text string) bool { return outright().MatchString(text) }
