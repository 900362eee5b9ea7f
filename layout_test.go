package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// mayImport lists what each top folder may use besides its own packages and internal/view.
// A name that ends in a slash stands for the packages below it too.
var mayImport = map[string][]string{
	"providers": {"internal/audio", "internal/audio/"},
	"agents":    {"internal/wayland", "internal/shellword"},
	"hotkey":    {"internal/wayland", "internal/sessionbus", "internal/shellword"},
	"store":     {},
	"assets":    {},
	"wake":      {"internal/mic", "internal/audio", "internal/audio/"},
	"call":      {"providers", "internal/mic", "internal/audio", "internal/audio/", "internal/loop"},
	"assistant": {"call", "providers", "agents", "internal/loop"},
	"tray":      {"assets", "assets/", "internal/wayland", "internal/sessionbus"},
}

func allowed(from, to string) bool {
	top, _, _ := strings.Cut(from, "/")
	toTop, below, _ := strings.Cut(to, "/")
	switch {
	case strings.HasPrefix(to, "internal/testkit/"):
		return strings.HasPrefix(from, "internal/testkit/") || strings.HasSuffix(from, "test")
	case from == "internal/view":
		return false
	case strings.HasPrefix(to, "internal/win32"), to == "internal/macos", to == "internal/rundir":
		return true
	case to == "internal/view", from == "internal/app":
		return true
	case top == "internal":
		// Only internal/app names an adapter.
		return strings.HasPrefix(from, "internal/testkit/") || below == "" || (toTop != "providers" && toTop != "agents")
	case from == top && (top == "providers" || top == "agents"):
		return false
	}
	return toTop == top || slices.ContainsFunc(mayImport[top], func(name string) bool {
		return name == to || (strings.HasSuffix(name, "/") && strings.HasPrefix(to, name))
	})
}

func TestImportsRunOneWay(t *testing.T) {
	for _, system := range []string{"linux", "windows", "darwin"} {
		list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
		list.Env = append(os.Environ(), "GOOS="+system)
		out, err := list.Output()
		if err != nil || !strings.Contains(string(out), "earshot/assistant ") {
			t.Fatalf("go list: %v", err)
		}
		for line := range strings.Lines(string(out)) {
			names := strings.Fields(line)
			from, belowRoot := strings.CutPrefix(names[0], "earshot/")
			for _, name := range names[1:] {
				if to, ours := strings.CutPrefix(name, "earshot/"); ours && belowRoot && !allowed(from, to) {
					t.Errorf("on %s, %s imports %s", system, from, to)
				}
			}
		}
	}
}
