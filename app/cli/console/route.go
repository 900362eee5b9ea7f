package console

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// Route names the command that args select, and ends flag parsing after a verbatim one.
func Route(node *kong.Node, args []string) (command string, routed []string) {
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
