package chat

import (
	"bufio"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

// These tests run llama.cpp's server. Its model is too weak to follow a prompt, so flags decide how each answer ends.

const llamaKey = "llama-key"

func startLlama(t *testing.T, flags ...string) providers.Account {
	folder := filepath.Join(desktop.Tools(), "llama")
	if _, err := os.Stat(filepath.Join(folder, "installed")); err != nil {
		t.Skip("llama.cpp is not installed: run scripts/setup-llama")
	}
	lib := filepath.Join(folder, "lib")
	server := exec.CommandContext(t.Context(), filepath.Join(lib, "loader"), append([]string{
		"--library-path", lib, filepath.Join(lib, "llama-server"), "--model", filepath.Join(folder, "model.gguf"),
		"--chat-template-file", "testdata/tools.jinja", "--offline", "--host", "127.0.0.1", "--port", "0", "--api-key", llamaKey,
		"--threads", "1", "--parallel", "1", "--temp", "0", "--no-warmup",
	}, flags...)...)
	server.Env, server.SysProcAttr = []string{"HOME=" + t.TempDir()}, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	log, err := server.StderrPipe()
	must.Equal(t, err, nil)
	must.Equal(t, server.Start(), nil)
	t.Cleanup(func() { _ = server.Wait() })

	var written strings.Builder
	listening := regexp.MustCompile(`listening on (http://\S+)`)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		written.WriteString(lines.Text() + "\n")
		if found := listening.FindStringSubmatch(lines.Text()); found != nil {
			go func() {
				for lines.Scan() { // a full pipe would stop the server
				}
			}()
			return providers.Account{Endpoint: found[1], Model: "any", Key: llamaKey}
		}
	}
	t.Fatalf("llama-server ended:\n%s", &written)
	return providers.Account{}
}

// dialLlama offers the assistant's tools. A test of that package keeps the file true.
func dialLlama(t *testing.T, account providers.Account) *rig {
	var tools []providers.Tool
	raw, err := os.ReadFile("testdata/tools.json")
	must.Equal(t, err, nil)
	must.Equal(t, json.Unmarshal(raw, &tools), nil)
	return dial(t, account, tools)
}

// ending reads a whole reply. A loaded machine makes the model slow, which is no failure.
func (r *rig) ending() (text string, usage protocol.Usage, failure string) {
	for {
		switch e := next[providers.Event](r).(type) {
		case providers.ReplyText:
			text = e.Text
		case providers.Usage:
			usage = e.Total
		case providers.ModelFailed:
			if e.Notice.Code != notices.ChatSlow {
				failure = e.Notice.Detail
			}
		case providers.ReplyDone:
			return text, usage, failure
		}
	}
}

func TestLlamaTakesOurToolsAndAHistoryOfCalls(t *testing.T) {
	account := startLlama(t, "--ignore-eos", "--reverse-prompt", " ") // each answer ends with its first word
	r := dialLlama(t, account)
	must.Equal(t, r.SendText("Say hello."), nil)
	text, first, failure := r.ending()
	must.Equal(t, failure, "")
	must.Equal(t, []bool{text != "", first.InputTokens > 0, first.OutputTokens > 0}, []bool{true, true, true})

	c := r.Conn.(*conn)
	_ = c.do(func() {
		calls := make([]toolCall, 2)
		for i, arguments := range []string{`{"draft":"Fix the \"test\"."}`, `{"broken`} {
			calls[i].ID, calls[i].Type = "call_"+string(rune('a'+i)), "function"
			calls[i].Function.Name, calls[i].Function.Arguments = "update_working_draft", arguments
		}
		c.history.addTurn("Fix the test.")
		c.history.addReply("", calls)
	})
	must.Equal(t, r.SendResults([]providers.ToolResult{{ID: "call_a", Output: providers.Outcome{OK: true, Status: "OK"}}}), nil)
	_, total, failure := r.ending()
	must.Equal(t, failure, "")
	must.Equal(t, total.InputTokens > 2*first.InputTokens+40, true) // the calls and their results are in the prompt

	note, err := Complete(t.Context(), account, "Be brief.", "Say hello.")
	must.Code(t, err, "")
	must.Equal(t, note != "", true)

	account.Key = "wrong"
	r = dialLlama(t, account)
	must.Equal(t, r.SendText("Say hello."), nil)
	_, _, failure = r.ending()
	must.Contain(t, failure, "refused the key")
}

func TestLlamasLimitsAreNoticed(t *testing.T) {
	account := startLlama(t, "--ignore-eos", "--predict", "4", "--ctx-size", "256")
	r := dialLlama(t, account)
	for _, turn := range [][2]string{{"Say hello.", "cut off"}, {strings.Repeat("word ", 400), "context long enough"}} {
		must.Equal(t, r.SendText(turn[0]), nil)
		_, _, failure := r.ending()
		must.Contain(t, failure, turn[1])
	}
	_, err := Complete(t.Context(), account, "Be brief.", "Say hello.")
	must.Code(t, err, notices.ChatCut)
}

func TestAnInterruptionFreesLlama(t *testing.T) {
	account := startLlama(t, "--ignore-eos", "--context-shift", "--ctx-size", "512") // an answer never ends
	r := dialLlama(t, account)
	busy := func() bool {
		asked, err := http.NewRequestWithContext(t.Context(), http.MethodGet, account.Endpoint+"/slots", nil)
		must.Equal(t, err, nil)
		asked.Close, asked.Header = true, http.Header{"Authorization": {"Bearer " + llamaKey}}
		response, err := http.DefaultClient.Do(asked)
		must.Equal(t, err, nil)
		defer response.Body.Close()
		var slots [1]struct {
			Processing bool `json:"is_processing"`
		}
		must.Equal(t, json.NewDecoder(response.Body).Decode(&slots), nil)
		return slots[0].Processing
	}
	must.Equal(t, r.SendText("Say hello."), nil)
	next[providers.ReplyText](r)
	must.Equal(t, busy(), true)
	must.Equal(t, r.Interrupt(providers.Heard{}), nil)
	desktop.Await(t, "an idle server", func() bool { return !busy() })
}
