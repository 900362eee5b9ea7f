package agents_test

import (
	"strings"
	"testing"

	"earshot/agents"
)

// A row is a field's name, a question and its options, with | between them.
func check(t *testing.T, want bool, rows string) {
	t.Helper()
	for row := range strings.Lines(strings.TrimSpace(rows)) {
		cells := strings.Split(strings.TrimSpace(row), "|")
		if agents.IsApproval(agents.Part{Text: cells[1], Options: cells[2:]}, cells[0]) != want {
			t.Errorf("%q: want %v", cells, want)
		}
	}
}

func TestApprovalsInTheShapeOfAQuestion(t *testing.T) {
	check(t, true, `
		|Run rm -rf build?|Allow|Deny
		|Run it?|allow_once|allow_always|reject_once
		|Run it?|allowForSession|cancel
		|Run it?|1. ✅ Allow once (Recommended)|2. Cancel
		|Run it?|Always allow|Not now
		|Run it?|Yes|Deny
		|Run it?|Go|Don’t allow
		|Run it?|Yes|Yes, and don't ask again for npm|No
		|Run it?|Allow git push|Block
		|Network|Grant network access|No thanks
		|Apply the patch?|Accept|Decline
		|Here is the plan|Approve|Request changes
		|Here is the plan|Approve the plan and continue|Revise
		|Ready to code?|Yes, auto-accept edits|No, keep planning
		|Ready to code?|Yes, implement this plan|Stay in Plan mode
		|运行命令？|允许|拒绝
		|运行命令？|始终允许|仅本次允许|取消
		|執行命令？|允許|不允許
		|运行命令？|允许删除文件|不要
		|计划如下|批准计划|修改
		approve|Delete the branch?
		isApproved|Delete the branch?|Yes|No
		allow_write|Edit main.go?|true|false
		Permission|Run npm install?|Yes|No
		|Allow Claude to run npm install?|Yes|No
		|Do you approve this plan?|Yes|No
		|Do I have your permission to push?|OK|Cancel
		|Shall I go ahead with this plan?|Yes|No
		|是否允许执行此命令？|是|否`)
}

func TestOrdinaryQuestions(t *testing.T) {
	check(t, false, `
		|Add tests too?|Yes|No
		confirm|Go on?|Yes please|No thanks
		|需要写测试吗？|是|否
		|Which database?|SQLite|Postgres
		|What is its name?
		|Allow null values?|Yes|No
		allow_nulls|May the column be empty?|Yes|No
		|What about duplicates?|Reject duplicates|Merge them
		|What about duplicates?|Allow duplicates|Keep the newest
		|重复的怎么办？|允许重复|合并
		|Which kind of filter?|Allow list|Deny list
		|Which kind of filter?|Allowlist|Denylist|No filter
		|Which flow?|Authorization code|Client credentials|None
		|Which tests?|Acceptance tests|No tests
		Permission|Which mode for the file?|0600|0644
		|Who needs to approve a merge?|One reviewer|Two reviewers
		Plan|Which plan?|Free|Pro`)
}
