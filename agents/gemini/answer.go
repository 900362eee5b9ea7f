package gemini

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"earshot/agents"
	"earshot/agents/internal/screen"
	"earshot/agents/terminal"
	"earshot/internal/lazy"
	"earshot/internal/notices"
)

// maxOptions leaves the three rows that Gemini CLI adds a key of one digit too.
const maxOptions = 6

// Answer presses the options' digits, each only while the dialog shows the part that it answers.
func (Agent) Answer(ctx context.Context, press terminal.Press, question agents.Question, labels [][]string) error {
	for i, part := range question.Parts {
		if err := answerPart(ctx, press, part, labels[i]); err != nil {
			return err
		}
	}
	if len(question.Parts) == 1 {
		return nil
	}
	return press(ctx, screen.Enter, func(s screen.Screen) bool { return reviews(dialog(s), question, labels) })
}

func answerPart(ctx context.Context, press terminal.Press, part agents.Part, labels []string) error {
	if len(part.Options) > maxOptions {
		return notices.AnswerNotTaken.Err()
	}
	if words, own := part.OwnWords(labels); own {
		return answerInOwnWords(ctx, press, part, words)
	}
	var numbers []int
	for _, label := range labels {
		numbers = append(numbers, slices.Index(part.Options, label)+1)
	}
	if part.Multiple {
		numbers = append(numbers, ownNumber(part)+1) // "Done"
	}
	for i, number := range numbers {
		err := press(ctx, screen.Key(strconv.Itoa(number)), func(s screen.Screen) bool { return shows(dialog(s), part, numbers[:i]) })
		if err != nil {
			return err
		}
	}
	return nil
}

var optionRow = lazy.Regexp(`^(●)? *(\d)\. +(\[[ x]\])? *(.*)$`)

// shows reports whether the box asks this part, with the cursor on one of its options and just those numbers ticked.
// A small window shows only some of the options.
func shows(box []string, part agents.Part, ticked []int) bool {
	box, asked := belowQuestion(box, part)
	cursor := 0
	for _, line := range box {
		row := optionRow().FindStringSubmatch(line)
		if row == nil {
			if cursor == 0 && strings.HasPrefix(line, "●") {
				return false
			}
			continue
		}
		number, _ := strconv.Atoi(row[2])
		allOfThem := number == len(part.Options)+1 && len(ticked) == len(part.Options)
		if (row[3] == "[x]") != slices.Contains(ticked, number) && !allOfThem {
			return false
		}
		if number < 1 || number > len(part.Options) {
			continue
		}
		if !strings.HasPrefix(letters(part.Options[number-1]), letters(row[4])) {
			return false
		}
		if row[1] != "" {
			cursor = number
		}
	}
	return asked && cursor > 0 && (len(ticked) == 0 || cursor == ticked[len(ticked)-1])
}

// belowQuestion returns the rest of the box, and whether it asks this part.
func belowQuestion(box []string, part agents.Part) (rest []string, asks bool) {
	if !isQuestion(box) {
		return nil, false
	}
	// The question may have numbered lines of its own.
	asked, want := "", letters(part.Text)
	for box = box[1:]; len(box) > 0 && (asked == "" || len(asked) < len(want)); box = box[1:] {
		if !strings.HasPrefix(box[0], "←") { // the row of tabs
			asked += letters(box[0])
		}
	}
	return box, asked == want
}

// reviews reports whether the box is the last page, and lists these answers.
func reviews(box []string, question agents.Question, labels [][]string) bool {
	_, list, found := strings.Cut(strings.Join(box, "\n"), "\nReview your answers:\n")
	answers := strings.Split(list, " → ")[1:]
	if !isQuestion(box) || !found || len(answers) != len(labels) {
		return false
	}
	for i, part := range question.Parts {
		chosen := slices.DeleteFunc(slices.Clone(part.Options), func(option string) bool { return !slices.Contains(labels[i], option) })
		if words, own := part.OwnWords(labels[i]); own {
			chosen = []string{words}
		}
		if !strings.HasPrefix(letters(answers[i]), letters(strings.Join(chosen, ""))) {
			return false
		}
	}
	return true
}

// letters is what remains of a text after Markdown and wrapping.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}
