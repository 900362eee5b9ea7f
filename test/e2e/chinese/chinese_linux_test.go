// Package chinese_test runs the real binary under a Chinese locale.
package chinese_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

const locale = "LANG=zh_CN.UTF-8"

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "keyring", "wm") }

// output is all that a command prints in an environment of its own, whether or not it fails.
func output(p *program.Program, variable string, args ...string) string {
	cmd := p.Command(args...)
	cmd.Env = append(cmd.Env, variable)
	out, _ := cmd.CombinedOutput()
	return string(out)
}

func TestCommandsFollowTheLocaleUnlessTheSettingOverridesIt(t *testing.T) {
	p := program.Fresh(t)
	for line, want := range map[string]string{
		"draft set --help": "新的内容",
		"staus":            `earshot: 无法识别参数 staus，是否想输入 "status"？`,
		"status --jsn":     "未知选项 --jsn",
		"draft":            "需要以下之一",
		"status":           "earshot: NOT_RUNNING: Earshot 未运行。",
		"binding add a --provider=openai --key-stdin --key-env=A": "--key-stdin 和 --key-env 不能同时使用",
	} {
		must.Contain(t, output(p, locale, strings.Fields(line)...), want)
	}
	help := output(p, locale, "--help")
	for line := range strings.Lines(help) {
		if line != "\n" && !regexp.MustCompile(`\p{Han}`).MatchString(line) {
			t.Errorf("the help has a line without Chinese: %s", line)
		}
	}
	if _, err := os.Stat(filepath.Join(p.Folder, "earshot", "earshot.db")); err == nil {
		t.Error("looking for the language made a settings file")
	}
	must.Contain(t, output(p, locale, "config", "list"), "允许与云端服务商通话")

	p.Set("ui.language", "English")
	must.Contain(t, output(p, locale, "--help"), "Usage:")
	p.Set("ui.language", "简体中文")
	must.Equal(t, output(p, "LC_ALL=C", "--help"), help)
	must.Equal(t, output(p, locale, "config", "set", "ui.language", "fr"),
		"earshot: SETTING_INVALID: 设置值无效，未作更改。请修改后重试。（ui.language：请填写 auto、en 或 zh-Hans）\n")
}

func TestTheTrayFollowsTheLocaleAndChangesLanguageAsItRuns(t *testing.T) {
	bus, err := dbus.ConnectSessionBus()
	must.Equal(t, err, nil)
	defer bus.Close()
	notifications := desktop.KeepNotifications(t)

	p := program.New(t)
	p.Env = append(p.Env, locale)
	p.Start()
	awaitMenu := func(label string) {
		menu := bus.Object(fmt.Sprintf("org.kde.StatusNotifierItem-%d-1", p.Process()), "/StatusNotifierItem/menu")
		desktop.Await(t, label, func() bool {
			return strings.Contains(fmt.Sprint(menu.Call("com.canonical.dbusmenu.GetLayout", 0, int32(0), int32(-1), []string{}).Body), label)
		})
	}
	awaitMenu("开始免提对话")

	agent := p.AttachAgent()
	agent.Next(fakeagent.Say("Cancel")) // like the draft, a phrase that has a translation
	p.Run("draft", "set", "Ready")
	must.Contain(t, p.Run("status"), "草稿：      Ready\n")
	must.Equal(t, p.Status().Session.State, protocol.SessionIdle)
	must.Equal(t, p.Run("say", "发送"), "已发送。")
	must.Equal(t, agent.Prompts(), []string{"Ready"})
	must.Equal(t, p.AwaitNotice(notices.AgentDone).Notice.Text, "已完成。Cancel")
	desktop.Await(t, "a notification", func() bool { return notifications() != "" })
	must.Contain(t, notifications(), " 已完成。 [] ")

	// An error is in the language of the command that asked, not in the tray's.
	must.Contain(t, output(p, "LC_ALL=C", "config", "set", "live", "maybe"), "(live: write on or off)")
	must.Contain(t, p.Status().Notice.Text, "（live：请填写 on 或 off）")

	p.Set("ui.language", "en")
	awaitMenu("Talk hands-free")
	must.Contain(t, p.Run("status"), "(live: write on or off)")
	p.Set("ui.language", "auto")
	awaitMenu("开始免提对话")
	must.Equal(t, p.Status().Language, i18n.Chinese)
}
