package cli

import "github.com/alecthomas/kong"

// Commands is the tree of commands with their English help. docs/reference/commands.md is generated from it.
func Commands() *kong.Node {
	return kong.Must(&grammar{}, kong.Name("earshot")).Model.Node
}
