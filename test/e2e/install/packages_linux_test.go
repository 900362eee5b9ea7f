package install_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"earshot/speech/worker"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
)

const launcher = "share/applications/earshot.Earshot.desktop"

// mount changes only the desktop's own view of the files, until the test ends.
func mount(t *testing.T, source, target, kind string, flags uintptr, options string) {
	t.Helper()
	must.Contain(t, program.Process(1).Read("cmdline"), "--inside-namespace")
	if err := syscall.Mount(source, target, kind, flags, options); err != nil {
		t.Fatalf("mounting %s on %s: %v", source, target, err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(target, syscall.MNT_DETACH) })
}

// withoutCheckout runs steps with the repository out of sight.
func withoutCheckout(t *testing.T, steps func(*testing.T)) {
	program.Binary(t) // which may have to be built
	t.Run("without the checkout", func(t *testing.T) {
		t.Chdir("/")
		mount(t, "none", desktop.Root(), "tmpfs", 0, "")
		steps(t)
	})
}

func filesIn(root string) (files []string) {
	_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return nil // a folder that has gone holds no files
	})
	return files
}

// useInstalled starts an installation by its launcher, and does a job with the engine that it brought.
func useInstalled(t *testing.T, prefix string, job func(*testing.T, *program.Program, *program.Devices)) {
	earshot := program.Fresh(t)
	earshot.Path = filepath.Join(prefix, "bin", "earshot")
	must.Equal(t, desktop.Run(t, "desktop-file-validate", filepath.Join(prefix, launcher)), "")
	must.Equal(t, desktop.Run(t, earshot.Path+"-setup-whisper"), "") // it finds the one that the tests use
	earshot.Env = append(earshot.Env, "EARSHOT_TOOLS="+earshot.Folder, "EARSHOT_MODELS="+desktop.AllModels())
	devices := earshot.PlugDevices()
	earshot.Launch(filepath.Join(prefix, launcher))
	tray, _ := strconv.Atoi(wantRunning(t, earshot.Path))
	job(t, earshot, devices)
	must.Contain(t, program.Process(tray).ChildRunning(worker.Command).Read("maps"), prefix+"/lib/earshot/libtranscribe.so")
	earshot.Run("reply", "read")
	must.Contain(t, program.Process(tray).ChildRunning(worker.VoiceCommand).Read("maps"), prefix+"/lib/earshot/libonnxruntime.so")
	wantBridges(t, earshot.Path, prefix+"/lib/earshot")
}

// pack runs one of make's package targets on the binary under test, and returns the file.
func pack(t *testing.T, target string) string {
	buildBridges(t)
	return desktop.Run(t, "make", "-s", "--no-print-directory", "-C", desktop.Root(), "--old-file=build", target,
		"PROGRAM="+program.Binary(t), "DIST="+t.TempDir())
}

func TestTheInstalledDebDoesTheMainJob(t *testing.T) {
	status, err := os.ReadFile("/var/lib/dpkg/status")
	if err != nil {
		t.Skip("this system does not use dpkg")
	}
	// dpkg checks the dependencies against this machine's packages, but installs into a root of its own.
	root := t.TempDir()
	must.Equal(t, os.MkdirAll(root+"/var/lib/dpkg", 0o755), nil)
	must.Equal(t, os.WriteFile(root+"/var/lib/dpkg/status", status, 0o644), nil)
	dpkg := func(args ...string) string {
		return desktop.Run(t, "env", append([]string{"PATH=/usr/sbin:/usr/bin:/sbin:/bin", "dpkg", "--root=" + root, "--log=/dev/null"}, args...)...)
	}
	dpkg("--install", pack(t, "package-deb"))
	must.Contain(t, dpkg("--status", "earshot"), "Status: install ok installed")
	must.Equal(t, dpkg("--verify", "earshot"), "")

	withoutCheckout(t, func(t *testing.T) {
		mount(t, "overlay", "/usr", "overlay", syscall.MS_RDONLY, "lowerdir="+root+"/usr:/usr")
		useInstalled(t, "/usr", codeJob)
		must.Contain(t, desktop.Run(t, "cat", "/usr/share/icons/hicolor/scalable/apps/earshot.svg"), "<svg")
		for _, shell := range shells {
			// Each finds the completions by itself.
			must.Equal(t, openShell(t, shell, program.Fresh(t), "").complete("earshot autos\tsta\t"), "earshot autostart status")
		}
	})
	dpkg("--purge", "earshot")
	must.Equal(t, filesIn(root+"/usr"), nil)
}

func TestTheTarballRunsWhereverItIsUnpacked(t *testing.T) {
	prefix := filepath.Join(t.TempDir(), "my programs")
	must.Equal(t, os.Mkdir(prefix, 0o755), nil)
	desktop.Run(t, "tar", "-xzf", pack(t, "package-tarball"), "--strip-components=1", "-C", prefix)
	notices, _ := os.ReadFile(prefix + "/share/doc/earshot/third-party-licences.txt")
	must.Contain(t, string(notices), "==== go.etcd.io/bbolt ====\n\nThe MIT License")
	wantBridgesLicensed(t, prefix+"/share/doc/earshot/third-party-licences.txt")
	wantBridges(t, prefix+"/bin/earshot", prefix+"/lib/earshot")

	earshot := program.Fresh(t)
	earshot.Env = append(earshot.Env, "PATH="+prefix+"/bin:/usr/bin:/bin")
	earshot.Launch(filepath.Join(prefix, launcher))
	wantRunning(t, prefix+"/bin/earshot")
	earshot.Path, earshot.Env = prefix+"/bin/earshot", append(earshot.Env, "EARSHOT_TOOLS="+earshot.Folder)
	must.Contain(t, earshot.Run("transcribe", voice.Say(t, "Remove the second button.")), "second button")
}

func TestAnInstallFromACloneDoesTheMainJob(t *testing.T) {
	if _, err := os.Stat(filepath.Join(desktop.Root(), ".git")); err != nil {
		t.Skip("this is not a git checkout")
	}
	clone, prefix := t.TempDir(), filepath.Join(t.TempDir(), `my $programs "100%"`)
	desktop.Run(t, "git", "clone", "--quiet", "--depth=1", "file://"+desktop.Root(), clone)
	inClone := func(t *testing.T, target string) {
		t.Run("make "+target, func(t *testing.T) {
			// Go's cache knows a package by its folder, so in the checkout's place the clone need not compile again.
			mount(t, clone, desktop.Root(), "", syscall.MS_BIND, "")
			desktop.Run(t, "make", "-C", desktop.Root(), target, "PREFIX="+strings.ReplaceAll(prefix, "$", "$$"))
		})
	}
	inClone(t, "install")
	withoutCheckout(t, func(t *testing.T) { useInstalled(t, prefix, mainJob) })
	inClone(t, "uninstall")
	must.Equal(t, filesIn(prefix), nil)
}
