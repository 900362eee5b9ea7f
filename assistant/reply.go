package assistant

import (
	"strings"

	"earshot/internal/bounded"
	"earshot/internal/lazy"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	// ReplyLimit is how much of a reply is kept, in bytes. A longer one loses its middle.
	ReplyLimit    = 256 << 10
	summaryLength = 200 // characters
	// closingLength is how much of the end of the agent's last message is searched for a question.
	closingLength = 600 // bytes
)

var (
	codeBlock = lazy.Regexp("(?s)```.*?(```|$)")
	markup    = lazy.Regexp("(?m)^\\s*(#+|[-*>])\\s+|\\*\\*|`")
	// A question mark counts at the end of a sentence only, so that a URL's does not.
	questionMark = lazy.Regexp(`\?([\s*"')]|$)|？`)
	sentenceEnd  = lazy.Regexp(`[.!?]["')]*(\s+|$)|[。！？]`)
	listItem     = lazy.Regexp(`^\s*([-*+•]|\(?(\d+|[A-Za-z])[.)])\s|^\s*(\*\*)?Option\b`)
	// afterthought may follow a question and leave it open.
	afterthought = lazy.Regexp(`(?i)^(\(|let me know|tell me|just |if |otherwise|or |say |reply|either|i can|i could|i'd|i would|i'll|i recommend|please|如果|请|告诉我|我可以|我建议|或者)`)
)

func (s *session) keepReply(text string, failed bool) {
	s.reply = &protocol.AgentReply{Text: bounded.Ends(text, ReplyLimit), Failed: failed}
	if !failed {
		s.reply.Question = closingQuestion(s.reply.Text)
	}
}

func (s *session) showReply() (protocol.Reply, error) {
	if s.reply == nil || s.reply.Text == "" {
		return protocol.Reply{}, notices.ReplyNone.Err()
	}
	return protocol.Reply{Text: s.reply.Text}, nil
}

func (s *session) replyView() *protocol.AgentReply {
	if s.working {
		return nil
	}
	return s.reply
}

// plainLine is Markdown without its code blocks, as one line.
func plainLine(message string) string {
	return strings.Join(strings.Fields(markup().ReplaceAllString(codeBlock().ReplaceAllString(message, " "), "")), " ")
}

// summarise is the opening of an agent's message as one plain line.
func summarise(message string) string {
	return bounded.Opening(plainLine(bounded.Opening(message, 20*summaryLength)), summaryLength)
}

// summariseReply keeps the last sentence too, where agents say what is still wrong.
func summariseReply(reply string) string {
	line := plainLine(reply)
	opening := bounded.Opening(line, summaryLength)
	if opening == line {
		return line
	}
	all := sentences(line)
	last := all[len(all)-1]
	if len(all) == 1 || len(last) > closingLength {
		return bounded.Ends(line, closingLength)
	}
	return bounded.Opening(strings.TrimSpace(strings.TrimSuffix(line, last)), summaryLength) + " " + last
}

// sentences cuts a line that is not blank.
func sentences(line string) (all []string) {
	start := 0
	for _, end := range append(sentenceEnd().FindAllStringIndex(line, -1), []int{0, len(line)}) {
		if sentence := strings.TrimSpace(line[start:end[1]]); sentence != "" {
			all = append(all, sentence)
		}
		start = end[1]
	}
	return all
}

// closingQuestion returns the question that a reply ends in. Only its choices or an afterthought may follow it.
func closingQuestion(reply string) string {
	lines := strings.Split(codeBlock().ReplaceAllString(reply, "\n"), "\n")
	afterthoughts := 0
	for at := len(lines) - 1; at >= 0; at-- {
		line := sentences(plainLine(lines[at]))
		for i := len(line) - 1; i >= 0; i-- {
			switch sentence := line[i]; {
			case questionMark().MatchString(sentence):
				return bounded.Ends(sentence, closingLength)
			case listItem().MatchString(lines[at]):
			case afterthoughts < 2 && afterthought().MatchString(sentence):
				afterthoughts++
			default:
				return ""
			}
		}
	}
	return ""
}

// mayAsk is looser than closingQuestion, because a queued send must not pass for the answer to anything.
func mayAsk(reply *protocol.AgentReply) bool {
	return reply.Question != "" || questionMark().MatchString(reply.Text[max(0, len(reply.Text)-closingLength):])
}
