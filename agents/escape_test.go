package agents

import (
	"testing"

	"earshot/test/testkit/must"
)

func TestOnlyAnAgentsOwnCommandsAreEscaped(t *testing.T) {
	commands := Commands{Prefixes: "/$", Words: []string{"exit"}}
	for _, command := range []string{"/clear", " \n$memory", "\u3000\ufeff\u200b/init", "Exit", "exit\u200b"} {
		must.Equal(t, commands.Escape(command), "Request: "+command)
	}
	for _, text := range []string{"", "see /etc", "!important", "exit the loop"} {
		must.Equal(t, commands.Escape(text), text)
	}
}
