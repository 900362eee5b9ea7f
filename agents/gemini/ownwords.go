package gemini

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"earshot/agents"
	"earshot/agents/internal/screen"
	"earshot/agents/terminal"
)

// fieldRows is how many rows a text field has before it scrolls.
const fieldRows = 3

// answerInOwnWords pastes into the part's text field, and presses Enter only when it sees those words alone there.
func answerInOwnWords(ctx context.Context, press terminal.Press, part agents.Part, words string) error {
	if len(part.Options) > 0 {
		toField := screen.Key(strconv.Itoa(ownNumber(part)))
		if err := press(ctx, toField, func(s screen.Screen) bool { return shows(dialog(s), part, nil) }); err != nil {
			return err
		}
	}
	err := press(ctx, screen.Pasted(words), func(s screen.Screen) bool { return field(dialog(s), part) != nil })
	if err != nil {
		return err
	}
	return press(ctx, screen.Enter, func(s screen.Screen) bool {
		rows := field(dialog(s), part)
		got, want := screen.Squeeze(strings.Join(rows, "")), screen.Squeeze(words)
		label := folded().FindStringIndex(strings.Join(rows, " "))
		return rows != nil && (got == want || (label != nil && label[0] == 0) || (len(rows) == fieldRows && strings.HasSuffix(want, got)))
	})
}

// ownNumber is that of the row for the user's own words, which follows the options and any "All of the above".
func ownNumber(part agents.Part) int {
	if part.Multiple && len(part.Options) > 1 {
		return len(part.Options) + 2
	}
	return len(part.Options) + 1
}

// field returns the rows of the part's text field, or nil unless that has the keyboard.
func field(box []string, part agents.Part) (rows []string) {
	box, asked := belowQuestion(box, part)
	for _, line := range box {
		option := optionRow().FindStringSubmatch(line)
		switch {
		case rows != nil && slices.Contains([]string{"", "Done", "▼"}, line):
			return rows
		case rows != nil:
			rows = append(rows, line)
		case asked && len(part.Options) == 0 && strings.HasPrefix(line, ">"):
			rows = []string{strings.TrimSpace(line[1:])}
		case asked && option != nil && option[1] != "" && option[2] == strconv.Itoa(ownNumber(part)):
			rows = []string{option[4]}
		}
	}
	return rows
}
