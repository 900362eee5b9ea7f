package cli

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// respell takes `help COMMAND` and `--version`, which people try before they have read anything.
func respell(args []string) []string {
	switch {
	case len(args) > 0 && args[0] == "help":
		return slices.Concat(args[1:], []string{"--help"})
	case slices.Equal(args, []string{"--version"}):
		return []string{"version"}
	}
	return args
}

// route names the command that args select, and ends flag parsing after a verbatim one.
func route(node *kong.Node, args []string) (command string, routed []string) {
	depth := 0
	for ; depth < len(args); depth++ {
		i := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == args[depth] })
		if i < 0 {
			break
		}
		node = node.Children[i]
	}
	command = strings.Join(append([]string{"earshot"}, args[:depth]...), " ")
	rest := args[depth:]
	asksForHelp := len(rest) == 1 && (rest[0] == "--help" || rest[0] == "-h")
	if depth == 0 || !node.Tag.Has("verbatim") || len(rest) == 0 || asksForHelp {
		return command, args
	}
	// A "--" of the user's own may come before any of the arguments.
	if i := slices.Index(rest, "--"); i >= 0 && i < len(node.Positional) {
		rest = slices.Concat(rest[:i], rest[i+1:])
	}
	return command, slices.Concat(args[:depth], []string{"--"}, rest)
}

func wordless(root *kong.Node, args []string) bool {
	return len(args) > 0 && slices.ContainsFunc(root.Children, func(child *kong.Node) bool {
		return child.Name == args[0] && child.Tag.Has("wordless")
	})
}
