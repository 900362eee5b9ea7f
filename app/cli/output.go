package cli

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"earshot/app/cli/console"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
)

// jsonFlag is embedded by commands that can print JSON.
type jsonFlag struct {
	JSON bool `help:"Print JSON."`
}

func printReply(reply protocol.Reply, err error) error {
	if err != nil || reply.Text == "" {
		return err
	}
	return console.Print(reply.Text)
}

// printJSON prints one line, escaping also the control characters that JSON would allow.
func printJSON(value any) error {
	line, err := json.Marshal(value)
	if err == nil {
		_, err = fmt.Println(console.Escape(string(line), "", func(r rune) string { return fmt.Sprintf(`\u%04x`, r) }))
	}
	return err
}

// printList prints items as a JSON array, or as a table with one row each.
func printList[T any](items []T, flag jsonFlag, row func(T) []string) error {
	if flag.JSON {
		return printJSON(append([]T{}, items...)) // never null
	}
	const columnGap = 2
	rows, widths := make([][]string, len(items)), map[int]int{}
	for i, item := range items {
		for column, cell := range row(item) {
			rows[i] = append(rows[i], console.OneLine(cell))
			widths[column] = max(widths[column], uniseg.StringWidth(rows[i][column])+columnGap)
		}
	}
	var table strings.Builder
	for _, cells := range rows {
		for column, cell := range cells[:len(cells)-1] {
			table.WriteString(padded(cell, widths[column]))
		}
		table.WriteString(cells[len(cells)-1] + "\n")
	}
	_, err := fmt.Print(table.String())
	return err
}

// padded fills text up to a width in terminal cells, of which a Chinese character takes two.
func padded(text string, cells int) string {
	return text + strings.Repeat(" ", max(0, cells-uniseg.StringWidth(text)))
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// commaList joins the parts that are not empty.
func commaList(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, i18n.T(", "))
}
