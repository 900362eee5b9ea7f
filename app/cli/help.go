package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"earshot/internal/i18n"
)

// firstCommands are those that a new user needs, in the order of need.
var (
	firstCommands = []string{"setup", "settings", "doctor", "wake", "autostart", "quit"}
	firstGroup    = kong.Group{Key: "first", Title: i18n.Mark("Getting started:")}
)

// groupCommands puts firstCommands at the top of the help, so that they are not lost among those for scripts.
func groupCommands(root *kong.Node) {
	rank := func(command *kong.Node) int {
		if at := slices.Index(firstCommands, command.Name); at >= 0 {
			return at
		}
		return len(firstCommands)
	}
	slices.SortStableFunc(root.Children, func(a, b *kong.Node) int { return rank(a) - rank(b) })
	for _, command := range root.Children {
		command.Group = &kong.Group{Key: "rest", Title: "Commands:"}
		if slices.Contains(firstCommands, command.Name) {
			command.Group = &firstGroup
		}
	}
}

// parserPhrases are the lines that kong writes by itself, in English only. The first that fits is taken.
var parserPhrases = []string{
	i18n.Mark("Usage: %s"),
	i18n.Mark("Arguments:"),
	i18n.Mark("Flags:"),
	i18n.Mark("Commands:"),
	firstGroup.Title,
	i18n.Mark(`Run "%s <command> --help" for more information on a command.`),
	i18n.Mark("unexpected argument %s, did you mean one of %s?"),
	i18n.Mark("unexpected argument %s, did you mean %s?"),
	i18n.Mark("unexpected argument %s"),
	i18n.Mark("unknown flag %s, did you mean one of %s?"),
	i18n.Mark("unknown flag %s, did you mean %s?"),
	i18n.Mark("unknown flag %s"),
	i18n.Mark("expected one of %s"),
	i18n.Mark("expected %s"),
	i18n.Mark("%s: expected string value but got %s"),
	i18n.Mark("%s must be one of %s but got %s"),
	i18n.Mark("%s and %s can't be used together"),
}

// translateParser translates a line if it is one of parserPhrases.
func translateParser(line string) string {
	for _, phrase := range parserPhrases {
		pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(phrase), "%s", "(.+?)") + "$")
		if parts := pattern.FindStringSubmatch(line); parts != nil {
			var args []any
			for _, part := range parts[1:] {
				args = append(args, part)
			}
			return i18n.Tf(phrase, args...)
		}
	}
	return line
}

// printHelp is kong's own help in the current language.
func printHelp(options kong.HelpOptions, parsed *kong.Context) error {
	if parsed.Selected() == nil {
		groupCommands(parsed.Model.Node)
	}
	if i18n.Language() == i18n.English {
		return kong.DefaultHelpPrinter(options, parsed)
	}
	translateHelp(parsed.Model.Node)
	parsed.Model.HelpFlag.Help = i18n.T("Show context-sensitive help.")
	var page strings.Builder
	out := parsed.Stdout
	parsed.Stdout = &page
	if err := kong.DefaultHelpPrinter(options, parsed); err != nil {
		return err
	}
	lines := strings.Split(page.String(), "\n")
	for i, line := range lines {
		if line != "" && line[0] != ' ' {
			lines[i] = translateParser(line)
		}
	}
	_, err := fmt.Fprint(out, strings.Join(lines, "\n"))
	return err
}

func translateHelp(node *kong.Node) {
	node.Help = i18n.T(node.Help)
	for _, flag := range node.Flags {
		flag.Help = i18n.T(flag.Help)
	}
	for _, argument := range node.Positional {
		argument.Help = i18n.T(argument.Help)
	}
	for _, child := range node.Children {
		translateHelp(child)
	}
}
