// Package overlay is the call bar: a small window that stays on top and never takes the keyboard.
// It owns no state: it draws snapshots and turns clicks into commands.
package overlay

import (
	"context"
	"image"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
	"earshot/tray/overlay/internal/render"
)

const closeDeadline = time.Second

// Options are read once, at the start.
type Options struct {
	// Position is the bottom-left corner on the desktop as "x,y". Anything else means low on the main monitor.
	Position string
	// Ready, if set, is called once the overlay can show things.
	Ready func()
}

// window is what a platform provides. Points are on the desktop, in real pixels.
type window interface {
	scale() float64
	// monitors lists at least one, the main one first.
	monitors() []image.Rectangle
	pointer() image.Point
	// show puts the window at bounds, on top, and copies the changed areas of picture into it.
	show(bounds image.Rectangle, picture *image.RGBA, changed []image.Rectangle)
	hide()
	// events closes when the display is lost.
	events() <-chan event
	close()
}

type eventKind int

const (
	pointerMoved eventKind = iota
	pointerLeft
	pointerFound // the window has just come under it, on a system that could not say so beforehand
	pressed      // the main button
	pressedOther // any other button
	released
	scrolledUp
	scrolledDown
	exposed
	monitorsChanged
)

type event struct {
	kind eventKind
	at   image.Point
}

// Run shows the overlay whenever there is something to see, until ctx ends.
// It fails if there is no display or the display is lost.
func Run(ctx context.Context, core protocol.Core, opts Options) error {
	ended := make(chan error, 1)
	go func() {
		win, err := openWindow()
		if err == nil {
			err = run(ctx, core, opts, win)
			win.close()
		}
		ended <- err
	}()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}
	select {
	case <-ended:
	case <-time.After(closeDeadline): // a frozen display must not keep the program from quitting
	}
	return nil
}

// overlay belongs to the goroutine in run.
type overlay struct {
	window   window
	send     func(protocol.Command)
	snapshot protocol.Snapshot
	anchor   *image.Point // where the user put the bottom-left corner
	showing               // zero while hidden
}

type showing struct {
	renderer *render.Renderer
	scale    float64
	monitors []image.Rectangle
	bounds   image.Rectangle
	buttons  []render.Button // in desktop coordinates
	stale    bool            // the window has lost its pixels
	counting bool            // a send that any click cancels is on show
	mouse    mouse
}

func run(ctx context.Context, core protocol.Core, opts Options, win window) error {
	sender := front.NewSender(ctx, core)
	defer sender.Close()
	o := &overlay{window: win, send: sender.Send, anchor: parsePosition(opts.Position)}
	defer o.hide()
	snapshots := core.Watch(ctx)
	if opts.Ready != nil {
		opts.Ready()
	}
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case snapshot, open := <-snapshots:
			if !open {
				return nil
			}
			o.snapshot = snapshot
		case ev, open := <-win.events():
			if !open {
				return notices.OverlayDisplayLost.Err()
			}
			o.handle(ev, time.Now())
		case <-timer.C:
		}
		timer.Stop()
		if next := o.update(time.Now()); !next.IsZero() {
			timer.Reset(time.Until(next))
		}
	}
}

func visible(s *protocol.Snapshot, now time.Time) bool {
	notice, _ := front.FreshNotice(s, now)
	return !s.Dismissed && (front.InCall(s) || s.Draft.Text != "" || render.Sending(s) || s.Question != nil || s.Note != nil || s.Enrolment != nil ||
		front.AgentIs(s, protocol.SessionWorking) || front.AgentIs(s, protocol.SessionWaiting) || notice != nil)
}

// update makes the window match the snapshot, and returns when to do so again unasked.
func (o *overlay) update(now time.Time) time.Time {
	if !visible(&o.snapshot, now) {
		o.hide()
		return time.Time{}
	}
	if o.renderer == nil {
		o.scale = o.window.scale()
		o.renderer, o.monitors = render.New(o.scale), o.window.monitors()
	}
	hovered := o.hovered()
	next := o.draw(now)
	// The end of a countdown counts too, or the second half of a double click would send what the first cancelled.
	counted := o.counting
	o.counting = o.snapshot.Send.State == protocol.SendCountdown || o.snapshot.Send.State == protocol.SendAwaiting
	if under := o.hovered(); under.Bounds != hovered.Bounds || under.Command.ID != hovered.Command.ID || (counted && !o.counting) {
		o.mouse.guardClicks(now)
	}
	if o.hovered().ID() != hovered.ID() {
		return o.draw(now)
	}
	return next
}

func (o *overlay) draw(now time.Time) time.Time {
	spot := locate(o.anchor, o.bounds.Dx(), o.monitors)
	frame := o.renderer.Render(render.Input{
		Snapshot: &o.snapshot, Now: now, Room: spot.room(),
		Hover: o.hovered().ID(), Pressed: o.mouse.button.ID(),
	})
	size := frame.Image.Rect.Size()
	bounds := locate(o.anchor, size.X, o.monitors).bounds(size)
	if o.stale {
		frame.Changed, o.stale = []image.Rectangle{frame.Image.Rect}, false
	}
	if bounds != o.bounds && !o.mouse.down {
		o.mouse.at, o.mouse.present = o.window.pointer(), true
	}
	o.window.show(bounds, frame.Image, frame.Changed)
	o.bounds, o.buttons = bounds, frame.Buttons
	for i := range o.buttons {
		o.buttons[i].Bounds = o.buttons[i].Bounds.Add(bounds.Min)
	}
	return frame.Next
}

func (o *overlay) hide() {
	if o.renderer == nil {
		return
	}
	o.window.hide()
	o.renderer.Close()
	o.showing = showing{}
}
