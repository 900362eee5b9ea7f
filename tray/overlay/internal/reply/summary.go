package reply

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"earshot/internal/trouble"
)

// A row is about what the card's width holds. A Chinese character takes two columns.
const (
	rowColumns = 60
	wholeRows  = 7
	// A longer sentence is taken in pieces, so that any part of it can be shown.
	pieceRows                            = 3
	openingRows, endingRows, troubleRows = 2, 2, 5
)

// Summary is a short reply whole. Of a long one it is the opening, the ending, the closing question and what may report a failure.
type Summary struct {
	Blocks []Block
	// Shortened is true if anything is left out. Troubles counts what is left out though it may report a failure.
	Shortened bool
	Troubles  int
}

// piece is a sentence, or a line of code.
type piece struct {
	Block
	continues bool // the line of the piece before
	kept      bool
}

func (p piece) columns() int { return uniseg.StringWidth(p.Text) }
func (p piece) rows() int    { return max((p.columns()+rowColumns-1)/rowColumns, 1) }

func (p piece) troubled() bool {
	if p.Kind == Code && !strings.HasPrefix(strings.TrimSpace(p.Text), "|") {
		return trouble.InOutput(p.Text)
	}
	return trouble.InProse(p.Text)
}

// Summarise marks the last question if the reply asks one.
func Summarise(blocks []Block, asks bool) Summary {
	pieces, rows := split(blocks), 0
	for _, block := range blocks {
		rows += piece{Block: block}.rows()
	}
	if rows <= wholeRows {
		for i := range pieces {
			pieces[i].kept = true
		}
	}
	keepEnd(pieces, slices.All(pieces), openingRows)
	keepEnd(pieces, slices.Backward(pieces), endingRows)
	for i, p := range slices.Backward(pieces) {
		if text := strings.TrimRight(p.Text, ` *_"'”)`); asks && p.Kind != Code && (strings.HasSuffix(text, "?") || strings.HasSuffix(text, "？")) {
			pieces[i].Kind, pieces[i].kept = Question, true
			break
		}
	}
	room := keepTroubles(pieces, troubleRows, trouble.Outright)
	keepTroubles(pieces, room, func(string) bool { return true })
	return join(pieces)
}

func split(blocks []Block) (pieces []piece) {
	for _, block := range blocks {
		for rest, state := block.Text, -1; rest != ""; {
			next := piece{Block: block, continues: len(rest) < len(block.Text)}
			if block.Kind == Code {
				next.Text, rest = rest, ""
			} else {
				next.Text, rest, state = uniseg.FirstSentenceInString(rest, state)
			}
			for _, part := range cutToRows(next.Text) {
				next.Text = part
				pieces = append(pieces, next)
				next.continues = true
			}
		}
	}
	return pieces
}

// cutToRows cuts between words where it can.
func cutToRows(text string) (parts []string) {
	start, end, lastBreak, columns := 0, 0, 0, 0
	for rest, state := text, -1; rest != ""; {
		var cluster string
		var boundaries int
		cluster, rest, boundaries, state = uniseg.StepString(rest, state)
		end, columns = end+len(cluster), columns+boundaries>>uniseg.ShiftWidth
		if boundaries&uniseg.MaskLine != uniseg.LineDontBreak {
			lastBreak = end
		}
		if columns >= pieceRows*rowColumns && rest != "" {
			if lastBreak <= start {
				lastBreak = end
			}
			parts, start, columns = append(parts, text[start:lastBreak]), lastBreak, uniseg.StringWidth(text[lastBreak:end])
		}
	}
	return append(parts, text[start:])
}

// keepEnd keeps the first piece in an order, and as many more as fit.
func keepEnd(pieces []piece, order func(func(int, piece) bool), rows int) {
	room, previous := rows*rowColumns, -1
	for i, p := range order {
		if previous >= 0 && !pieces[max(i, previous)].continues {
			room -= room % rowColumns
		}
		room -= p.columns()
		if room < 0 && previous >= 0 {
			return
		}
		pieces[i].kept, previous = true, i
	}
}

// keepTroubles begins at the end, because a later word on a failure outdates an earlier one. It returns the rows that are left.
func keepTroubles(pieces []piece, room int, wanted func(string) bool) int {
	for i, p := range slices.Backward(pieces) {
		if !p.kept && p.rows() <= room && p.troubled() && wanted(p.Text) {
			pieces[i].kept, room = true, room-p.rows()
		}
	}
	return room
}

func join(pieces []piece) (summary Summary) {
	for i, p := range pieces {
		afterGap := i > 0 && !pieces[i-1].kept
		switch {
		case !p.kept:
			summary.Shortened = true
			if p.troubled() {
				summary.Troubles++
			}
		case afterGap:
			summary.Blocks = append(summary.Blocks, Block{Kind: p.Kind, Text: p.Text, Marker: "…", Apart: true})
		case p.continues && p.Kind == pieces[i-1].Kind:
			summary.Blocks[len(summary.Blocks)-1].Text += p.Text
		case p.continues:
			summary.Blocks = append(summary.Blocks, Block{Kind: p.Kind, Text: p.Text, Apart: true})
		default:
			summary.Blocks = append(summary.Blocks, p.Block)
		}
	}
	return summary
}
