// Package overlay is a small window that stays on top and never takes the keyboard.
// It owns no state: it draws snapshots and turns clicks into commands.
package overlay

import (
	"context"
	"image"
	"math"
	"time"

	"earshot/internal/desktop/theme"
	"earshot/internal/memory"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
	"earshot/tray/overlay/internal/render"
)

const (
	closeDeadline = time.Second
	// fontsLinger spares loading the fonts again between two holds of the talk key.
	fontsLinger = 10 * time.Second
)

// Options are read once, at the start.
type Options struct {
	// Position is the bottom-left corner of the cards on the desktop, as "x,y". Anything else means the right of the main monitor.
	Position string
	// Welcome shows the first steps at the start.
	Welcome bool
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
			err = run(ctx, core, opts, win, theme.Watch)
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
	anchor   *image.Point // where the user put it
	light    bool
	passing  passing

	renderer *render.Renderer
	scale    float64
	hiddenAt time.Time
	showing  // zero while hidden
}

type showing struct {
	monitors []image.Rectangle
	bounds   image.Rectangle
	buttons  []render.Button // in desktop coordinates
	stale    bool            // the window has lost its pixels
	counting bool            // a send that any click cancels is on show
	mouse    mouse
}

func run(ctx context.Context, core protocol.Core, opts Options, win window, watchTheme func(context.Context, func(light bool))) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	themes := make(chan bool)
	go watchTheme(ctx, func(light bool) {
		select {
		case themes <- light:
		case <-ctx.Done():
		}
	})
	sender := front.NewSender(ctx, core)
	defer sender.Close()
	o := &overlay{window: win, send: sender.Send, anchor: parsePosition(opts.Position)}
	if opts.Welcome {
		o.passing.welcomeUntil = time.Now().Add(welcomeLife)
	}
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
			o.passing.follow(&o.snapshot, &snapshot)
			o.snapshot = snapshot
		case o.light = <-themes:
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

// busy reports whether the snapshot has something to show.
func busy(s *protocol.Snapshot, now time.Time) bool {
	notice, _ := front.FreshNotice(s, now)
	activity := front.ActivityOf(s)
	return !activity.Quiet() && activity != front.Quarantined && activity != front.TestingMicrophone ||
		s.Draft.Text != "" || s.Draft.Waiting != "" || render.Sending(s) || len(s.Queue) > 0 || s.Question != nil || s.Note != nil ||
		s.Enrolment != nil || len(s.Help) > 0 || front.AgentIs(s, protocol.SessionWorking) || front.AgentIs(s, protocol.SessionWaiting) ||
		notice != nil && notice.Code != notices.Help && !render.TellsOfReply(s)
}

func (o *overlay) shown() bool { return o.monitors != nil }

func (o *overlay) fullWidth() int { return int(math.Round(render.Width * o.scale)) }

// update makes the window match the snapshot, and returns when to do so again unasked.
func (o *overlay) update(now time.Time) time.Time {
	expiry := o.passing.age(now, o.snapshot.Narrating || o.mouse.present && o.mouse.at.In(o.bounds))
	if o.snapshot.Dismissed || !busy(&o.snapshot, now) && !o.passing.any() {
		return o.rest(now)
	}
	if !o.shown() {
		o.monitors, o.stale = o.window.monitors(), true
		if scale := o.window.scale(); o.renderer == nil || scale != o.scale {
			o.renderer, o.scale = render.New(scale), scale
		}
	}
	return earliest(expiry, o.redraw(now))
}

// earliest takes the zero time as never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// rest hides the window, and a little later gives back the memory of its fonts and pictures.
func (o *overlay) rest(now time.Time) time.Time {
	if o.shown() {
		o.hide()
		o.hiddenAt = now
	}
	if drop := o.hiddenAt.Add(fontsLinger); now.Before(drop) {
		return drop
	}
	if o.renderer != nil {
		o.renderer = nil
		go memory.Release()
	}
	return time.Time{}
}

// redraw guards against a click on a button that has only just come under the pointer.
func (o *overlay) redraw(now time.Time) time.Time {
	hovered := o.hovered()
	next := o.draw(now)
	// The end of a countdown counts too, or the second half of a double click would send what the first cancelled.
	counted := o.counting
	o.counting = o.snapshot.Send.State == protocol.SendCountdown || o.snapshot.Send.State == protocol.SendAwaiting
	if under := o.hovered(); under.Bounds != hovered.Bounds || under.Command.Op != hovered.Command.Op ||
		under.Command.ID != hovered.Command.ID || (counted && !o.counting) {
		o.mouse.guardClicks(now)
	}
	if o.hovered().ID() != hovered.ID() {
		return o.draw(now)
	}
	return next
}

func (o *overlay) draw(now time.Time) time.Time {
	spot := locate(o.anchor, o.fullWidth(), o.monitors)
	frame := o.renderer.Render(render.Input{
		Snapshot: &o.snapshot, Now: now, Room: spot.room(),
		Light: o.light, Welcome: !o.passing.welcomeUntil.IsZero(), Reply: o.passing.replyView(&o.snapshot),
		Hover: o.hovered().ID(), Pressed: o.mouse.button.ID(),
	})
	bounds := spot.bounds(frame.Image.Rect.Size())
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
	if o.shown() {
		o.window.hide()
		o.showing = showing{}
	}
}
