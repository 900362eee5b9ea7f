package wrapper

import (
	"io"
	"os"
	"sync"
	"sync/atomic"

	"earshot/agents/link"
)

const (
	chunkSize = 32 << 10
	// The size of a terminal that does not know its own.
	usualColumns, usualRows = 80, 24
)

// bridge joins the user's terminal to the agent's.
type bridge struct {
	trayLink

	writing sync.Mutex // on the user's terminal
	written atomic.Int64
	drained chan struct{} // closed when the agent's output has ended
}

func newBridge(keyboard io.Writer) *bridge {
	b := &bridge{trayLink: trayLink{display: newDisplay(usualColumns, usualRows), keyboard: keyboard}, drained: make(chan struct{})}
	b.setFocus(link.FocusUnknown)
	return b
}

func (b *bridge) show(controls string) {
	b.writing.Lock()
	defer b.writing.Unlock()
	_, _ = os.Stdout.WriteString(controls)
}

func (b *bridge) copyOutput(agent io.Reader) {
	defer close(b.drained)
	each(agent, func(output []byte) {
		b.writing.Lock()
		defer b.writing.Unlock()
		_, _ = os.Stdout.Write(b.display.take(output))
		b.written.Add(int64(len(output)))
	})
}

func (b *bridge) copyInput(user io.Reader) {
	each(user, func(input []byte) {
		focus, input := b.display.focusReports(input)
		if focus != link.FocusUnknown {
			b.setFocus(focus)
		}
		_, _ = b.keyboard.Write(input)
	})
}

func each(from io.Reader, use func([]byte)) {
	for chunk := make([]byte, chunkSize); ; {
		n, err := from.Read(chunk)
		if err != nil {
			return
		}
		use(chunk[:n])
	}
}
