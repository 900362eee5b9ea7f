package cli

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"

	"earshot/internal/view"
)

// parserPhrases are the lines that kong writes by itself, in English only. The first that fits is taken.
var parserPhrases = []string{
	view.Mark("Usage: %s"),
	view.Mark("Arguments:"),
	view.Mark("Flags:"),
	view.Mark("Commands:"),
	view.Mark(`Run "%s <command> --help" for more information on a command.`),
	view.Mark("unexpected argument %s, did you mean one of %s?"),
	view.Mark("unexpected argument %s, did you mean %s?"),
	view.Mark("unexpected argument %s"),
	view.Mark("unknown flag %s, did you mean one of %s?"),
	view.Mark("unknown flag %s, did you mean %s?"),
	view.Mark("unknown flag %s"),
	view.Mark("expected one of %s"),
	view.Mark("expected %s"),
	view.Mark("%s: expected string value but got %s"),
	view.Mark("%s must be one of %s but got %s"),
	view.Mark("%s and %s can't be used together"),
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
			return view.Tf(phrase, args...)
		}
	}
	return line
}

// printHelp is kong's own help in the current language.
func printHelp(options kong.HelpOptions, parsed *kong.Context) error {
	if view.Language() == view.English {
		return kong.DefaultHelpPrinter(options, parsed)
	}
	translateHelp(parsed.Model.Node)
	parsed.Model.HelpFlag.Help = view.T("Show context-sensitive help.")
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
	node.Help = view.T(node.Help)
	for _, flag := range node.Flags {
		flag.Help = view.T(flag.Help)
	}
	for _, argument := range node.Positional {
		argument.Help = view.T(argument.Help)
	}
	for _, child := range node.Children {
		translateHelp(child)
	}
}
