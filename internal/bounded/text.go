package bounded

import "strings"

// Prefix returns at most the first limit bytes of text, and no part of a character.
func Prefix(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "")
}

// Text is a string that grows by fragments. A fragment costs its own length, and not that of the text before it.
// The zero value is empty, and a copy is independent of the original.
type Text struct {
	text   string
	buffer *strings.Builder
}

// NewText returns a Text that begins as text.
func NewText(text string) Text { return Text{text: text} }

// Append adds as much of fragment as keeps the text within limit bytes.
func (t *Text) Append(fragment string, limit int) {
	if t.buffer == nil || t.buffer.Len() != len(t.text) { // a copy has appended to the shared buffer
		t.buffer = &strings.Builder{}
		t.buffer.WriteString(t.text)
	}
	t.buffer.WriteString(Prefix(fragment, max(0, limit-len(t.text))))
	t.text = t.buffer.String()
}

func (t Text) String() string { return t.text }

// Len is in bytes.
func (t Text) Len() int { return len(t.text) }
