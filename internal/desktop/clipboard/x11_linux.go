package clipboard

import (
	"context"
	"encoding/binary"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"earshot/internal/notices"
	"earshot/internal/platform/x11"
)

const changePropertyHeader = 24 // bytes

// owner holds the CLIPBOARD and PRIMARY selections for one text. Each copy has its own connection, which ends when
// the clipboard passes on, so nothing stays open or in memory for a text that is no longer there.
type owner struct {
	conn *xgb.Conn
	text []byte

	clipboard, targets, utf8, mime xproto.Atom
}

func copyX11(ctx context.Context, text string) error {
	// xgb has no deadlines, so the caller waits here instead.
	taken := make(chan error, 1)
	go func() {
		conn, screen, err := x11.Dial()
		if err != nil {
			taken <- err
			return
		}
		o := &owner{conn: conn, text: []byte(text)}
		err = o.take(ctx, screen.Root)
		taken <- err
		if err != nil {
			conn.Close()
			return
		}
		o.serve()
	}()
	select {
	case err := <-taken:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (o *owner) take(ctx context.Context, root xproto.Window) error {
	setup := xproto.Setup(o.conn)
	// One request holds 256 KiB, well over the longest draft, so transfers in pieces are never needed.
	if limit := int(setup.MaximumRequestLength)*4 - changePropertyHeader; len(o.text) > limit {
		return notices.ClipboardUnavailable.Errorf("the text is over %d bytes", limit)
	}
	err := x11.InternAtoms(o.conn, map[string]*xproto.Atom{
		"CLIPBOARD": &o.clipboard, "TARGETS": &o.targets, "UTF8_STRING": &o.utf8, "text/plain;charset=utf-8": &o.mime,
	})
	if err != nil {
		return err
	}
	window, err := xproto.NewWindowId(o.conn)
	if err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err // the caller has reported a failure, so leave the clipboard as it is
	}
	xproto.CreateWindow(o.conn, 0, window, root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil)
	// Shift+Insert and the middle button paste this one in xterm.
	xproto.SetSelectionOwner(o.conn, window, xproto.AtomPrimary, xproto.TimeCurrentTime)
	return xproto.SetSelectionOwnerChecked(o.conn, window, o.clipboard, xproto.TimeCurrentTime).Check()
}

func (o *owner) serve() {
	for {
		event, err := o.conn.WaitForEvent()
		switch event := event.(type) {
		case xproto.SelectionRequestEvent:
			o.deliver(event)
		case xproto.SelectionClearEvent:
			if event.Selection == o.clipboard {
				o.conn.Close()
				return
			}
		case nil:
			if err == nil { // the connection has closed; an X error would only mean that a requestor's window is gone
				return
			}
		}
	}
}

func (o *owner) deliver(request xproto.SelectionRequestEvent) {
	property := request.Property
	if property == xproto.AtomNone { // ICCCM 2.2: if an old client names no property, use the target as the property
		property = request.Target
	}
	switch request.Target {
	case o.targets:
		offered := []xproto.Atom{o.targets, o.utf8, o.mime}
		list, _ := binary.Append(nil, binary.LittleEndian, offered)
		xproto.ChangeProperty(o.conn, xproto.PropModeReplace, request.Requestor, property, xproto.AtomAtom, 32, uint32(len(offered)), list)
	case o.utf8, o.mime:
		xproto.ChangeProperty(o.conn, xproto.PropModeReplace, request.Requestor, property, request.Target, 8, uint32(len(o.text)), o.text)
	default:
		property = xproto.AtomNone
	}
	done := xproto.SelectionNotifyEvent{
		Time: request.Time, Requestor: request.Requestor, Selection: request.Selection, Target: request.Target, Property: property,
	}
	xproto.SendEvent(o.conn, false, request.Requestor, xproto.EventMaskNoEvent, string(done.Bytes()))
}
