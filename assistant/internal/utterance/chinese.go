package utterance

import (
	"strings"
	"sync"
)

const chineseAgents = "(claude|claude code|codex|gemini|opencode|agent|代理|智能体|助手|克劳德|它)"

// The lists are in simplified characters, to which fold maps the traditional ones.
var chinese = language{
	roles: map[role]string{
		send: `(发送|送出|传送|发出去|发过去|发送出去|发送过去)(|啊), 发吧, 发送(它|草稿), 提交草稿
			可以(发|发送|送出)了, (发|发送|提交|传送)给 ` + chineseAgents,
		commit:   `提交(|啊), 可以提交了`,
		misheard: `(发|法|罚|乏)(宋|颂|松|诵|讼), (法|罚|乏|花)送, 发, 发了, 发送(了|好了), (提|题|体)(教|焦|娇|胶), (题|体)交`,
		other:    `(发|发送|提交)不了, 是(发送|提交), 请求, 不行了`,

		hesitation: `嗯, 呃, 啊, 哦, 噢, 喔, 唔, 额, 哎, 诶, 嗯哼`,
		okay:       `好(|的|啊|吧|呀|嘞|了|啦), 行(|啊|吧|了)`,
		yes:        `对(|的|啊|呀), 是(|的|啊|呀), 可以(|的|啊|了), 没问题, 没错, 确认, 确定, 当然`,
		filler:     `那, 那么, 那个, 就, 直接, 现在, 马上, 立即, 赶紧, 快, 你, 就这样, 就这些, 说完了`,
		request:    `请, 帮我, 帮忙, 给我, 替我, 把(它|这个|草稿|这段话)`,
		polite:     `谢谢(|你|了|啦), 多谢, 麻烦(|你)(|了), 拜托(|了)`,
		particle:   `吧, 一下, 呀, 啦, 呗, 就(行|好|可以)(|了), 给 ` + chineseAgents,
		sequel:     `然后, 再, 并, 并且, 接着, 最后, 先`,
		asking:     `吗, 么, 呢, 嘛, (对|是)吧, 好不好, 行不行, 对不对, 要不要, 能不能, 可不可以, 是不是, 是否, 能, 要, 要不, 我(要|想)`,

		no:      `不是, 不对, 不行, 不可以, 不好, 否`,
		noOrNot: `不, 不要(|了), 不用(|了), 不了`,
		negator: `(|先|暂时|千万|还是)别(|急着), (先|暂时|暂|还|千万|还是)不(|要|用), 不(能|许|准|必|想|需要), 不(要|用)急着, 请勿, 我(没说|没让你|不想)`,
		hold: `(|先)(等等|等一下|等下|等一等|等会|等会儿|等一会|等一会儿), 稍等, 慢着, 且慢, 停, 停下, 取消, (取消|停止)发送, 算了
			(|我)还没(说完|好)(|呢)`,
		undo: `撤销(|上一句|刚才那句), 撤消`,
		wipe: `(清空|清除|删除)草稿, 把草稿(清空|清除|删掉)`,
	},

	unfinished: `不, 不要, 不用, 不能, 别, 没, 没有, 未, 勿, 禁止, 无法, 不许, 不准, 急着, 能, 会, 要, 可以, 应该, 是否, 想
		然后, 再, 并, 并且, 而且, 和, 或, 或者, 但是, 就, 才, 先, 接着, 后, 之前, 以前, 时, 时候, 的话, 为止, 如果
		把, 被, 给, 向, 已, 已经, 正在, 自动, 手动, 重新, 重复, 批量, 定时, 异步, 怎么, 如何, 为什么, 谁
		说, 说了, 叫, 叫做, 喊, 写, 写着, 显示, 名为, 改成, 改为, 点, 点击, 按, 按下, 输入, 比如, 例如, 如下, 是`,
	lone:        `首先, 其次, 最后, 下一步, 第(一|二|三|四|五)步, 明天, 今晚, 晚点, 晚一点, 待会(|儿), 一会(|儿), 过一会(|儿), 回头, 否则`,
	conditions:  `如果, 要是, 假如, 假设, 若, 万一, 只要, 只有, 除非, 一旦, 等, 每当, 当(测试|你|它|我|用户), 直到`,
	conjunction: `而且, 并且, 或者, 但是, 但, 然后`,
	git:         `git, commit, push, merge, rebase, pr, 代码, 分支, 暂存, 仓库, 改动, 更改, 变更, 推送, 合并, 提交`,
	handOver:    `提交吧`,

	// Answers are read after their number words have become digits.
	numbers:  `零, 一, (二|两), 三, 四, 五, 六, 七, 八, 九, 十, 十一, 十二, 十三, 十四, 十五, 十六, 十七, 十八, 十九, 二十`,
	ordinals: `第1, 第2, 第3, 第4, 第5, 第6, 第7, 第8, 第9`,
	answering: map[cue]string{
		padding:     `我, 我们, 选, 选择, 用, 使用, 要, 想要, 我(要|想), 的, 个, 项, 种, 条, 号, 和, 跟, 与, 还有, 以及, 然后, 都要, 答案是, 1下`,
		counter:     `选项, 方案`,
		lastOption:  `最后(|1)`,
		allOptions:  `全部, 全选, 全都要, 所有`,
		bothOptions: `2个都(要|选)`,
		without:     `不, 不(要|用|选|是|想要|行|好), 别, 除了, 而不是`,
		suffix:      `推荐, 默认`,
	},
}

// scripts pairs each traditional character of the lists above with its simplified form.
const scripts = `發发 傳传 給给 過过 體体 勞劳 罰罚 頌颂 誦诵 訟讼 鬆松 題题 嬌娇 膠胶 請请 額额 誒诶 對对 沒没 問问 錯错 確确
	認认 當当 麼么 麽么 個个 現现 馬马 趕赶 緊紧 這这 樣样 說说 説说 幫帮 話话 謝谢 煩烦 託托 唄呗 後后 並并 併并 著着 嗎吗
	別别 暫暂 時时 萬万 還还 許许 準准 讓让 會会 兒儿 銷销 剛刚 纔才 刪删 無无 應应 該该 為为 爲为 經经 動动 復复 複复 異异
	誰谁 寫写 顯显 點点 擊击 輸输 頭头 則则 設设 測测 試试 戶户 碼码 倉仓 庫库 變变 兩两 們们 選选 擇择 項项 種种 條条 號号
	與与 薦荐 妳你`

var simplified = sync.OnceValue(func() map[rune]rune {
	table := map[rune]rune{}
	for pair := range strings.FieldsSeq(scripts) {
		runes := []rune(pair)
		table[runes[0]] = runes[1]
	}
	return table
})
