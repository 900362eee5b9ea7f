package speakable

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"earshot/internal/trouble"
)

type blockKind int

const (
	prose blockKind = iota
	item
	code
	table
)

type block struct {
	kind blockKind
	text string
}

// read returns a message's sentences, in the language of its prose.
func read(message string) (language string, sentences []sentence) {
	blocks := parse([]byte(message))
	var allProse strings.Builder
	for _, b := range blocks {
		if b.kind == prose || b.kind == item {
			allProse.WriteString(b.text + "\n")
		}
	}
	language = Language(english.shortenURLs(allProse.String()))
	w := wordingFor(language)
	for _, b := range blocks {
		switch {
		case b.kind == code && trouble.InOutput(b.text):
			sentences = append(sentences, sentence{text: w.failingCode, failure: true})
		case b.kind == code:
			sentences = append(sentences, sentence{text: w.code})
		case b.kind == table && trouble.InProse(b.text):
			sentences = append(sentences, sentence{text: w.failingTable, failure: true})
		case b.kind == table:
			sentences = append(sentences, sentence{text: w.table})
		default:
			sentences = append(sentences, w.sentences(b.text, b.kind == item)...)
		}
	}
	return language, sentences
}

// parse knows no HTML: in an agent's message, <T> is far more often part of a type.
func parse(source []byte) (blocks []block) {
	document := parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 1), util.Prioritized(parser.NewThematicBreakParser(), 2),
			util.Prioritized(parser.NewListParser(), 3), util.Prioritized(parser.NewListItemParser(), 4),
			util.Prioritized(parser.NewCodeBlockParser(), 5), util.Prioritized(parser.NewATXHeadingParser(), 6),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 7), util.Prioritized(parser.NewBlockquoteParser(), 8),
			util.Prioritized(parser.NewParagraphParser(), 9)),
		parser.WithInlineParsers(
			util.Prioritized(extension.NewTaskCheckBoxParser(), 1), util.Prioritized(parser.NewCodeSpanParser(), 2),
			util.Prioritized(parser.NewLinkParser(), 3), util.Prioritized(parser.NewEmphasisParser(), 4)),
		parser.WithParagraphTransformers(
			util.Prioritized(parser.LinkReferenceParagraphTransformer, 1), util.Prioritized(extension.NewTableParagraphTransformer(), 2)),
	).Parse(text.NewReader(source))

	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it fails only if this does
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node.Kind() {
		case ast.KindCodeBlock, ast.KindFencedCodeBlock:
			blocks = append(blocks, block{code, string(node.Lines().Value(source))})
		case extended.KindTable:
			var rows strings.Builder
			for row := node.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
				rows.WriteString(wordsIn(row, source))
			}
			blocks = append(blocks, block{table, rows.String()})
		case ast.KindParagraph, ast.KindTextBlock, ast.KindHeading:
			blocks = append(blocks, paragraph(node, source))
		default:
			return ast.WalkContinue, nil
		}
		return ast.WalkSkipChildren, nil
	})
	return blocks
}

// paragraph keeps the number of a numbered item, by which the user may answer.
func paragraph(node ast.Node, source []byte) block {
	words := wordsIn(node, source)
	listItem, listed := node.Parent().(*ast.ListItem)
	if !listed {
		return block{prose, words}
	}
	if list, _ := listItem.Parent().(*ast.List); list != nil && list.IsOrdered() && node.PreviousSibling() == nil {
		number := list.Start
		for before := listItem.PreviousSibling(); before != nil; before = before.PreviousSibling() {
			number++
		}
		words = strconv.Itoa(number) + ": " + words
	}
	return block{item, words}
}

// wordsIn is the text below a node, without its markup and without where its links lead.
func wordsIn(node ast.Node, source []byte) string {
	var words strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		leaf, isText := child.(*ast.Text)
		switch {
		case !isText:
			words.WriteString(wordsIn(child, source))
		case leaf.IsRaw():
			words.Write(leaf.Value(source))
		default:
			words.Write(util.ResolveEntityNames(util.UnescapePunctuations(leaf.Value(source))))
		}
		if child.Kind() == extended.KindTableCell || (isText && (leaf.SoftLineBreak() || leaf.HardLineBreak())) {
			words.WriteByte(' ')
		}
	}
	return words.String()
}
