package focus

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"time"
)

// The parts of sway-ipc(7) that are used.
const (
	swayMagic      = "i3-ipc"
	swayRunCommand = 0
	swaySubscribe  = 2
	swayGetTree    = 4

	swayTimeout    = 2 * time.Second
	maxSwayMessage = 16 << 20
)

// sway is the path of its socket. It knows the process of every window, native or X11.
type sway string

type swayHeader struct {
	Magic        [len(swayMagic)]byte
	Length, Kind uint32
}

type swayNode struct {
	ID       uint64     `json:"id"`
	PID      int        `json:"pid"`
	Window   int        `json:"window"` // X11's id
	Focused  bool       `json:"focused"`
	Nodes    []swayNode `json:"nodes"`
	Floating []swayNode `json:"floating_nodes"`
}

// request opens a connection and reads the reply, within swayTimeout.
func (s sway) request(kind uint32, payload string, reply any) (net.Conn, error) {
	conn, err := net.DialTimeout("unix", string(s), swayTimeout)
	if err != nil {
		return nil, err
	}
	_ = conn.SetDeadline(time.Now().Add(swayTimeout))
	message, _ := binary.Append(nil, binary.NativeEndian, swayHeader{[len(swayMagic)]byte([]byte(swayMagic)), uint32(len(payload)), kind})
	_, err = conn.Write(append(message, payload...))
	if err == nil {
		err = readSway(conn, reply)
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, conn.SetDeadline(time.Time{})
}

func readSway(conn net.Conn, into any) error {
	var header swayHeader
	if err := binary.Read(conn, binary.NativeEndian, &header); err != nil {
		return err
	}
	payload, err := io.ReadAll(io.LimitReader(conn, int64(min(header.Length, maxSwayMessage))))
	if err != nil {
		return err
	}
	return json.Unmarshal(payload, into)
}

func (s sway) watch(ctx context.Context, moved func()) error {
	conn, err := s.request(swaySubscribe, `["window", "workspace"]`, &struct{}{})
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	moved()
	for {
		var event struct{ Change string }
		if err := readSway(conn, &event); err != nil {
			return err
		}
		// Changes of title are ignored, because an agent's spinner would keep focus from ever settling.
		if event.Change == "focus" || event.Change == "close" {
			moved()
		}
	}
}

// ask is a request that needs the connection no longer.
func (s sway) ask(kind uint32, payload string, reply any) error {
	conn, err := s.request(kind, payload, reply)
	if err != nil {
		return err
	}
	return conn.Close()
}

// survey returns every window, and the focused one if there is one.
func (s sway) survey() (windows []Window, focused Window) {
	var visit func(swayNode)
	visit = func(n swayNode) {
		if n.PID > 0 {
			window := Window{PID: n.PID, ID: strconv.Itoa(n.Window), handle: n.ID}
			if n.Window == 0 {
				window.ID = fmt.Sprint("native ", n.ID)
			}
			windows = append(windows, window)
			if n.Focused {
				focused = window
			}
		}
		for _, child := range slices.Concat(n.Nodes, n.Floating) {
			visit(child)
		}
	}
	var tree swayNode
	if s.ask(swayGetTree, "", &tree) == nil {
		visit(tree)
	}
	return windows, focused
}

func (s sway) Front() Front {
	windows, focused := s.survey()
	if focused.PID == 0 {
		return Front{}
	}
	return Front{PID: focused.PID, Window: focused.ID, Owners: ownersOf(windows)}
}

func (s sway) Windows() []Window {
	windows, _ := s.survey()
	return windows
}

func (s sway) Raise(window Window) error {
	return s.ask(swayRunCommand, fmt.Sprintf("[con_id=%d] focus", window.handle), &[]struct{}{})
}
