package memory

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestOnlyPagesThatEqualTheFileAreUnmapped(t *testing.T) {
	var smaps strings.Builder
	for i, m := range []struct {
		access, file    string
		anonymous, swap int
	}{
		{"r-xp", "/my apps/earshot", 0, 0},
		{"r--p", "/my apps/earshot", 4, 0},
		{"r--p", "/my apps/earshot", 0, 4},
		{"rw-p", "/my apps/earshot", 0, 0},
		{"r-xp", "/lib/libpulse.so.0", 0, 0},
		{"r--p", "", 0, 0},
		{"r--p", "/my apps/earshot", 0, 0},
	} {
		fmt.Fprintf(&smaps, "%x000-%x000 %s 00000000 fe:00 12    %s\nRss:    4 kB\nAnonymous:    %d kB\nSwap:    %d kB\nVmFlags: rd mr\n",
			i+1, i+2, m.access, m.file, m.anonymous, m.swap)
	}
	if got, want := untouched(smaps.String(), "/my apps/earshot"), []span{{0x1000, 0x2000}, {0x7000, 0x8000}}; !slices.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestTheProgramRunsOnAfterARelease(t *testing.T) {
	program, _ := os.Executable()
	Release()
	smaps, _ := os.ReadFile("/proc/self/smaps")
	if len(untouched(string(smaps), program)) == 0 {
		t.Errorf("none of %s was found in:\n%s", program, smaps)
	}
}
