package jsonedit

import (
	"bytes"
	"slices"
)

// Remove takes a node out, with the containers that were made for it. It returns nil if the file was.
// Undo additions in reverse order.
func (d Document) Remove(n *Node) []byte {
	if n.parent == nil {
		return d.removeRoot()
	}
	start, end := n.start(), n.value.EndOffset
	opening, closing := n.parent.value.StartOffset+1, n.parent.value.EndOffset-1
	siblings := n.parent.Children()
	i := slices.IndexFunc(siblings, func(sibling *Node) bool { return sibling.value == n.value })

	before, after := d.text[opening:start], d.text[end:closing]
	switch {
	case len(siblings) == 1 && marked(after):
		return splice(d.text, opening+lastLineBreak(before, d.newline()), closing, "")
	case len(siblings) == 1 && blank(before) && blank(after):
		return d.Remove(n.parent)
	case i < len(siblings)-1 || n.value.AfterExtra != nil:
		comma := end + len(n.value.AfterExtra)
		return Document{text: splice(d.text, comma, comma+1, "")}.cut(start, end)
	case i == 0:
		return d.cut(start, end)
	default:
		comma := siblings[i-1].value.EndOffset + len(siblings[i-1].value.AfterExtra)
		return splice(d.cut(start, end), comma, comma+1, "")
	}
}

// cut takes the space before start too, unless that would pull what follows into a comment.
func (d Document) cut(start, end int) []byte {
	from, rest := d.backOverSpace(start), d.text[end:]
	line := d.text[bytes.LastIndexByte(d.text[:from], '\n')+1 : from]
	restOfLine, _, _ := bytes.Cut(rest, []byte("\n"))
	if bytes.Contains(d.text[from:start], []byte("\n")) && bytes.Contains(line, []byte("//")) && !blank(restOfLine) {
		from = start
	}
	return splice(d.text, from, end, "")
}

func (d Document) removeRoot() []byte {
	before, after := d.text[:d.root.StartOffset], d.text[d.root.EndOffset:]
	switch {
	case string(after) == wasEmpty:
		return bytes.Clone(bytes.TrimSuffix(before, []byte(d.newline())))
	case marked(after):
		return bytes.Clone(before)
	case len(before) == 0 && blank(after):
		return nil
	default:
		return splice(d.text, d.root.StartOffset, d.root.EndOffset, "{}")
	}
}

func blank(text []byte) bool { return len(bytes.Trim(text, whitespace)) == 0 }

func marked(after []byte) bool {
	return blank(after) && (bytes.HasPrefix(after, []byte(wasEmpty+"\n")) || bytes.HasPrefix(after, []byte(wasEmpty+"\r\n")))
}

// lastLineBreak is where the break that Append put at the end of text begins.
func lastLineBreak(text []byte, newline string) int {
	trimmed := bytes.TrimRight(text, " \t")
	if rest, ok := bytes.CutSuffix(trimmed, []byte(newline)); ok {
		// Had the user put a comment there since, the break would be what ends it.
		if lastLine := rest[bytes.LastIndexByte(rest, '\n')+1:]; !bytes.Contains(lastLine, []byte("//")) {
			return len(rest)
		}
	}
	return len(text)
}
