package mirror

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sys/unix"

	"earshot/internal/notices"
	"earshot/internal/platform/paths"
	"earshot/test/testkit/must"
)

const memory, disk = "/dev/shm", "/var/tmp"

// useFolder gives the test a runtime folder below parent, and returns the file's path.
func useFolder(t *testing.T, parent string) string {
	t.Helper()
	if paths.InMemory(parent) != (parent == memory) {
		t.Fatalf("%s is on an unusual file system", parent)
	}
	dir, err := os.MkdirTemp(parent, "earshot-mirror")
	must.Equal(t, err, nil)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	t.Setenv("XDG_RUNTIME_DIR", dir)
	return filepath.Join(paths.Runtime(), fileName)
}

func inBothFolders(t *testing.T, test func(t *testing.T, path string)) {
	for name, parent := range map[string]string{"memory": memory, "disk": disk} {
		t.Run(name, func(t *testing.T) { test(t, useFolder(t, parent)) })
	}
}

// session is one run of the tray. It checks what was left, saves each content and checks the warnings.
func session(t *testing.T, source keySource, wantLeft []byte, saves [][]byte, wantCodes ...notices.Code) {
	t.Helper()
	var codes []notices.Code
	m, left := open(source, func(err error) { codes = append(codes, notices.CodeOf(err)) })
	for _, content := range saves {
		m.Save(content)
	}
	m.Close()
	<-m.done
	if !bytes.Equal(left, wantLeft) || (left == nil) != (wantLeft == nil) || !slices.Equal(codes, wantCodes) {
		t.Errorf("got %q and %v, want %q and %v", left, codes, wantLeft, wantCodes)
	}
}

func wantFiles(t *testing.T, want int) {
	t.Helper()
	entries, err := os.ReadDir(paths.Runtime())
	if err != nil || len(entries) != want {
		t.Errorf("got %v, %v; want %d files", entries, err, want)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must.Equal(t, err, nil)
	return data
}

func locked(string, bool) ([]byte, error) { return nil, errors.New("locked") }

var first, second = []byte("rename the parser"), []byte("运行测试\x00\n")

func TestTheLatestContentComesBackUntilItIsRemoved(t *testing.T) {
	inBothFolders(t, func(t *testing.T, path string) {
		session(t, systemKey, nil, [][]byte{second, nil, first})
		info, err := os.Stat(path)
		must.Equal(t, err, nil)
		must.Equal(t, info.Mode(), 0o600)
		must.Contain(t, string(read(t, path)), "earshot drafts 1 ")
		must.Equal(t, bytes.Contains(read(t, path), first), paths.InMemory(path))
		session(t, systemKey, first, nil)
		session(t, systemKey, first, [][]byte{{}})
		session(t, systemKey, []byte{}, [][]byte{second, nil})
		wantFiles(t, 0)
	})
}

func TestTheKeyringIsLeftAloneUnlessSomethingIsSealed(t *testing.T) {
	forbidden := func(string, bool) ([]byte, error) {
		t.Error("the keyring was asked")
		return nil, nil
	}
	useFolder(t, disk)
	session(t, forbidden, nil, [][]byte{nil})
	useFolder(t, memory)
	session(t, forbidden, nil, [][]byte{first})
	session(t, forbidden, first, [][]byte{nil})
}

func TestADamagedFileIsReportedOnce(t *testing.T) {
	inBothFolders(t, func(t *testing.T, path string) {
		session(t, systemKey, nil, [][]byte{first})
		whole := read(t, path)
		for i := range whole {
			flipped := slices.Clone(whole)
			flipped[i] ^= 0x80
			for _, damaged := range [][]byte{whole[:i], flipped} {
				must.Equal(t, os.WriteFile(path, damaged, 0o600), nil)
				session(t, systemKey, nil, nil, notices.MirrorLost)
				wantFiles(t, 0)
			}
		}
	})
}

func TestANewerFormatIsKept(t *testing.T) {
	path := useFolder(t, memory)
	session(t, systemKey, nil, nil)
	const newer = "earshot drafts 2 anything\n"
	must.Equal(t, os.WriteFile(path, []byte(newer), 0o600), nil)
	session(t, systemKey, nil, [][]byte{first, nil}, notices.MirrorTooNew)
	session(t, systemKey, nil, nil, notices.MirrorTooNew)
	must.Equal(t, string(read(t, path)), newer)
}

func TestDraftsOutlastALockedKeyring(t *testing.T) {
	useFolder(t, disk)
	session(t, systemKey, nil, [][]byte{first})
	session(t, locked, nil, nil, notices.MirrorLocked)
	session(t, locked, nil, [][]byte{nil}, notices.MirrorLocked)
	session(t, locked, nil, [][]byte{second}, notices.MirrorLocked)
	wantFiles(t, 1)
	session(t, systemKey, first, nil)
	session(t, systemKey, first, [][]byte{nil})
	wantFiles(t, 0)
}

func TestAKeyringThatRefusedIsAskedAgainLater(t *testing.T) {
	useFolder(t, disk)
	synctest.Test(t, func(t *testing.T) {
		sources := make(chan keySource, 2)
		sources <- locked
		sources <- systemKey
		m, _ := open(func(dir string, create bool) ([]byte, error) { return (<-sources)(dir, create) }, func(error) {})
		m.Save(first)
		time.Sleep(askAgainWait)
		wantFiles(t, 0)
		m.Save(second)
		m.Close()
	})
	session(t, systemKey, second, nil)
}

func TestWithoutAKeyNothingIsWrittenAndTheUserIsToldOnce(t *testing.T) {
	useFolder(t, disk)
	synctest.Test(t, func(t *testing.T) {
		var codes []notices.Code
		asked := 0
		m, _ := open(func(dir string, create bool) ([]byte, error) {
			asked++
			return locked(dir, create)
		}, func(err error) { codes = append(codes, notices.CodeOf(err)) })
		for _, content := range [][]byte{first, second, nil, first} {
			m.Save(content)
			synctest.Wait()
			wantFiles(t, 0)
		}
		m.Close()
		must.Equal(t, fmt.Sprint(codes), "[MIRROR_NO_KEY]")
		must.Equal(t, asked, 1)
	})
}

func TestASlowKeyringDelaysNeitherSavingNorQuitting(t *testing.T) {
	useFolder(t, disk)
	synctest.Test(t, func(t *testing.T) {
		answer := make(chan struct{})
		defer close(answer)
		m, _ := open(func(dir string, create bool) ([]byte, error) {
			<-answer
			return locked(dir, create)
		}, func(error) {})
		began := time.Now()
		for range 3 {
			m.Save(first)
			synctest.Wait()
		}
		m.Close()
		must.Equal(t, time.Since(began), closeWait)
	})
}

func TestAFailedWriteKeepsTheOldContentAndIsTriedAgain(t *testing.T) {
	path := useFolder(t, memory)
	obstacle := filepath.Join(paths.Runtime(), tempName)
	session(t, systemKey, nil, [][]byte{first})
	synctest.Test(t, func(t *testing.T) {
		warnings := make(chan error, 100)
		m, _ := Open(func(err error) { warnings <- err })
		defer m.Close()
		for _, change := range [][2][]byte{{first, second}, {second, first}} {
			must.Equal(t, os.MkdirAll(filepath.Join(obstacle, "full"), 0o700), nil)
			m.Save(change[1])
			time.Sleep(3*retryWait + retryWait/2)
			synctest.Wait()
			must.Code(t, <-warnings, notices.MirrorNotWritten)
			must.Equal(t, len(warnings), 0)
			must.Equal(t, bytes.HasSuffix(read(t, path), change[0]), true)
			must.Equal(t, os.RemoveAll(obstacle), nil)
			time.Sleep(retryWait)
			synctest.Wait()
			must.Equal(t, bytes.HasSuffix(read(t, path), change[1]), true)
		}
	})
}

func TestAFolderOpenToOthersIsNotUsed(t *testing.T) {
	useFolder(t, memory)
	must.Equal(t, errors.Join(os.Mkdir(paths.Runtime(), 0o700), os.Chmod(paths.Runtime(), 0o755)), nil)
	session(t, systemKey, nil, [][]byte{first}, notices.MirrorNotWritten)
	wantFiles(t, 0)
}

// ownKernelKey returns a key source that no other test or tray shares, and a function that does what a reboot would.
func ownKernelKey(t *testing.T) (source keySource, forget func()) {
	name := "earshot:test-" + rand.Text()
	forget = func() {
		if id, err := unix.KeyctlSearch(unix.KEY_SPEC_USER_KEYRING, "user", name, 0); err == nil {
			_, err = unix.KeyctlInt(unix.KEYCTL_UNLINK, id, unix.KEY_SPEC_USER_KEYRING, 0, 0)
			must.Equal(t, err, nil)
		}
	}
	t.Cleanup(forget)
	return func(_ string, create bool) ([]byte, error) { return kernelKey(name, create) }, forget
}

func TestDraftsGoWithTheirKey(t *testing.T) {
	useFolder(t, disk)
	source, forget := ownKernelKey(t)
	session(t, source, nil, [][]byte{first})
	forget()
	session(t, source, nil, [][]byte{second}, notices.MirrorLost)
	session(t, source, second, nil)
}

func TestTraysThatStartTogetherAgreeOnTheKey(t *testing.T) {
	source, forget := ownKernelKey(t)
	for range 10 {
		forget()
		keys := make([]string, 8)
		var all sync.WaitGroup
		for i := range keys {
			all.Go(func() {
				key, err := source("", true)
				if err != nil || len(key) != keySize {
					t.Errorf("got %d bytes, %v", len(key), err)
				}
				keys[i] = string(key)
			})
		}
		all.Wait()
		must.Equal(t, len(slices.Compact(keys)), 1)
	}
}

func TestAKillLeavesTheOldOrTheNewContent(t *testing.T) {
	const variable, size = "EARSHOT_TEST_WRITER", 2 << 20
	if os.Getenv(variable) != "" {
		m, _ := Open(func(err error) { panic(err) })
		for n, parent := 0, os.Getppid(); os.Getppid() == parent; n++ {
			m.Save(bytes.Repeat([]byte{byte(n)}, size))
		}
		return
	}
	name := t.Name()
	inBothFolders(t, func(t *testing.T, path string) {
		session(t, systemKey, nil, [][]byte{make([]byte, size)})
		temp := filepath.Join(filepath.Dir(path), tempName)
		for midWrite := 0; midWrite < 5; {
			writer := exec.Command(os.Args[0], "-test.run=^"+name+"$")
			writer.Env = append(os.Environ(), variable+"=1")
			writer.Stderr = os.Stderr
			must.Equal(t, writer.Start(), nil)
			began := appears(temp)
			must.Equal(t, writer.Process.Kill(), nil)
			_ = writer.Wait()
			must.Equal(t, began, true)
			if _, err := os.Stat(temp); err == nil {
				midWrite++
			}
			m, left := Open(func(err error) { t.Error(err) })
			m.Close()
			if len(left) != size || bytes.Count(left, left[:1]) != size {
				t.Fatalf("got %d bytes, or mixed ones", len(left))
			}
			wantFiles(t, 1)
		}
	})
}

// appears does not sleep, because a write is over in a millisecond.
func appears(path string) bool {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		if _, err := os.Stat(path); err == nil {
			return true
		}
	}
	return false
}
