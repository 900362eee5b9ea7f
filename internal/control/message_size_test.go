package control

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/scaling"
)

func reading(pieces ...io.Reader) *link {
	return &link{reader: bufio.NewReader(io.MultiReader(pieces...))}
}

func TestAStreamEndsAtAnEndlessMessage(t *testing.T) {
	for size, want := range map[int]error{maxStreamLine - 1: nil, maxStreamLine + 1: errLineTooLong} {
		l := reading(strings.NewReader("a"), strings.NewReader("\nb"), strings.NewReader("c"))
		l.unbroken = size
		if _, err := io.Copy(io.Discard, l); !errors.Is(err, want) {
			t.Errorf("after %d bytes: %v", size, err)
		}
	}
}

func TestACommandGivesUpOnAnOversizedResponse(t *testing.T) {
	for size, want := range map[int]notices.Code{maxResponse - 10: "", maxResponse + 1: notices.ControlLost} {
		_, err := reading(strings.NewReader(strings.Repeat(" ", size) + "{}\n")).readResponse(t.Context())
		if notices.CodeOf(err) != want {
			t.Errorf("after %d bytes: %v", size, err)
		}
	}
}

func BenchmarkSnapshotScaling(b *testing.B) {
	scaling.Texts(b, "draft", 2_400, func(text string) func() {
		return func() {
			line, _ := json.Marshal(response{Reply: protocol.Reply{Snapshot: &protocol.Snapshot{Draft: protocol.Draft{Text: text}}}})
			reply, err := reading(bytes.NewReader(append(line, '\n'))).readResponse(b.Context())
			if err != nil || reply.Snapshot.Draft.Text != text {
				b.Error(err)
			}
		}
	}, "<\x01")
}
