package tray

import (
	"context"
	"log/slog"
	"strings"
	"sync"

	"fyne.io/systray"

	"earshot/assets"
	"earshot/internal/view"
)

func run(ctx context.Context, core view.Core, hostChanged func(present bool)) {
	bus, err := connect(ctx)
	if err != nil {
		slog.Debug("no session bus for the tray", "error", err)
		hostChanged(false)
		<-ctx.Done()
		return
	}
	var workers sync.WaitGroup
	workers.Go(func() { watchHost(ctx, bus, hostChanged) })

	// The library's own end function is not used: it crashes if the bus could not be reached.
	start, _ := systray.RunWithExternalLoop(nil, nil)
	start = sync.OnceFunc(start)
	systray.SetTitle(assets.TextAppName)
	icon := &statusItem{ctx: ctx, workers: &workers, clicks: make(chan func() view.Command)}
	follow(ctx, core, func(next look) {
		icon.show(next)
		start() // after the first look, so that the host never sees an empty icon
	}, icon.clicks)
	systray.Quit()
	workers.Wait()
}

// statusItem remembers what the library was told, because each call to it is traffic on the bus.
type statusItem struct {
	ctx     context.Context
	workers *sync.WaitGroup
	clicks  chan func() view.Command
	icon    assets.Icon
	tooltip string
	root    entry
}

// entry is a place in the menu. Spare ones are hidden and used again: removing one races with a click on it.
type entry struct {
	native   *systray.MenuItem
	shown    face
	command  view.Command
	children []*entry
}

// Some hosts read a tooltip as markup and others do not, so escaping would be wrong for one of them.
var withoutMarkup = strings.NewReplacer("<", "‹", ">", "›", "&", "＆")

func (s *statusItem) show(next look) {
	if next.icon != s.icon {
		s.icon = next.icon
		setIcon(next.icon)
	}
	if next.tooltip != s.tooltip {
		s.tooltip = next.tooltip
		systray.SetTooltip(withoutMarkup.Replace(next.tooltip))
	}
	s.fill(&s.root, next.menu)
}

func setIcon(icon assets.Icon) {
	defer func() {
		// The library panics here once the bus has gone.
		if cause := recover(); cause != nil {
			slog.Debug("cannot change the tray icon", "error", cause)
		}
	}()
	systray.SetIcon(icon.PNG())
}

func (s *statusItem) fill(parent *entry, items []item) {
	for i, wanted := range items {
		if i == len(parent.children) {
			parent.children = append(parent.children, s.add(parent.native, wanted.kind))
		}
		child := parent.children[i]
		child.command = wanted.command
		s.fill(child, wanted.children)
		child.wear(wanted.face)
	}
	for _, spare := range parent.children[len(items):] {
		spare.command = view.Command{}
		spare.wear(face{hidden: true})
	}
}

func (s *statusItem) add(parent *systray.MenuItem, kind itemKind) *entry {
	added := &entry{}
	switch {
	case kind == separatorItem:
		systray.AddSeparator()
		return added
	case parent == nil && kind == checkItem:
		added.native = systray.AddMenuItemCheckbox("", "", false)
	case parent == nil:
		added.native = systray.AddMenuItem("", "")
	case kind == checkItem:
		added.native = parent.AddSubMenuItemCheckbox("", "", false)
	default:
		added.native = parent.AddSubMenuItem("", "")
	}
	s.workers.Go(func() {
		for s.ctx.Err() == nil {
			select {
			case <-added.native.ClickedCh:
				select {
				case s.clicks <- func() view.Command { return added.command }:
				case <-s.ctx.Done():
				}
			case <-s.ctx.Done():
			}
		}
	})
	return added
}

func (e *entry) wear(next face) {
	if next.label != e.shown.label {
		e.native.SetTitle(strings.ReplaceAll(next.label, "_", "__")) // a single one would mark a mnemonic
	}
	flip(e.shown.checked, next.checked, e.native.Check, e.native.Uncheck)
	flip(e.shown.disabled, next.disabled, e.native.Disable, e.native.Enable)
	flip(e.shown.hidden, next.hidden, e.native.Hide, e.native.Show)
	e.shown = next
}

func flip(was, is bool, on, off func()) {
	switch {
	case is && !was:
		on()
	case was && !is:
		off()
	}
}
