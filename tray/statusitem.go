//go:build !darwin || cgo

package tray

import (
	"context"
	"sync"

	"fyne.io/systray"

	"earshot/assets"
	"earshot/internal/protocol"
)

// showIcon keeps the library's icon and menu in step with core until ctx ends, and calls shown after each change.
// Each system supplies setIcon, tooltipText and menuLabel, and starts and ends the library.
func showIcon(ctx context.Context, core protocol.Core, shown func()) {
	var workers sync.WaitGroup
	defer workers.Wait()
	icon := &statusItem{ctx: ctx, workers: &workers, clicks: make(chan func() protocol.Command)}
	follow(ctx, core, func(next appearance) {
		icon.show(next)
		shown()
	}, icon.clicks)
}

// statusItem remembers what the library was told, because each call to it is traffic to the desktop.
type statusItem struct {
	ctx     context.Context
	workers *sync.WaitGroup
	clicks  chan func() protocol.Command
	icon    assets.Icon
	tooltip string
	root    entry
}

// entry is a place in the menu. Spare ones are hidden and used again: removing one races with a click on it.
type entry struct {
	native   *systray.MenuItem
	shown    itemState
	command  protocol.Command
	children []*entry
}

func (s *statusItem) show(next appearance) {
	if next.icon != s.icon {
		s.icon = next.icon
		setIcon(next.icon)
	}
	if next.tooltip != s.tooltip {
		s.tooltip = next.tooltip
		systray.SetTooltip(tooltipText(next.tooltip))
	}
	s.fill(&s.root, next.menu)
}

func (s *statusItem) fill(parent *entry, items []item) {
	for i, wanted := range items {
		if i == len(parent.children) {
			parent.children = append(parent.children, s.add(parent.native, wanted.kind))
		}
		child := parent.children[i]
		child.command = wanted.command
		child.setState(wanted.itemState) // before the children are added: Windows cannot add any to a hidden entry
		s.fill(child, wanted.children)
	}
	for _, spare := range parent.children[len(items):] {
		spare.command = protocol.Command{}
		spare.setState(itemState{hidden: true})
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
				case s.clicks <- func() protocol.Command { return added.command }:
				case <-s.ctx.Done():
				}
			case <-s.ctx.Done():
			}
		}
	})
	return added
}

func (e *entry) setState(next itemState) {
	if next == e.shown {
		return
	}
	if next.label != e.shown.label {
		e.native.SetTitle(menuLabel(next.label))
	}
	flip(e.shown.checked, next.checked, e.native.Check, e.native.Uncheck)
	flip(e.shown.disabled, next.disabled, e.native.Disable, e.native.Enable)
	if next.hidden {
		e.native.Hide() // even if it was hidden: on Windows any change shows an entry again
	} else if e.shown.hidden {
		e.native.Show()
	}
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
