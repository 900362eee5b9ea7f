package autostart

import (
	"errors"
	"unicode/utf16"

	"golang.org/x/sys/windows/registry"

	"earshot/internal/i18n"
)

const (
	runKey = `Software\Microsoft\Windows\CurrentVersion\Run`
	// Task Manager and Settings switch an entry off here, with an odd first byte.
	approvalKey = `Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run`
	valueName   = "Earshot"
	// Windows silently ignores a longer command line.
	maxCommand = 260
)

func enable(program string) error {
	command := `"` + program + `"`
	if len(utf16.Encode([]rune(command))) > maxCommand {
		return i18n.Reasonf("the program's path is longer than %d characters", maxCommand-len(`""`))
	}
	key, _, err := registry.CreateKey(registry.CURRENT_USER, runKey, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	// Not an expandable string, so that a % in the path is kept.
	if err := key.SetStringValue(valueName, command); err != nil {
		return err
	}
	return remove(approvalKey)
}

func disable() error { return errors.Join(remove(runKey), remove(approvalKey)) }

func enabled() (bool, error) {
	var command string
	var approval []byte
	err := errors.Join(
		ifPresent(runKey, registry.QUERY_VALUE, func(key registry.Key) (err error) {
			command, _, err = key.GetStringValue(valueName)
			return err
		}),
		ifPresent(approvalKey, registry.QUERY_VALUE, func(key registry.Key) (err error) {
			approval, _, err = key.GetBinaryValue(valueName)
			return err
		}))
	return command != "" && (len(approval) == 0 || approval[0]%2 == 0), err
}

func remove(path string) error {
	return ifPresent(path, registry.SET_VALUE, func(key registry.Key) error { return key.DeleteValue(valueName) })
}

// ifPresent does not count a missing key or value as an error.
func ifPresent(path string, access uint32, use func(registry.Key) error) error {
	key, err := registry.OpenKey(registry.CURRENT_USER, path, access)
	if err == nil {
		defer key.Close()
		err = use(key)
	}
	if errors.Is(err, registry.ErrNotExist) {
		return nil
	}
	return err
}
