package grammar

// Number words are digits by the time that these lists are used.

var englishGist = gistLists{
	noMeaning: `the, a, an, this, that, these, those, it, its, it's, that's, them, they, there, there's, here, i, i'd, i'm, i'll, me, my, we, our, us, you, your
		is, are, was, were, be, been, being, am, do, does, did, have, has, had, can, could, would, will, should, shall, must, might, let's
		to, of, in, on, at, for, from, with, by, as, into, about, up, which, some, any, ones, (the|this|that) 1, thing, things, stuff, 1 more thing
		also, too, as well, just, really, actually, basically, maybe, probably, kind of, sort of, like, well, okay, ok, yeah, yes, now, still, very, quite, a bit
		want, wants, need, needs, think, guess, mean, know, seems, make sure, ensure, try to, go ahead, by the way, don't forget, while you're at it, hey, instead`,
	negation: `not, no, never, none, nothing, neither, nor, cannot, (do|does|did|wo|ca|should|would|could|must|is|are|was)n't
		without, except, excluding, exclude, avoid, skip, keep, keeping, leave, leaving, preserve, preserving, retain, instead of, rather than, (apart|aside) from, other than`,
	exclusive:  `only, solely, at most, at least`,
	condition:  `if, unless, until, when, whenever, once, provided, as long as, in case`,
	"<fix>":    `fix, fixes, repair, resolve, broken, fails, failing, failed, (doesn't|does not|don't|do not) work, (isn't|is not|not|aren't) working`,
	"<add>":    `add, adding, create, write, include, put`,
	"<delete>": `delete, deleting, remove, removing, drop, get rid of, take out`,
	"<change>": `change, changing, update, modify, edit, set, make, switch, touch, touching`,
	"<check>":  `check, look (at|into), take a look, investigate, find out, figure out, review`,
}

var chineseGist = gistLists{
	noMeaning: `的, 了, 吧, 呢, 吗, 呀, 把, 给, 在, 是, 个, 1个, 1下, 1些, 这, 那, 些, 它, 我, 我们, 你, 也, 还, 还有, 另外, 就, 都, 要, 想, 需要, 应该, 可以, 能不能
		觉得, 好像, 那个, 就是, 其实, 现在, 记得, 别忘了, 对了, 好的, 里, 中`,
	negation:     `不, 不(要|用|能|许), 别, 勿, 没, 没有, 禁止, 避免, 除了, 除外, 保留, 留着, 保持, 跳过, 而不是`,
	exclusive:    `只, 仅, 最多, 至少`,
	condition:    `如果, 要是, 假如, 若, 除非, 只要, 直到`,
	"<fix>":      `修, 修复, 修好, 解决, 坏了, 挂了, 失败, 有问题, 不工作`,
	"<add>":      `加, 加上, 添加, 增加, 新增, 补, 补充, 创建, 新建, 写, 编写`,
	"<delete>":   `删, 删除, 删掉, 去掉, 移除`,
	"<change>":   `改, 改(成|为), 修改, 更新, 换成, 设(成|为), 设置(成|为), 动`,
	"<check>":    `看, 看看, 查看, 检查, 排查`,
	"<level>":    `级别`,
	"<category>": `类别`,
}
