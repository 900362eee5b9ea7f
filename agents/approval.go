package agents

import (
	"regexp"
	"slices"
	"strings"

	"earshot/internal/lazy"
)

// The patterns are matched against plain(text).
const (
	granting = `allow|approve|accept|grant|permit|authori[sz]e|trust|允[许許]|批准|准[许許予]|授[权權予]|同意|接受|信任|放行`
	denying  = `deny|reject|decline|refuse|disallow|disapprove|拒[绝絕]|[驳駁]回`
	verdict  = `(` + granting + `|` + denying + `|allowed|approved|accepted|granted|denied|rejected|declined|consent)`
	// scope is what stands beside a verdict without making it a choice about something else.
	scope = `(yes|no|ok|i|please|always|never|once|only|just|now|forever|permanently|do|dont|not|and|for|in|with|all|it|is|the|this|that|these|` +
		`time|session|project|folder|workspace|plan|commands?|tools?|calls?|use|actions?|requests?|access|permissions?|edits?|changes?|` +
		`writes?|run|execution|execute|continue|proceed|remember|是|否|的|不|我|[请請]|[总總]是|始[终終]|永[远遠久]|一律|[仅僅]|[一本此这這该該]|次|[个個]|` +
		`全部|所有|[会會][话話]|期[间間]|[计計][划劃]|方案|命令|工具|操作|[请請]求|[访訪][问問]|修改|更改|[执執]行|[运運]行|[继繼][续續]|[并並])`
	agreeing = `yes|ok|okay|sure|true|confirm|proceed|continue|go ahead|是|好|可以|[确確][认認定]|[继繼][续續]`
	refusing = denying + `|no|not|never|dont|do not|block|cancel|false|否|不|取消|禁止`
	// wordEnd also holds after Chinese, which has no spaces.
	wordEnd = `(\b|\P{Latin}|$)`
)

var (
	// bareVerdict is "Allow once", "Yes, approve the plan" or 始终允许, and not "Reject duplicates".
	bareVerdict = lazy.Regexp(`^(` + scope + ` ?)*` + verdict + `( ?(` + scope + `|` + verdict + `))*$`)
	// grants is "Allow git push", which is an approval if another option refuses.
	grants    = lazy.Regexp(`^(` + scope + ` ?)*(` + granting + `)` + wordEnd)
	refuses   = lazy.Regexp(`^(` + refusing + `)` + wordEnd)
	agrees    = lazy.Regexp(`^(` + agreeing + `)` + wordEnd)
	namesList = lazy.Regexp(`^\w+ list\b`)
	// dialogPhrase is in the agents' own dialogs for permissions and plans.
	dialogPhrase = lazy.Regexp(`(dont|do not|never) ask (me )?again|auto (accept|approve)|manually approve|keep planning|bypass permissions|` +
		`(implement|execute|proceed with) (the|this) plan|不再[询詢][问問]`)
	// approvalField is the name of a field that holds a verdict.
	approvalField = lazy.Regexp(`\b(approved?|approval|permission|consent|granted|authori[sz]ed?)\b|批准|[审審]批|授[权權]|[许許]可`)
	// asksPermission is a question that asks for permission in so many words.
	asksPermission = lazy.Regexp(`^(approve|authori[sz]e|grant|permit)\b|\b(you|to) (approve|authori[sz]e|grant|permit|allow me)\b|` +
		`\b(your (permission|approval)|(permission|approval) (to|required|needed))\b|` +
		`\ballow (.{1,60} to (run|execute|access|read|write|edit|modify|delete|use|make|call|install|push)|(this|the) (command|tool|action|edit)|execution)\b|` +
		`\b(implement|execute|accept|proceed with|go ahead with) (the|this|my) plan\b|批准|是否授[权權]|允[许許].{0,30}([执執运運]行|[访訪][问問]|[写寫]入)|(同意|[执執]行).{0,4}[计計][划劃]`)

	camelHump = lazy.Regexp(`(\p{Ll})(\p{Lu})`)
	remark    = lazy.Regexp(`(?i)[(（](recommended|default|esc|\w|推[荐薦])[)）]|['’]`)
	word      = lazy.Regexp(`\pL+`)
)

// IsApproval reports whether a question's part really asks for a permission or for a plan's approval. A question
// with such a part is reported as an approval, and is never answered. field is the agent's name or heading for the part.
// In doubt it is an approval, since the user can still answer that in the agent.
func IsApproval(part Part, field string) bool {
	var labels []string
	for _, option := range part.Options {
		if label := plain(option); !namesList().MatchString(label) {
			labels = append(labels, label)
		}
	}
	offers := func(pattern func() *regexp.Regexp) bool { return slices.ContainsFunc(labels, pattern().MatchString) }
	if offers(bareVerdict) || offers(dialogPhrase) || (offers(grants) && offers(refuses)) {
		return true
	}
	field = plain(field)
	yesOrNo := len(part.Options) == 0 || offers(agrees)
	return yesOrNo && (bareVerdict().MatchString(field) || approvalField().MatchString(field) || asksPermission().MatchString(plain(part.Text)))
}

// plain is a text's words in lower case, so that "allow_once", "allowOnce" and "1. Allow once (Recommended)" are alike.
func plain(text string) string {
	text = camelHump().ReplaceAllString(remark().ReplaceAllString(text, ""), "$1 $2")
	return strings.ToLower(strings.Join(word().FindAllString(text, -1), " "))
}
