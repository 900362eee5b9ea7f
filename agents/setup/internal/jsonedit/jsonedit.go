// Package jsonedit adds values to a JSON file, which may have comments, and takes them out again so that the
// original bytes come back.
//
// Removal also takes away the lists, objects and file that an addition had to make. To tell those from ones that were
// there already, but empty, an addition to such a one is followed by a space. No other record is kept.
package jsonedit

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"earshot/internal/i18n"
)

const (
	byteOrderMark = "\ufeff"
	whitespace    = " \t\r\n"
	wasEmpty      = " "
	// maxBrackets bounds the depth, since the parser would overflow the stack and end the program.
	maxBrackets = 50_000
)

// Document is a parsed file. A nil text stands for a file that does not exist.
type Document struct {
	text []byte
	root *hujson.Value // nil if there is nothing but space and comments
}

// Node is a value, with the values that hold it.
type Node struct {
	value  *hujson.Value
	name   *hujson.Value // nil outside an object
	parent *Node
}

// Parse accepts an object, or nothing at all.
func Parse(text []byte) (Document, error) {
	// Both changes keep the offsets. The parser wants no byte order mark, and a newline after a last comment.
	plain := string(text) + "\n"
	if rest, marked := strings.CutPrefix(plain, byteOrderMark); marked {
		plain = strings.Repeat(" ", len(byteOrderMark)) + rest
	}
	if hujson.Extra(plain).IsValid() {
		return Document{text: text}, nil
	}
	if strings.Count(plain, "[")+strings.Count(plain, "{") > maxBrackets {
		return Document{}, i18n.Reasonf("more than %d opening brackets", maxBrackets)
	}
	root, err := hujson.Parse([]byte(plain))
	if err != nil {
		// The rest of the message may quote the file, which may hold a key.
		place, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ":")
		return Document{}, i18n.Reasonf("not JSON in UTF-8, at %s", place)
	}
	if root.Value.Kind() != '{' {
		return Document{}, i18n.Reasonf("not a JSON object")
	}
	return Document{text, &root}, nil
}

// Root is the outermost object. Like every Node that is not there, it may be nil and still be asked for more.
func (d Document) Root() *Node {
	if d.root == nil {
		return nil
	}
	return &Node{value: d.root}
}

// Children are the members of an object or the elements of a list.
func (n *Node) Children() (children []*Node) {
	if n == nil {
		return nil
	}
	switch container := n.value.Value.(type) {
	case *hujson.Object:
		for i := range container.Members {
			children = append(children, &Node{&container.Members[i].Value, &container.Members[i].Name, n})
		}
	case *hujson.Array:
		for i := range container.Elements {
			children = append(children, &Node{&container.Elements[i], nil, n})
		}
	}
	return children
}

// Get returns a member. Of two with one name the last counts, as it does for the agents.
func (n *Node) Get(name string) *Node {
	for _, child := range slices.Backward(n.Children()) {
		if child.name != nil && child.Name() == name {
			return child
		}
	}
	return nil
}

// Name is a member's name.
func (n *Node) Name() string { return literal(n.name) }

// Text is a string's content, or the spelling of a number or a truth value.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return literal(n.value)
}

// Parent is the list or object that holds the node.
func (n *Node) Parent() *Node { return n.parent }

func literal(value *hujson.Value) string {
	if value == nil {
		return ""
	}
	text, _ := value.Value.(hujson.Literal)
	return text.String()
}

func (n *Node) start() int {
	if n.name != nil {
		return n.name.StartOffset
	}
	return n.value.StartOffset
}

func (d Document) newline() string {
	if bytes.Contains(d.text, []byte("\r")) { // even alone: our line feed after it would change the answer
		return "\r\n"
	}
	return "\n"
}

// indentAt is the indentation of the line that holds an offset.
func (d Document) indentAt(offset int) string {
	line := d.text[bytes.LastIndexByte(d.text[:offset], '\n')+1 : offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

// backOverSpace is the offset at which the space that ends at offset begins.
func (d Document) backOverSpace(offset int) int {
	return len(bytes.TrimRight(d.text[:offset], whitespace))
}

// render spells a value, inside the objects and the list that path calls for.
func (d Document) render(path []string, value any, indent string, oneLine bool) string {
	if len(path) > 0 {
		value = []any{value}
	}
	for _, name := range slices.Backward(path) {
		value = map[string]any{name: value}
	}
	unit := "  "
	if members := d.Root().Children(); len(members) > 0 && d.indentAt(members[0].start()) != "" {
		unit = d.indentAt(members[0].start())
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if !oneLine {
		encoder.SetIndent(indent, unit)
	}
	_ = encoder.Encode(value)
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "\n", d.newline())
}

func splice(text []byte, from, to int, insert string) []byte {
	return append(append(append([]byte{}, text[:from]...), insert...), text[to:]...)
}
