package jsonedit

import (
	"bytes"
	"strings"

	"github.com/tailscale/hujson"

	"earshot/internal/i18n"
)

// Append adds value to the list at path, in the file's own layout, and makes whatever is missing on the way.
func (d Document) Append(path []string, value any) ([]byte, error) {
	if d.root == nil {
		return d.begin(path, value), nil
	}
	container := d.Root()
	for len(path) > 0 && container.Get(path[0]) != nil {
		container, path = container.Get(path[0]), path[1:]
		if kind := container.value.Value.Kind(); len(path) > 0 && kind != '{' {
			return nil, i18n.Reasonf("%q is not an object", container.Name())
		} else if len(path) == 0 && kind != '[' {
			return nil, i18n.Reasonf("%q is not a list", container.Name())
		}
	}

	opening, closing := container.value.StartOffset, container.value.EndOffset-1
	outer, children := d.indentAt(opening), container.Children()
	if len(children) == 0 {
		return splice(d.text, closing, closing, d.child(path, value, outer, false)+wasEmpty+d.newline()+outer), nil
	}
	last, end := children[len(children)-1], d.backOverSpace(closing)
	oneLine := !bytes.Contains(d.text[opening:closing], []byte("\n"))
	addition := d.child(path, value, outer, oneLine)
	if last.value.AfterExtra != nil { // it has a trailing comma, so ours gets one
		return splice(d.text, end, end, addition+","), nil
	}
	return splice(splice(d.text, end, end, addition), last.value.EndOffset, last.value.EndOffset, ","), nil
}

// child spells a new member, or with no path a new element, together with the line break before it.
func (d Document) child(path []string, value any, outer string, oneLine bool) string {
	if len(path) == 0 {
		value = []any{value}
	}
	wrapped := d.render(path, value, outer, oneLine)
	return strings.TrimRight(wrapped[1:len(wrapped)-1], whitespace)
}

func (d Document) begin(path []string, value any) []byte {
	root := d.render(path, value, "", false)
	if d.text == nil {
		return []byte(root + "\n")
	}
	if !hujson.Extra(bytes.TrimPrefix(d.text, []byte(byteOrderMark))).IsValid() { // it ends within a comment
		return splice(d.text, len(d.text), len(d.text), d.newline()+root+wasEmpty)
	}
	return splice(d.text, len(d.text), len(d.text), root+wasEmpty+d.newline())
}
