package local

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"earshot/internal/lazy"
	"earshot/providers/local/internal/text"
)

// maxPrompt is in bytes. Whisper reads the prompt on every pass, and keeps only its last 224 tokens.
// Terms that do not fit still act on the text.
const maxPrompt = 400

var (
	// commandWord matches what must stay out of a prompt, because Whisper may repeat a prompt that nobody said.
	commandWord = lazy.Regexp(`(?i)send|submit|\b(sent|yes|yeah|yep|ok|okay|sure|confirm|go ahead|do it|scratch|clear)\b|[发發]送|[发發]出|提交|撤[销銷]|清空|[确確][认認定]|^(好|是|[对對]|行|可以)[的吧啊]?$`)
	// codeName matches terms such as AGENT_BUSY, main.go and awaitPasted. After those Whisper writes prose in the same way.
	codeName = lazy.Regexp(`[^\pL\pM\pN '’+#-]|^\p{Ll}+\p{Lu}|\p{Ll}\p{Lu}.*\p{Ll}\p{Lu}|-.*-`)
)

// spelling applies the user's terms as they are at each moment.
type spelling struct {
	terms func() Terms

	mu       sync.Mutex
	builtFor Terms
	replacer text.Replacer
}

func (s *spelling) current() Terms {
	if s.terms == nil {
		return Terms{}
	}
	return s.terms()
}

func (s *spelling) replace(heard string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.current()
	if !slices.Equal(now.Vocabulary, s.builtFor.Vocabulary) || !maps.Equal(now.Replacements, s.builtFor.Replacements) {
		s.builtFor, s.replacer = now, text.NewReplacer(now.Replacements, now.Vocabulary)
	}
	return s.replacer.Replace(heard)
}

// prompt lists plain terms for Whisper to expect. If there are too many it has the last, which were added most recently.
func (s *spelling) prompt() string {
	var kept []string
	length := 0
	for _, term := range slices.Backward(s.current().Vocabulary) {
		term = strings.Join(strings.Fields(term), " ")
		if term != "" && length+len(term) <= maxPrompt && !commandWord().MatchString(term) && !codeName().MatchString(term) {
			kept, length = append(kept, term), length+len(term)+len(", ")
		}
	}
	if kept == nil {
		return ""
	}
	slices.Reverse(kept)
	return strings.Join(kept, ", ") + "."
}
