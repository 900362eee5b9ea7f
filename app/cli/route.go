package cli

import (
	"slices"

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

func wordless(root *kong.Node, args []string) bool {
	return len(args) > 0 && slices.ContainsFunc(root.Children, func(child *kong.Node) bool {
		return child.Name == args[0] && child.Tag.Has("wordless")
	})
}
