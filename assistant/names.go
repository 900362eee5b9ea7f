package assistant

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"earshot/assistant/grammar"
	"earshot/internal/bounded"
)

const (
	nameWords  = 5
	nameLength = 48 // characters
)

// name gives a session a name that no other has: its title, or else its agent, told apart by folder or by number.
// The others keep theirs, so that a name which the user has learnt stays good.
func (a *Assistant) name(s *session) {
	others := slices.DeleteFunc(slices.Clone(a.sessions), func(other *session) bool { return other == s })
	taken := func(name string) bool {
		return slices.ContainsFunc(others, func(other *session) bool { return grammar.SameName(other.spokenName, name) })
	}
	base := speakableName(s.info.Title)
	if base == "" {
		base = s.info.Agent
		twin := slices.IndexFunc(others, func(other *session) bool { return other.spokenName == base })
		if twin >= 0 && others[twin].folderName() != s.folderName() {
			base = strings.TrimSpace(base + " " + s.folderName())
		}
	}
	s.spokenName = base
	for n := 2; taken(s.spokenName); n++ {
		s.spokenName = base + " " + strconv.Itoa(n)
	}
}

func (s *session) folderName() string { return speakableName(filepath.Base(s.info.Folder)) }

// speakableName is the first few words of a title or a folder's name, without the signs between them.
func speakableName(text string) string {
	words := strings.FieldsFunc(bounded.Prefix(text, 20*nameLength), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && r != '\''
	})
	name := []rune(strings.Join(words[:min(len(words), nameWords)], " "))
	return string(name[:min(len(name), nameLength)])
}

// named returns the sessions that an order's NAME fits. A branch is no name, because "switch to main" is a task.
func (a *Assistant) named(order grammar.Order) (fitting []*session) {
	var names [][]string
	for _, s := range a.sessions {
		agent, folder := s.info.Agent, s.folderName()
		names = append(names, []string{s.spokenName, s.info.Title, agent, folder, agent + " " + folder, folder + " " + agent})
	}
	for _, at := range order.Names(names) {
		fitting = append(fitting, a.sessions[at])
	}
	return fitting
}
