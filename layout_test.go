package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// floors gives each top folder its floor. A folder may import its own packages, and those on lower floors.
var floors = map[string]int{
	"test": 6, "bridge": 6, "packaging": 6, "tools": 6,
	"app":       5,
	"assistant": 4, "tray": 4,
	"call": 3, "wake": 3,
	"providers": 2, "agents": 2,
	"speech": 1, "hotkey": 1, "store": 1, "assets": 1,
	"internal": 0,
}

// forbidden says why one package may not import another, or returns "". Test files are not subject to it.
func forbidden(from, to string) string {
	fromTop, _, _ := strings.Cut(from, "/")
	toTop, below, _ := strings.Cut(to, "/")
	hasAdapters := toTop == "providers" || toTop == "agents"
	floor, known := floors[fromTop]
	switch {
	case !known:
		return "its folder has no floor"
	case toTop == "test" && fromTop != "test" && !strings.HasSuffix(from, "test"):
		return "only tests may"
	case hasAdapters && from == toTop:
		return "an interface does not know its adapters"
	case fromTop == toTop, toTop == "test":
		return ""
	case fromTop == "internal":
		return "nothing under internal imports anything outside it"
	case floors[toTop] >= floor:
		return "it is not on a lower floor"
	case hasAdapters && below != "" && from != "app" && from != "app/backends" && fromTop != "test":
		return "only app names adapters"
	case fromTop == "tray" && toTop != "internal" && toTop != "assets":
		return "views know only the snapshot and the commands"
	case fromTop == "call" && toTop == "agents":
		return "a call knows no agent"
	}
	return ""
}

func TestImportsRunDownwards(t *testing.T) {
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
				to, ours := strings.CutPrefix(name, "earshot/")
				if why := forbidden(from, to); ours && belowRoot && why != "" {
					t.Errorf("on %s, %s imports %s, but %s", system, from, to, why)
				}
			}
		}
	}
}

func TestEachLayoutRuleRefusesSomething(t *testing.T) {
	for _, arrow := range [][2]string{
		{"misc", "internal/loop"}, {"app", "test/testkit/must"}, {"agents", "agents/acp"}, {"internal/mic", "assets"},
		{"call", "wake"}, {"assistant", "providers/openai"}, {"app/cli", "agents/acp"}, {"tray/panel", "store"}, {"call", "agents"},
	} {
		if forbidden(arrow[0], arrow[1]) == "" {
			t.Errorf("%s may import %s", arrow[0], arrow[1])
		}
	}
}
