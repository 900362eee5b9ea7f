// Package reply prepares an agent's Markdown for the overlay: whole, or as a summary.
package reply

import (
	"strings"

	"earshot/internal/lazy"
)

// Kind is how a block is drawn.
type Kind int

// Code also covers the rows of a table. Only a summary has a Question.
const (
	Prose Kind = iota
	Heading
	Code
	Question
)

// Block is one line of the reply, without its markup.
type Block struct {
	Kind Kind
	Text string
	// Marker is the bullet or number of a list's item.
	Marker string
	// Apart is true after an empty line.
	Apart bool
}

var (
	lineMarkup   = lazy.Regexp(`^(?:(#{1,6})|([-*+])|(\d{1,2}[.)])|>) +`)
	inlineMarkup = lazy.Regexp("`([^`]+)`" + `|\*\*([^*\s](?:[^*]*[^*\s])?)\*\*|\[([^\]]+)\](\([^()\s]+\))`)
)

// Parse drops only markup and empty lines.
func Parse(markdown string) (blocks []Block) {
	inCode, apart := false, false
	for line := range strings.Lines(markdown) {
		block := Block{Kind: Code, Text: strings.TrimRight(line, " \t\r\n"), Apart: apart}
		switch trimmed := strings.TrimSpace(line); {
		case strings.HasPrefix(trimmed, "```") && !strings.Contains(strings.TrimLeft(trimmed, "`"), "`"):
			inCode, apart = !inCode, true
			continue
		case trimmed == "":
			apart = true
			continue
		case !inCode && trimmed[0] != '|':
			block = proseBlock(trimmed)
			block.Apart = apart
		}
		blocks, apart = append(blocks, block), false
	}
	return blocks
}

func proseBlock(line string) (block Block) {
	if found := lineMarkup().FindStringSubmatch(line); found != nil {
		line, block.Marker = line[len(found[0]):], found[3]
		if found[1] != "" {
			block.Kind = Heading
		}
		if found[2] != "" {
			block.Marker = "•"
		}
	}
	block.Text = plain(line)
	return block
}

// plain keeps the address of a link, since its label could say anything.
func plain(text string) string {
	return inlineMarkup().ReplaceAllStringFunc(text, func(span string) string {
		found := inlineMarkup().FindStringSubmatch(span)
		if found[4] != "" {
			return plain(found[3]) + " " + found[4]
		}
		return found[1] + plain(found[2])
	})
}
