package mirror

import (
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sys/unix"
)

// systemKey uses the kernel's user keyring, which needs no desktop, never prompts and is empty after a reboot.
// A user's runtime folders share one key, because the kernel allows a user only 200.
func systemKey(_ string, create bool) ([]byte, error) { return kernelKey("earshot:drafts", create) }

func kernelKey(name string, create bool) ([]byte, error) {
	id, err := unix.KeyctlSearch(unix.KEY_SPEC_USER_KEYRING, "user", name, 0)
	if errors.Is(err, unix.ENOKEY) {
		if !create {
			return nil, nil
		}
		err = addKernelKey(name)
		if err == nil {
			id, err = unix.KeyctlSearch(unix.KEY_SPEC_USER_KEYRING, "user", name, 0)
		}
	}
	key := make([]byte, keySize)
	if err == nil {
		_, err = unix.KeyctlBuffer(unix.KEYCTL_READ, id, key, 0)
	}
	if err != nil {
		return nil, fmt.Errorf("the kernel's keyring: %w", err)
	}
	return key, nil
}

// addKernelKey never replaces a key. It prepares one in the thread's own keyring and moves it only if the name is free.
func addKernelKey(name string) error {
	const (
		// A service or a container may not possess its user's keys, so the user is given the same rights.
		possessorAndUser = 0x3f3f0000
		onlyIfFree       = 1 // KEYCTL_MOVE_EXCL
	)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	id, err := unix.AddKey("user", name, newKey(), unix.KEY_SPEC_THREAD_KEYRING)
	if err != nil {
		return err
	}
	err = unix.KeyctlSetperm(id, possessorAndUser)
	if err == nil {
		_, err = unix.KeyctlInt(unix.KEYCTL_MOVE, id, unix.KEY_SPEC_THREAD_KEYRING, unix.KEY_SPEC_USER_KEYRING, onlyIfFree)
	}
	if err != nil {
		_, _ = unix.KeyctlInt(unix.KEYCTL_UNLINK, id, unix.KEY_SPEC_THREAD_KEYRING, 0, 0)
	}
	if errors.Is(err, unix.EEXIST) {
		return nil
	}
	return err
}
