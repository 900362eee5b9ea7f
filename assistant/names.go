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
	// keptNames is how many of a session's names stay good: the first, and the latest.
	keptNames = 4
)

var agentNames = []string{"Claude", "Codex", "Gemini", "OpenCode"}

// name gives a session a name that no other has had: its title, or else its agent, told apart by folder or by number.
// Its earlier names still lead to it, because agents make up a title after the user has learnt the name.
func (a *Assistant) name(s *session) {
	owners := map[string]*session{}
	for _, other := range a.sessions {
		for _, name := range other.names {
			owners[grammar.NameKey(name)] = other
		}
	}
	base := speakableName(s.info.Title)
	if grammar.NameKey(base) == "" {
		base = s.info.Agent
		if twin := owners[grammar.NameKey(s.withHost(base))]; twin != nil && twin.folderName() != s.folderName() {
			base = strings.TrimSpace(base + " " + s.folderName())
		}
	}
	base = s.withHost(base)
	taken := func(name string) bool {
		owner := owners[grammar.NameKey(name)]
		return owner != nil && owner != s
	}
	s.spokenName = base
	for n := 2; taken(s.spokenName); n++ {
		s.spokenName = base + " " + strconv.Itoa(n)
	}
	if !slices.Contains(s.names, s.spokenName) {
		s.names = append(s.names, s.spokenName)
	}
	if len(s.names) > keptNames {
		s.names = slices.Delete(s.names, 1, 2)
	}
}

func (s *session) withHost(name string) string {
	if s.info.Host == "" {
		return name
	}
	return name + " on " + speakableName(s.info.Host)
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
	var known []grammar.Known
	for _, s := range a.sessions {
		agent, folder := s.info.Agent, s.folderName()
		aliases := []string{s.info.Title, agent, agent + " " + folder, folder + " " + agent}
		if agent == "Claude" {
			aliases = append(aliases, "Claude Code")
		}
		topics := []string{folder}
		if s.info.Host != "" {
			// Another host chooses these words, and could choose those of a task. Its own name may be "staging".
			topics = slices.Concat(topics, aliases, []string{speakableName(s.info.Host)})
			aliases = []string{s.withHost(agent)}
			if slices.Contains(agentNames, agent) {
				aliases = append(aliases, agent)
			}
		}
		known = append(known, grammar.Known{Names: s.names, Aliases: aliases, Topics: topics})
	}
	for _, at := range order.Fits(known) {
		fitting = append(fitting, a.sessions[at])
	}
	return fitting
}
