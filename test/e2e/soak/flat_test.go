package soak_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/program"
)

const (
	// restTime outlasts the 20 s after which a quiet tray gives memory back.
	restTime = 25 * time.Second
	// Go keeps every thread that it has ever needed at once, and the allocators some of their pages.
	spareThreads   = 6
	spareMegabytes = 4
	// The kernel maps the program's own file in large pieces, whenever a byte of one is touched.
	spareFileMegabytes = 12
)

var inode = regexp.MustCompile(`:\[\d+\]$`)

// tally counts things by kind, so that a failure can name what grew.
type tally map[string]int

func (now tally) beyond(before tally, what string) (grown []string) {
	for _, kind := range slices.Sorted(maps.Keys(now)) {
		if now[kind] > before[kind] {
			grown = append(grown, fmt.Sprintf("%s %s: %d, up from %d", what, kind, now[kind], before[kind]))
		}
	}
	return grown
}

func (now tally) total() (sum int) {
	for _, count := range now {
		sum += count
	}
	return sum
}

// holdings are what the tray has at one moment.
type holdings struct {
	when                         string
	descriptors, children, sound tally
	threads                      int
	resident, private            float64
}

func (u *user) holdings(when string) holdings {
	tray := u.Process()
	h := holdings{
		when: when, descriptors: tally{}, children: tally{}, sound: u.soundHeld(tray),
		threads: len(tray.Threads()), resident: tray.Megabytes(), private: tray.PrivateMegabytes(),
	}
	links, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", tray))
	for _, link := range links {
		if target, err := os.Readlink(link); err == nil {
			h.descriptors[inode.ReplaceAllString(target, "")]++
		}
	}
	for _, child := range tray.Children() {
		name := strings.TrimSpace(child.Read("comm"))
		if !child.Alive() {
			name += " (a zombie)"
		}
		h.children[name]++
	}
	return h
}

// soundHeld counts a process's connections and streams, as the sound server lists them.
func (u *user) soundHeld(process program.Process) tally {
	held := tally{}
	for _, kind := range []string{"clients", "source-outputs", "sink-inputs"} {
		held[kind] = strings.Count(u.Pactl("list", kind), "application.process.id = "+strconv.Quote(strconv.Itoa(int(process))))
	}
	return held
}

func (h holdings) beyond(first holdings) []string {
	grown := slices.Concat(h.descriptors.beyond(first.descriptors, "descriptors of kind"),
		h.children.beyond(first.children, "children named"), h.sound.beyond(first.sound, "the sound server's"))
	if h.threads > first.threads+spareThreads {
		grown = append(grown, fmt.Sprintf("threads: %d, up from %d", h.threads, first.threads))
	}
	if h.private > first.private+spareMegabytes || h.resident > first.resident+spareMegabytes+spareFileMegabytes {
		grown = append(grown, fmt.Sprintf("RSS: %.1f MB, up from %.1f; private: %.1f, up from %.1f", h.resident, first.resident, h.private, first.private))
	}
	return grown
}

// ledger compares a tray at rest with its own first checkpoint.
type ledger struct {
	*user
	rows []holdings
	// goroutines are those of an earlier, short run, because counting them ends the process.
	goroutines tally
}

// newLedger ends the short run, and starts the tray again.
func newLedger(u *user) *ledger {
	time.Sleep(restTime)
	l := &ledger{user: u, goroutines: u.Goroutines()}
	u.Start()
	u.Await("the agent to come back", func(s protocol.Snapshot) bool { return s.Session != nil })
	u.t.Cleanup(l.print)
	return l
}

func (l *ledger) checkpoint(when string) {
	l.doing = "the checkpoint " + when
	time.Sleep(restTime)
	now := l.holdings(when)
	if len(l.rows) > 0 {
		// A busy machine may be late in tidying up. A leak stays.
		for end := time.Now().Add(desktop.Patience); now.beyond(l.rows[0]) != nil && time.Now().Before(end); now = l.holdings(when) {
			time.Sleep(time.Second)
		}
		for _, grown := range now.beyond(l.rows[0]) {
			l.t.Errorf("%s, %s", when, grown)
		}
	}
	l.rows = append(l.rows, now)
}

// close follows the last checkpoint, and ends the tray.
func (l *ledger) close() {
	last := tally(l.Goroutines())
	for _, grown := range last.beyond(l.goroutines, "goroutines in") {
		l.t.Error(grown)
	}
	l.t.Logf("goroutines: %d after a short run, %d at the end", l.goroutines.total(), last.total())
}

func (l *ledger) print() {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "at rest\tthreads\tdescriptors\tchildren\tat the sound server\tRSS MB\tprivate MB")
	for _, h := range l.rows {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%.1f\t%.1f\n", h.when, h.threads, h.descriptors.total(), h.children.total(), h.sound.total(), h.resident, h.private)
	}
	_ = table.Flush()
	l.t.Log("\n" + text.String())
}
