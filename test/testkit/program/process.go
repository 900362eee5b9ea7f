package program

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Process is a running process, as /proc shows it. One that has exited shows zeros.
type Process int

func (p Process) path(name string) string { return filepath.Join("/proc", strconv.Itoa(int(p)), name) }

// Read returns one of its files in /proc, such as cmdline or environ.
func (p Process) Read(name string) string {
	text, _ := os.ReadFile(p.path(name))
	return string(text)
}

// Alive reports whether it is running, and no zombie.
func (p Process) Alive() bool { return p.Read("cmdline") != "" }

func (p Process) perThread(name string) (texts []string) {
	files, _ := filepath.Glob(p.path("task/*/" + name))
	for _, file := range files {
		text, _ := os.ReadFile(file)
		texts = append(texts, string(text))
	}
	return texts
}

// Children lists the processes that it started.
func (p Process) Children() (children []Process) {
	for id := range strings.FieldsSeq(strings.Join(p.perThread("children"), " ")) {
		pid, _ := strconv.Atoi(id)
		children = append(children, Process(pid))
	}
	return children
}

// ChildRunning returns the child whose command line holds a word, or 0.
func (p Process) ChildRunning(word string) Process {
	for _, child := range p.Children() {
		if strings.Contains(child.Read("cmdline"), word) {
			return child
		}
	}
	return 0
}

// Threads lists its threads, oldest first.
func (p Process) Threads() (threads []Process) {
	folder, err := os.Open(p.path("task"))
	if err != nil {
		return nil
	}
	defer folder.Close()
	ids, _ := folder.Readdirnames(0)
	for _, id := range ids {
		threads = append(threads, Process(firstNumber(id)))
	}
	return threads
}

// Descriptors counts its open files.
func (p Process) Descriptors() int {
	open, _ := os.ReadDir(p.path("fd"))
	return len(open)
}

// Megabytes is its resident memory.
func (p Process) Megabytes() float64 { return p.megabytes("VmRSS:") }

// PrivateMegabytes is the part of it that no file backs.
func (p Process) PrivateMegabytes() float64 { return p.megabytes("RssAnon:") }

func (p Process) megabytes(field string) float64 {
	_, line, _ := strings.Cut(p.Read("status"), field)
	return float64(firstNumber(line)) * 1024 / 1e6
}

// CPU is the processor time that its living threads have used, to the nanosecond.
func (p Process) CPU() (total time.Duration) {
	for _, stat := range p.perThread("schedstat") {
		total += time.Duration(firstNumber(stat))
	}
	return total
}

// Load runs work, and returns the share of one core that the process used meanwhile, in percent.
func (p Process) Load(work func()) float64 {
	began, used := time.Now(), p.CPU()
	work()
	return 100 * float64(p.CPU()-used) / float64(time.Since(began))
}

func firstNumber(text string) (number int64) {
	if fields := strings.Fields(text); len(fields) > 0 {
		number, _ = strconv.ParseInt(fields[0], 10, 64)
	}
	return number
}

// FilesWith lists the files under folder that contain text, in any case.
func FilesWith(t testing.TB, folder, text string) (found []string) {
	t.Helper()
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if content, _ := os.ReadFile(path); bytes.Contains(bytes.ToLower(content), []byte(strings.ToLower(text))) {
				found = append(found, path)
			}
		}
		return nil // other tests' folders come and go
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}
