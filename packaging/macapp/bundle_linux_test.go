package main

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	must.Equal(t, err, nil)
	return content
}

// plistValues reads with Python's parser, which is not ours.
func plistValues(t *testing.T, path string, keys ...string) []string {
	const script = "import plistlib, sys; p = plistlib.load(open(sys.argv[1], 'rb')); [print(p[key]) for key in sys.argv[2:]]"
	out, err := exec.Command("python3", append([]string{"-c", script, path}, keys...)...).Output()
	must.Equal(t, err, nil)
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestTheAppRunsItsProgramAndAsksForTheMicrophone(t *testing.T) {
	program, app := filepath.Join(t.TempDir(), "stand in"), filepath.Join(t.TempDir(), "My Apps", "Earshot.app")
	contents, resources, stale := filepath.Join(app, "Contents"), filepath.Join(app, "Contents", "Resources"), filepath.Join(app, "stale")
	must.Equal(t, os.WriteFile(program, []byte("#!/bin/sh\necho started\n"), 0o600), nil)
	must.Equal(t, os.MkdirAll(stale, 0o700), nil)
	engine := t.TempDir()
	for _, name := range []string{"libtranscribe.dylib", "LICENSES.txt"} {
		must.Equal(t, os.WriteFile(filepath.Join(engine, name), []byte(name), 0o600), nil)
	}
	bridges := []string{"earshot-bridge-linux-amd64", "earshot-bridge-linux-arm64"}
	for _, name := range bridges {
		must.Equal(t, os.IsNotExist(assemble(program, engine, app)), true)
		must.Equal(t, os.WriteFile(filepath.Join(filepath.Dir(program), name), []byte(name), 0o600), nil)
	}
	must.Equal(t, assemble(program, engine, app), nil)
	for _, name := range bridges {
		must.Equal(t, string(read(t, resources, name)), name)
	}
	frameworks, _ := filepath.Glob(filepath.Join(contents, "Frameworks", "*"))
	must.Equal(t, frameworks, []string{filepath.Join(contents, "Frameworks", "libtranscribe.dylib")})
	must.Equal(t, string(read(t, resources, "engine-licences.txt")), "LICENSES.txt")
	_, err := os.Stat(stale)
	must.Equal(t, os.IsNotExist(err), true)
	must.Equal(t, os.IsNotExist(assemble(program+" missing", engine, app)), true) // and leaves the app as it is

	values := plistValues(t, filepath.Join(contents, "Info.plist"), "CFBundleExecutable", "CFBundleIconFile", "NSMicrophoneUsageDescription", "LSUIElement")
	executable, icon, reason, hasNoDockIcon := values[0], values[1], values[2], values[3]
	must.Equal(t, hasNoDockIcon, "True")
	out, err := exec.Command(filepath.Join(contents, "MacOS", executable)).Output()
	must.Equal(t, err, nil)
	must.Equal(t, string(out), "started\n")

	for language, text := range map[string]string{"en": regexp.QuoteMeta(reason), "zh-Hans": `[^"]*麦克风[^"]*`} {
		entry := regexp.MustCompile(`^"NSMicrophoneUsageDescription" = "` + text + `";\n$`)
		must.Equal(t, entry.Match(read(t, resources, language+".lproj", "InfoPlist.strings")), true)
	}

	file, widths := read(t, resources, icon), map[string]int{}
	must.Equal(t, string(file[:4]), "icns")
	must.Equal(t, int(binary.BigEndian.Uint32(file[4:])), len(file))
	for rest := file[8:]; len(rest) > 0; rest = rest[binary.BigEndian.Uint32(rest[4:]):] {
		picture, err := png.DecodeConfig(bytes.NewReader(rest[8:]))
		must.Equal(t, err, nil)
		widths[string(rest[:4])] = picture.Width
	}
	must.Equal(t, widths, map[string]int{"ic11": 32, "ic12": 64, "ic07": 128, "ic08": 256, "ic09": 512})
}
