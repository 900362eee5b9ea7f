// Package speakable turns what agents write into what a voice can say. It names code blocks and tables without reading them,
// shortens paths and URLs, splits identifiers, and sums up a long reply. Its own few words are in the text's language,
// if that is English or Chinese.
package speakable

import "strings"

// sentence is one thing to say.
type sentence struct {
	text string
	// failure is true if it may report that something went wrong.
	failure bool
	// listed is true of a list's items, which may be the options of a question before them.
	listed bool
}

// Text is what to say, in one language.
type Text struct {
	// Language is an ISO 639-1 code.
	Language string
	// Words has a sentence on each line.
	Words string
}

// Markdown is the whole of a message.
func Markdown(message string) Text {
	language, sentences := read(message)
	return textOf(language, sentences)
}

// Plain is the whole of a text in which nothing is markup, such as a draft or an option's label.
func Plain(text string) Text {
	language := Language(text)
	return textOf(language, wordingFor(language).sentences(text, false))
}

func textOf(language string, sentences []sentence) Text {
	lines := make([]string, len(sentences))
	for i, s := range sentences {
		lines[i] = s.text
	}
	return Text{language, strings.Join(lines, "\n")}
}

// Stream makes Markdown speakable while it is still being written.
type Stream struct {
	message strings.Builder
	given   int // sentences
	// atBoundary is true from a mark that may end a sentence until the next word.
	atBoundary bool
}

// Add returns the sentences that more text has completed, if any. One is complete when the next has begun.
func (s *Stream) Add(more string) Text {
	s.message.WriteString(more)
	if !s.atBoundary && !strings.ContainsAny(more, sentenceMarks+"\n") {
		return Text{}
	}
	s.atBoundary = strings.LastIndexAny(more, sentenceMarks+"\n") >= strings.LastIndexFunc(more, isWordCharacter)
	return s.take(1)
}

// InCode reports whether the text so far ends inside a code block.
func (s *Stream) InCode() bool { return strings.Count(s.message.String(), "```")%2 == 1 }

// End returns the rest.
func (s *Stream) End() Text { return s.take(0) }

func (s *Stream) take(unfinished int) Text {
	language, sentences := read(s.message.String())
	complete := len(sentences) - unfinished
	if complete <= s.given {
		return Text{}
	}
	fresh := sentences[s.given:complete]
	s.given = complete
	return textOf(language, fresh)
}
