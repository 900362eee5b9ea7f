package xnu

import (
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

func TestCommandLine(t *testing.T) {
	for name, c := range map[string]struct{ answer, args, environment string }{
		"plain":             {"\x03\x00\x00\x00/bin/claude\x00\x00\x00claude\x00-p\x00a=b c\x00HOME=/Users/é\x00TMUX=x\x00\x00", "-p|a=b c", "HOME=/Users/é|TMUX=x"},
		"an empty argument": {"\x03\x00\x00\x00/bin/x\x00x\x00\x00y\x00A=1\x00", "|y", "A=1"},
		"retitled":          {"\x02\x00\x00\x00/bin/node\x00\x00claude\x00\x00\x00\x00\x00\x00A=1\x00", "", "A=1"},
		"withheld":          {"\x02\x00\x00\x00/bin/zsh\x00\x00\x00\x00zsh\x00-l\x00", "-l", ""},
		"cut short":         {"\xff\xff\xff\x7f/bin/x\x00x\x00y", "y", ""},
		"only a count":      {"\x00\x00\x00\x00", "", ""},
		"refused":           {"", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			args, environment := CommandLine([]byte(c.answer))
			must.Equal(t, []string{strings.Join(args, "|"), strings.Join(environment, "|")}, []string{c.args, c.environment})
		})
	}
}

func TestOnlyAWholeAnswerAboutAUnixSocketNamesAPeer(t *testing.T) {
	answer := make([]byte, Socket.Size)
	copy(answer[Socket.offset:], "/tmp/codex.sock\x00left over")
	for kind, want := range map[byte]string{2: "", 3: "/tmp/codex.sock"} {
		answer[256] = kind
		must.Equal(t, Peer(answer), want)
		must.Equal(t, Peer(answer[:100]), "")
	}
}

func TestSocketsArePickedFromAllDescriptors(t *testing.T) {
	file, socket, torn := "\x01\x00\x00\x00\x01\x00\x00\x00", "\x07\x01\x00\x00\x02\x00\x00\x00", "\x09\x00"
	must.Equal(t, Sockets([]byte(file+socket+torn)), []int32{263})
}
