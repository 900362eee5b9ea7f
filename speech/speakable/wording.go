package speakable

// wording is what is said in place of what cannot be read out. It follows the text's language and not the interface's,
// because one voice has to say both, and so it is not in the catalog.
type wording struct {
	code, failingCode, table, failingTable, skipped             string
	link, dot, line, to, and, about, failed, unlike, less, more string
	fullStop                                                    string
}

var (
	english = wording{
		code: "A code block.", failingCode: "A code block that shows a failure.",
		table: "A table.", failingTable: "A table that shows a failure.", skipped: "Skipping ahead.",
		link: "a link to %s", dot: "dot", line: "line %s", to: "to", and: "and", about: "about", failed: "failed",
		unlike: "is not", less: "less than", more: "more than", fullStop: ".",
	}
	chinese = wording{
		code: "一段代码。", failingCode: "一段代码，其中显示有失败。",
		table: "一张表格。", failingTable: "一张表格，其中显示有失败。", skipped: "中间略过。",
		link: "%s 的链接", dot: "点", line: "第 %s 行", to: "到", and: "和", about: "大约", failed: "失败",
		unlike: "不等于", less: "小于", more: "大于", fullStop: "。",
	}
)

func wordingFor(language string) *wording {
	if language == "zh" {
		return &chinese
	}
	return &english
}
