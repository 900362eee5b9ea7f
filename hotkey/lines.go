package hotkey

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"earshot/internal/i18n"
	"earshot/internal/protocol"
	"earshot/internal/shellword"
)

// binding is a key and the arguments that it gives to the program when it is tapped.
type binding struct {
	Combo
	name, args string
}

// script writes one desktop's lines.
type script struct {
	program  string
	bindings []binding
}

// CompositorLines returns what binds the keys to Earshot's commands on the running desktop, for where
// there is no portal. The first line is a comment that says where they go. A key that is off gets none.
func CompositorLines(program string, keys protocol.Hotkeys) []string {
	s := script{program: program}
	for _, key := range [][3]string{{keys.Talk, "talk", "talk toggle"}, {keys.Call, "call", "call toggle"}, {keys.Send, "send", "draft send"}} {
		if combo, err := Parse(key[0]); err == nil && !combo.isLone() {
			s.bindings = append(s.bindings, binding{combo, key[1], key[2]})
		}
	}
	desktops := currentDesktops()
	switch {
	case os.Getenv("SWAYSOCK") != "", slices.Contains(desktops, "sway"):
		return s.sway()
	case slices.Contains(desktops, "hyprland"):
		return s.hyprland()
	case slices.Contains(desktops, "river"):
		return s.river()
	case slices.Contains(desktops, "niri"):
		return s.niri()
	case slices.Contains(desktops, "gnome"):
		return s.gnome()
	}
	return s.tapped("#", i18n.T("Add these in your desktop's keyboard settings"), func(b binding) string {
		return b.String() + "    " + s.command(b.args)
	})
}

func (s script) command(args string) string { return shellword.Quote(s.program) + " " + args }

// tapped is for a desktop that runs a command only when a key goes down.
func (s script) tapped(comment, place string, line func(binding) string) []string {
	lines := []string{comment + " " + place, comment + " " + i18n.T("Tap the talk key to start, and again to stop.")}
	for _, b := range s.bindings {
		lines = append(lines, strings.Split(line(b), "\n")...)
	}
	return lines
}

// held is for a desktop that can also run one when the key comes up.
func (s script) held(comment, file string, line func(c Combo, command string, release bool) string) []string {
	lines := []string{comment + " " + file}
	for _, b := range s.bindings {
		tap := line(b.Combo, s.command(b.args), false)
		if b.name != "talk" {
			lines = append(lines, tap)
			continue
		}
		lines = append(lines, line(b.Combo, s.command("talk down"), false), line(b.Combo, s.command("talk up"), true),
			comment+" "+i18n.T("Another key pressed during the hold can lose the release: tap the talk key to stop."),
			comment+" "+i18n.T("To type while you talk, use this line in place of those two:"),
			comment+" "+tap)
	}
	return lines
}

func (s script) sway() []string {
	return s.held("#", "~/.config/sway/config", func(c Combo, command string, release bool) string {
		flag := map[bool]string{false: "--no-repeat", true: "--release"}[release]
		return fmt.Sprintf("bindsym %s %s exec %s", flag, c.spell("+", "Ctrl", "Mod1", "Shift", "Mod4"), command)
	})
}

// hyprland gives both of its languages: Lua replaced the other in 0.55.
func (s script) hyprland() []string {
	conf := s.held("#", "~/.config/hypr/hyprland.conf", func(c Combo, command string, release bool) string {
		keyword := map[bool]string{false: "bind", true: "bindr"}[release]
		modifiers := strings.Join(c.modifiers.named("CTRL", "ALT", "SHIFT", "SUPER"), " ")
		return fmt.Sprintf("%s = %s, %s, exec, %s", keyword, modifiers, keysymName(c.key), strings.ReplaceAll(command, "#", "##"))
	})
	lua := s.held("--", "~/.config/hypr/hyprland.lua (Hyprland 0.55+)", func(c Combo, command string, release bool) string {
		flags := map[bool]string{true: ", { release = true }"}[release]
		return fmt.Sprintf("hl.bind(%q, hl.dsp.exec_cmd(%q)%s)", c.spell(" + ", "CTRL", "ALT", "SHIFT", "SUPER"), command, flags)
	})
	return slices.Concat(conf, []string{""}, lua)
}

func (s script) river() []string {
	return s.held("#", "~/.config/river/init", func(c Combo, command string, release bool) string {
		flag := map[bool]string{true: " -release"}[release]
		modifiers := cmp.Or(strings.Join(c.modifiers.named("Control", "Alt", "Shift", "Super"), "+"), "None")
		return fmt.Sprintf("riverctl map%s normal %s %s spawn %s", flag, modifiers, keysymName(c.key), shellword.Quote(command))
	})
}

func (s script) niri() []string {
	return s.tapped("//", "~/.config/niri/config.kdl: binds { … }", func(b binding) string {
		return fmt.Sprintf(`%s repeat=false { spawn %q "%s"; }`,
			b.spell("+", "Ctrl", "Alt", "Shift", "Super"), s.program, strings.ReplaceAll(b.args, " ", `" "`))
	})
}

// gnome adds to the list of custom shortcuts, so that those already on it stay.
func (s script) gnome() []string {
	const schema = "org.gnome.settings-daemon.plugins.media-keys"
	const set = "gsettings set " + schema + ".custom-keybinding:$entry "
	return s.tapped("#", i18n.T("Run these in bash or zsh"), func(b binding) string {
		return strings.Join([]string{
			"entry=/org/gnome/settings-daemon/plugins/media-keys/custom-keybindings/earshot-" + b.name + "/",
			set + "name 'Earshot " + b.name + "'",
			set + "command " + shellword.Quote(strconv.Quote(s.command(b.args))),
			set + "binding " + shellword.Quote(b.spell("", "<Control>", "<Alt>", "<Shift>", "<Super>")),
			"list=$(gsettings get " + schema + ` custom-keybindings | sed "s|^@as ||; s|'$entry'||; s|]|, '$entry']|; s|, ,|,|; s|\[, |[|")`,
			"gsettings set " + schema + ` custom-keybindings "$list"`,
		}, "\n")
	})
}
