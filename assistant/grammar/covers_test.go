package grammar

import "testing"

func TestCovers(t *testing.T) {
	const old = "Delete the old migrations."
	for want, cases := range map[bool][][3]string{ // before, after, said
		true: {
			{"Fix the login test.", "Fix it and add a test.", "Also add a test."},
			{"", "Fix the login test.", "The login test is broken."},
			{"", "Add retries to the HTTP client.", "Um, could you, like, add a retry to the HTTP client, please?"},
			{"", "Remove the unused imports.", "I want you to get rid of the unused imports."},
			{"", "Set the timeout to 5 seconds.", "Change the timeout to five seconds."},
			{"", "Use Postgres.", "No, use Postgres instead."},
			{"", "Fix the parser's crash on empty input.", "The parser crashes on empty input."},
			{"", "Do not modify the tests or the docs.", "Don't touch the tests or the docs."},
			{old, "Delete the old migrations, except the ones from this year.", "But keep the ones from this year."},
			{old, old + " Keep this year's.", "But keep the ones from this year."},
			{old, old + " Only in staging.", "Only in staging."},
			{old, old, "Delete the old migrations."},
			{old, old, "Okay, thanks."},
			{"", "修复登录测试。", "嗯，登录测试坏了。"},
			{"修复登录测试。", "修复登录测试，并添加一个测试。", "另外再加一个测试。"},
			{"删除旧的迁移。", "删除旧的迁移，今年的除外。", "但是保留今年的。"},
		},
		false: {
			{old, old, "But keep the ones from this year."},
			{old, old, "Keep the old migrations."},
			{old, "Delete the old migrations from this year.", "But keep the ones from this year."},
			{old, "Please delete the old migrations.", "Also add a test."},
			{old, old + " Use staging.", "Only in staging."},
			{old, old, "Don't."},
			{"Don't push.", "Don't push.", "Push."},
			{"Don't push.", "Don't push. Change the tests.", "Don't change the tests."},
			{"", "Don't touch the tests. Push.", "Don't touch the tests. Don't push."},
			{"", "Keep the logs.", "Don't keep the logs."},
			{"", "Don't delete the logs.", "Delete the logs."},
			{"", "Fix the login test.", "Fix the login test and update the README."},
			{"", "Deploy. Make the tests pass.", "Deploy if the tests pass."},
			{"", "Deploy the staging server.", "Deploy the staging server after the backup."},
			{"", "Set the idle connection timeout to 3 seconds.", "Set the idle connection timeout to 30 seconds."},
			{"", "Rename foo.", "Rename foo to bar."},
			{"", "", "Add a test."},
			{"删除旧的迁移。", "删除今年旧的迁移。", "但是保留今年的。"},
			{"", "修改测试。", "不要改测试。"},
			{"", "修复登录。", "修复登录，然后更新文档。"},
		},
	} {
		for _, c := range cases {
			if got := Covers(c[0], c[1], c[2]); got != want {
				t.Errorf("Covers(%q, %q, %q) = %v", c[0], c[1], c[2], got)
			}
		}
	}
}
