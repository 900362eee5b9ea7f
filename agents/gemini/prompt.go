package gemini

import (
	"path"
	"slices"
	"strings"

	"earshot/agents/terminal"
	"earshot/internal/lazy"
)

var (
	// attachments follow a prompt that mentions a file or a sub-agent.
	attachments = lazy.Regexp(`(?s)\n(--- Content from referenced files ---|<system_note>)\n.*`)
	// mention is the name after an @, and the line numbers that Gemini CLI takes off it.
	mention = lazy.Regexp(`^((?:\.*[^\s.,;:#!?()\[\]{}"'\x60])+)(?:[:#]L?\d+(?:[-:]L?\d+)?)?`)
	quoting = strings.NewReplacer(`"`, "", `\`, "")
)

func withoutAttachments(prompt string) string { return attachments().ReplaceAllString(prompt, "") }

// Quotes compares the whole prompt. In place of a mention Gemini CLI may put the path of a file that has it in its name.
func (Agent) Quotes(heard, prompt string) bool {
	got, want := strings.Split(heard, "@"), strings.Split(withoutAttachments(prompt), "@")
	return terminal.SameText(got[0], want[0]) && slices.EqualFunc(got[1:], want[1:], sameMention)
}

// sameMention compares the text from one @ to the next.
func sameMention(got, want string) bool {
	if terminal.SameText(quoting.Replace(got), quoting.Replace(want)) {
		return true
	}
	file, name := mention().FindStringSubmatch(got), mention().FindStringSubmatch(want)
	return file != nil && name != nil && terminal.SameText(got[len(file[0]):], want[len(name[0]):]) &&
		strings.Contains(strings.ToLower(file[1]), strings.ToLower(path.Base(name[1])))
}
