package wire

import (
	"bytes"
	"testing"

	"earshot/internal/testkit/must"
	"earshot/internal/view"
)

func TestALineAtTheLimit(t *testing.T) {
	line, passed := make([]byte, MaxLine+1), 0
	must.Code(t, ReadLines(bytes.NewReader(line[:MaxLine]), func(got []byte) { passed += len(got) }), "")
	must.Code(t, ReadLines(bytes.NewReader(line), func(got []byte) { passed += len(got) }), view.ACPLineTooLong)
	must.Equal(t, passed, MaxLine)
}
