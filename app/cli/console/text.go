// Package console is what the command lines of earshot and of its bridge share: safe output, questions and exit statuses.
package console

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// IsTerminal is false for a pipe or a file.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// isControl reports whether a character could move a terminal's cursor or reorder what it shows.
func isControl(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// Escape spells out the control characters, other than those in keep.
func Escape(text, keep string, spell func(rune) string) string {
	var out strings.Builder
	for _, r := range text {
		if isControl(r) && !strings.ContainsRune(keep, r) {
			out.WriteString(spell(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func backslashed(r rune) string { return strings.Trim(strconv.QuoteRuneToASCII(r), "'") }

// Harmless escapes every control character but line breaks and tabs.
func Harmless(text string) string { return Escape(text, "\n\t", backslashed) }

// OneLine escapes every control character.
func OneLine(text string) string { return Escape(text, "", backslashed) }

// Print prints a line. Control characters are escaped for a terminal, and kept for a pipe or a file.
func Print(text string) error {
	if IsTerminal(os.Stdout) {
		text = Harmless(text)
	}
	_, err := fmt.Println(text)
	return err
}

// Confirmer returns a function that asks a question on the terminal, or with yes one that agrees to all.
func Confirmer(yes bool) func(question string) bool {
	answers := bufio.NewScanner(os.Stdin)
	return func(question string) bool {
		if yes {
			return true
		}
		fmt.Print(OneLine(question), " [y/N] ")
		if !answers.Scan() || !IsTerminal(os.Stdin) {
			fmt.Println()
		}
		answer := strings.ToLower(strings.TrimSpace(answers.Text()))
		return answer == "y" || answer == "yes" || answer == "是"
	}
}
