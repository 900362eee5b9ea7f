package autostart

import (
	"os"
	"path/filepath"

	"earshot/internal/platform/paths"
)

// launchd reads this folder at login. Loading the agent now would only start a second Earshot.
func agentPath() (string, error) {
	folder, err := paths.Autostart()
	return filepath.Join(folder, agentLabel+".plist"), err
}

func enable(program string) error {
	path, err := agentPath()
	if err != nil {
		return err
	}
	return save(path, launchAgent(program))
}

func disable() error {
	path, err := agentPath()
	if err != nil {
		return err
	}
	return unlessMissing(os.Remove(path))
}

func enabled() (bool, error) {
	path, err := agentPath()
	if err != nil {
		return false, err
	}
	_, err = os.Stat(path)
	return err == nil, unlessMissing(err)
}
