package reference_test

import (
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"earshot/app/cli"
	"earshot/test/testkit/must"
)

func TestTheCommandsPageIsCurrent(t *testing.T) {
	page := section("Every command", "Command", "What it does")
	for _, command := range cli.Commands().Leaves(true) {
		page += commandRow(command)
	}
	must.Contain(t, page, "| `binding add NAME` |")
	must.Contain(t, page, "`--key-env VAR`")
	checkPage(t, "commands.md", page)
}

// commandRow has a command's usage, then its help and that of each argument and flag.
func commandRow(command *kong.Node) string {
	var usage []string
	for node := command; node.Parent != nil; node = node.Parent {
		usage = append([]string{node.Name}, usage...)
	}
	help := []string{command.Help}
	for _, alias := range command.Aliases {
		help[0] += " Also spelt " + backticked(alias) + "."
	}
	for _, argument := range command.Positional {
		name := strings.ToUpper(argument.Name)
		help = append(help, backticked(name)+": "+argument.Help)
		if argument.IsCumulative() {
			name += "..."
		}
		if !argument.Required {
			name = "[" + name + "]"
		}
		usage = append(usage, name)
	}
	for _, flag := range command.Flags {
		if !flag.Hidden {
			help = append(help, backticked(flagUsage(flag))+": "+flag.Help)
		}
	}
	return row(backticked(strings.Join(usage, " ")), strings.Join(help, "<br>"))
}

func flagUsage(flag *kong.Flag) string {
	usage := "--" + flag.Name
	if flag.Short != 0 {
		usage = "-" + string(flag.Short) + ", " + usage
	}
	if flag.Tag.Negatable != "" {
		usage += ", --no-" + flag.Name
	}
	if !flag.IsBool() {
		usage += " " + flag.FormatPlaceHolder()
	}
	return usage
}
