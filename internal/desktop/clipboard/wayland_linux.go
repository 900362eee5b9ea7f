package clipboard

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"

	"earshot/internal/platform/wayland"
)

// The requests and events of data-control, which are the same in its wlr and its standard form.
const (
	managerCreateSource, managerGetDevice = 0, 1
	deviceSetSelection, deviceSetPrimary  = 0, 2
	sourceOffer                           = 0
	sourceSend, sourceCancelled           = 0, 1
)

const standardManager = "ext_data_control_manager_v1"

// pasteTimeout is how long a program that asked for the text may take to read it.
const pasteTimeout = 10 * time.Second

// textTypes include the names that X11 programs ask Xwayland for.
var textTypes = []string{"text/plain;charset=utf-8", "text/plain", "UTF8_STRING"}

var errNoDataControl = errors.New("the compositor lets only a focused window copy")

// copyWayland needs no window and no focus. Like copyX11, it keeps a connection until the selection passes on.
func copyWayland(ctx context.Context, text string) error {
	conn, err := wayland.Dial(ctx)
	if err != nil {
		return err
	}
	offered, hasManager := conn.Find(standardManager, "zwlr_data_control_manager_v1")
	firstSeat, hasSeat := conn.Find("wl_seat")
	if !hasManager || !hasSeat {
		conn.Close()
		return errNoDataControl
	}
	manager, seat := conn.Bind(offered, 2, nil), conn.Bind(firstSeat, 1, nil)
	device := conn.New(nil)
	conn.Send(manager, managerGetDevice, device, seat)
	replaced := false
	offer := func(selection uint16) {
		source := conn.New(func(e *wayland.Event) {
			switch {
			case e.Opcode == sourceSend:
				go write(e.File(), text)
			case e.Opcode == sourceCancelled && selection == deviceSetSelection:
				replaced = true
			}
		})
		conn.Send(manager, managerCreateSource, source)
		for _, name := range textTypes {
			conn.Send(source, sourceOffer, name)
		}
		conn.Send(device, selection, source)
	}
	offer(deviceSetSelection)
	if offered.Interface == standardManager || offered.Version > 1 { // the first version of wlr's has no primary selection
		offer(deviceSetPrimary)
	}
	if err := conn.RoundTrip(ctx); err != nil {
		conn.Close()
		return err
	}
	go func() {
		defer conn.Close()
		for !replaced {
			if conn.Dispatch() != nil {
				return
			}
		}
	}()
	return nil
}

func write(descriptor int, text string) {
	if syscall.SetNonblock(descriptor, true) != nil { // deadlines work only on a non-blocking descriptor
		return
	}
	pipe := os.NewFile(uintptr(descriptor), "paste")
	defer pipe.Close()
	_ = pipe.SetWriteDeadline(time.Now().Add(pasteTimeout))
	_, _ = pipe.WriteString(text) // the reader is free to stop early
}
