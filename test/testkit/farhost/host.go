//go:build linux

// Package farhost is another computer, for tests under desktop.Main: a real OpenSSH server (scripts/setup-servers)
// that logs in another user. It has its own processes, users, /tmp, /run and /home, and shares only the loopback network.
//
//	far := farhost.Start(t)
//	earshot.Run(append([]string{"remote", "add", "devbox", "--yes", "--"}, far.SSH()...)...)
//	claude := far.PrepareClaude()
//	claude.Open(claude.Folders[0])
//	far.Wire.Cut()
package farhost

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// Name is the host's name in the client's configuration, and Home its user's folder.
const (
	Name = "devbox"
	Home = "/home/dev"

	userID = "4242"
)

//go:embed boot.sh
var boot string

// hosts numbers the ports, which nothing else in the desktop's network uses.
var hosts atomic.Int32

// Host is the other computer, with the files by which ssh reaches it.
type Host struct {
	// Wire carries every connection of SSH.
	Wire *Wire

	t        testing.TB
	settings string
	init     program.Process
}

// Start boots a host that has no Earshot. It ends with the test.
func Start(t testing.TB) *Host {
	t.Helper()
	sshd := filepath.Join(desktop.Tools(), "servers")
	skipUnlessPossible(t, sshd)
	h := &Host{t: t, settings: t.TempDir()}
	address := "127.0.0.1:" + strconv.Itoa(2200+int(hosts.Add(1)))
	h.Wire = newWire(t, address)
	h.configure(address, sshd)

	log, err := os.Create(h.setting("log"))
	must.Equal(t, err, nil)
	defer log.Close()
	logged := func() string { return h.readSetting("log") }
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("sshd logged:\n%s", logged())
		}
	})
	unshare := exec.Command("unshare", "--mount", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc",
		"bash", "-c", boot, "boot", h.settings, sshd, filepath.Join(desktop.Tools(), "agents", "bin", "claude"))
	unshare.Env, unshare.Dir, unshare.Stderr = []string{"PATH=/usr/bin:/bin"}, "/", log
	desktop.Start(t, unshare)
	desktop.Await(t, "sshd to listen", func() bool { return strings.Contains(logged(), "Server listening") })
	h.init = program.Process(unshare.Process.Pid).Children()[0]
	return h
}

func skipUnlessPossible(t testing.TB, sshd string) {
	t.Helper()
	if os.Getenv("DESKTOP_DIR") == "" {
		t.Fatal("sshd runs only where loopback is the only network; use desktop.Main")
	}
	if users := strings.Fields(program.Process(os.Getpid()).Read("uid_map")); len(users) == 3 && users[2] == "1" {
		t.Skip("only the real root can log in another user")
	}
	if _, err := os.Stat(sshd); err == nil {
		return
	}
	if _, err := exec.LookPath("apt-get"); err == nil {
		t.Fatal("sshd is missing; run `make test` or scripts/setup-servers")
	}
	t.Skip("sshd is fetched only on Debian's family")
}

func (h *Host) configure(address, sshd string) {
	for _, key := range []string{"host", "user"} {
		desktop.Run(h.t, "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", h.setting(key))
	}
	server := "ListenAddress " + address + "\nHostKey /usr/local/etc/host\nPidFile none\nUsePAM no\nPasswordAuthentication yes\nAllowUsers dev\nLogLevel INFO\n"
	// From OpenSSH 9.8 on, sshd has helpers, which it would look for among the system's own programs.
	for option, helper := range map[string]string{"SshdSessionPath": "sshd-session", "SshdAuthPath": "sshd-auth"} {
		if _, err := os.Stat(filepath.Join(sshd, "usr/lib/openssh", helper)); err == nil {
			server += option + " /usr/local/sshd/usr/lib/openssh/" + helper + "\n"
		}
	}
	for name, content := range map[string]string{
		"sshd_config": server,
		"passwd":      "root:*:0:0::/root:/bin/false\nsshd:*:4241:4241::/run/sshd:/bin/false\ndev:*:" + userID + ":" + userID + "::" + Home + ":/bin/bash\n",
		"group":       "root:*:0:\ntty:*:5:\ndev:*:" + userID + ":\n",
		"known_hosts": Name + " " + h.readSetting("host.pub"),
		// The default key exchange takes ten times as long.
		"ssh_config": fmt.Sprintf("Host %s\nHostName 127.0.0.1\nPort %d\nUser dev\nHostKeyAlias %[1]s\nKexAlgorithms curve25519-sha256\n"+
			"IdentityFile %[3]s\nIdentitiesOnly yes\nUserKnownHostsFile %s\nGlobalKnownHostsFile none\n",
			Name, h.Wire.port(), h.setting("user"), h.setting("known_hosts")),
	} {
		must.Equal(h.t, os.WriteFile(h.setting(name), []byte(content), 0o644), nil)
	}
}

func (h *Host) setting(name string) string { return filepath.Join(h.settings, name) }

func (h *Host) readSetting(name string) string {
	content, _ := os.ReadFile(h.setting(name))
	return string(content)
}

// SSH is the command that logs in, with more options if any are given.
func (h *Host) SSH(options ...string) []string {
	return slices.Concat([]string{"ssh", "-F", h.setting("ssh_config")}, options, []string{Name})
}

// Exec is a command that runs its arguments as the far user, with no shell and no network, as `docker exec -i` does.
func (h *Host) Exec() []string {
	return []string{
		"nsenter", "--target", strconv.Itoa(int(h.init)), "--mount", "--uts", "--pid", "--setuid", userID, "--setgid", userID,
		"env", "--ignore-environment", "--chdir", Home, "HOME=" + Home, "PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8",
	}
}

// Command is a program on the host, run by its user through Exec.
func (h *Host) Command(args ...string) *exec.Cmd {
	line := append(h.Exec(), args...)
	return exec.Command(line[0], line[1:]...)
}

// Run runs a Command to its end, and returns its trimmed output.
func (h *Host) Run(args ...string) string {
	h.t.Helper()
	return desktop.Run(h.t, "nsenter", h.Command(args...).Args[1:]...)
}

// Peek is Run for a condition that is polled, and returns "" if the program fails.
func (h *Host) Peek(args ...string) string {
	return desktop.Peek("nsenter", h.Command(args...).Args[1:]...)
}

// Write makes a file of the user's, which can be run, and the folders above it.
func (h *Host) Write(path, content string) {
	h.t.Helper()
	write := h.Command("sh", "-c", `mkdir -p "${1%/*}" && rm -f "$1" && cat >"$1" && chmod +x "$1"`, "write", path)
	write.Stdin = strings.NewReader(content)
	if out, err := write.CombinedOutput(); err != nil {
		h.t.Fatalf("%v: %s", err, out)
	}
}

// Files lists all that the user owns, with each file's checksum.
func (h *Host) Files() string {
	h.t.Helper()
	return h.Run("sh", "-c", `find /home /tmp -user dev \( -type f -exec cksum {} + -o -print \) | sort`)
}

// Processes lists those whose command line holds these words in a row. The ids are this side's.
func (h *Host) Processes(words ...string) (found []program.Process) {
	for queue := []program.Process{h.init}; len(queue) > 0; queue = append(queue[1:], queue[0].Children()...) {
		if queue[0] != h.init && strings.Contains(queue[0].Read("cmdline"), strings.Join(words, "\x00")) {
			found = append(found, queue[0])
		}
	}
	return found
}
