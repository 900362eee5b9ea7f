package install_test

import (
	"bytes"
	"debug/buildinfo"
	"debug/elf"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

var machines = map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	must.Equal(t, err, nil)
	return content
}

func buildOf(t *testing.T, path string) *debug.BuildInfo {
	t.Helper()
	built, err := buildinfo.ReadFile(path)
	must.Equal(t, err, nil)
	return built
}

// wantBridges checks the bridges in a folder, and has the installed program put one on a remote.
func wantBridges(t *testing.T, installed, folder string) {
	for architecture, machine := range machines {
		path := filepath.Join(folder, "earshot-bridge-linux-"+architecture)
		file, err := elf.NewFile(bytes.NewReader(read(t, path)))
		must.Equal(t, err, nil)
		must.Equal(t, file.Machine, machine)
		must.Equal(t, slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP || p.Type == elf.PT_DYNAMIC }), false)
		built := buildOf(t, path)
		must.Equal(t, built.Path, "earshot/bridge")
		must.Equal(t, slices.Contains(built.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "0"}), true)
	}
	earshot := program.Fresh(t)
	earshot.Path = installed
	home, command := program.OtherHome(t)
	must.Contain(t, earshot.Run(append([]string{"remote", "add", "devbox", "--yes", "--"}, command...)...), "its bridge answers")
	must.Equal(t, bytes.Equal(read(t, home+"/.local/bin/earshot"), read(t, folder+"/earshot-bridge-linux-"+runtime.GOARCH)), true)
}

func wantBridgesLicensed(t *testing.T, licences string) {
	text := string(read(t, licences))
	for architecture := range machines {
		for _, module := range buildOf(t, program.Bridge(t, architecture)).Deps {
			must.Contain(t, text, "==== "+module.Path+" ====")
		}
	}
}

// The program for Linux stands in for earshot.exe: it looks for the bridges in the same places.
func TestTheWindowsZipCarriesTheBridges(t *testing.T) {
	// Windows' engine and C++ runtime cannot be fetched here, so a folder of one file stands in for each.
	tools := t.TempDir()
	for _, script := range []string{"setup-engine", "setup-vcruntime"} {
		version := desktop.Run(t, "grep", "-oP", `^version=\K[0-9.]+`, filepath.Join(desktop.Root(), "scripts", script))
		folder := map[string]string{"setup-engine": "engine/" + version + "/windows-amd64", "setup-vcruntime": "vcruntime/" + version}[script]
		desktop.Script(t, filepath.Join(tools, folder, script+".dll"), "")
	}
	buildBridges(t)
	unpacked := t.TempDir()
	packed := desktop.Run(t, "env", "EARSHOT_TOOLS="+tools, "VERSION=1.0", filepath.Join(desktop.Root(), "scripts/package"), "zip", program.Binary(t), t.TempDir())
	desktop.Run(t, "python3", "-m", "zipfile", "-e", packed, unpacked)
	root := unpacked + "/earshot-1.0"
	installed := filepath.Join(root, filepath.Base(program.Binary(t)))
	must.Equal(t, os.Chmod(installed, 0o755), nil)
	wantBridges(t, installed, root+"/engine")
	wantBridgesLicensed(t, root+"/third-party-licences.txt")
}

func buildBridges(t *testing.T) {
	for architecture := range machines {
		program.Bridge(t, architecture)
	}
}
