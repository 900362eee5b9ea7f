package shellword

import (
	"os/exec"
	"strings"
	"testing"
	"unicode/utf8"

	"earshot/test/testkit/must"
)

func TestSplitAgreesWithSh(t *testing.T) {
	for _, line := range []string{
		"  ssh\tme@devbox  -p 22 ", `ssh -o 'ProxyCommand=nc %h $PORT | cat' "dev box"`, `a\ b \' "\"\\\$ \n" '\' x""y '' 开发机`,
		`ssh -F ~/config '~/kept' a~/b ""~/c`, `"a;b" \; "it's"`,
	} {
		sh := exec.Command("sh", "-c", `printf '%s\0' `+line)
		sh.Env = []string{"HOME=/home/some one"}
		out, err := sh.Output()
		must.Equal(t, err, nil)
		words, err := split(line, "/home/some one", true)
		must.Equal(t, err, nil)
		must.Equal(t, strings.Join(words, "\x00")+"\x00", string(out))
	}
}

func TestSplitSaysWhatItCannotRead(t *testing.T) {
	for line, cause := range map[string]string{
		`ssh 'devbox`: "a ' in the command is never closed", `ssh "a\"`: `a " in`, `ssh a\`: "ends in a backslash",
		"ssh a | tee log": "so | has", `ssh "$HOST"`: "so $ has", "ssh a; ssh b": "so ; has",
	} {
		_, err := split(line, "", true)
		must.Equal(t, err != nil, true)
		must.Contain(t, err.Error(), cause)
	}
}

func TestSplitKeepsAWindowsPath(t *testing.T) {
	words, _ := split(`C:\Tools\plink.exe "D:\my keys\"`, "", false)
	must.Equal(t, words, []string{`C:\Tools\plink.exe`, `D:\my keys\`})
}

func FuzzSplitUndoesJoin(f *testing.F) {
	f.Add("ssh", "me@devbox", true)
	f.Add(`it's "$5" \`, "", true)
	f.Add(`C:\it's`, "~/a b", false)
	f.Fuzz(func(t *testing.T, first, second string, escapes bool) {
		if !utf8.ValidString(first) || !utf8.ValidString(second) {
			t.Skip("JSON carries only UTF-8")
		}
		words, err := split(Join([]string{first, second}), "/home/me", escapes)
		must.Equal(t, err, nil)
		must.Equal(t, words, []string{first, second})
	})
}
