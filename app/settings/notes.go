package settings

import (
	"os"
	"path/filepath"
	"strings"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/store"
)

// checkNotes refuses a new value with which no note could be made or kept.
func checkNotes(before, after store.Settings) error {
	if after.NotesEndpoint != before.NotesEndpoint && after.NotesEndpoint != "" {
		if err := checkNotesEndpoint(after.NotesEndpoint, after.NotesAllowPlain); err != nil {
			return err
		}
	}
	if after.NotesModel != before.NotesModel && looksLikeKey(after.NotesModel) {
		return notices.SettingInvalid.Errorf("%s: %v", "notes.model", errKeyMisplaced)
	}
	if after.NotesFolder != before.NotesFolder && after.NotesFolder != "" {
		return checkNotesFolder(after.NotesFolder)
	}
	return nil
}

func checkNotesEndpoint(address string, allowPlain bool) error {
	if scheme, _, named := strings.Cut(strings.ToLower(address), "://"); named && scheme != "http" && scheme != "https" {
		return notices.LiveEndpointInvalid.Errorf("it must begin with https:// or http://")
	}
	if _, err := providers.CheckEndpoint(address, true); err != nil {
		return err
	}
	if _, err := providers.CheckEndpoint(address, allowPlain); err != nil {
		return notices.LiveEndpointInvalid.Errorf("it is not encrypted: use https://, or turn on %s", "notes.allow_plain")
	}
	return nil
}

// checkNotesFolder accepts one that does not exist yet, because the first note makes it.
func checkNotesFolder(folder string) error {
	for path := folder; path != filepath.Dir(path); path = filepath.Dir(path) {
		info, err := os.Stat(path)
		if err == nil && !info.IsDir() {
			return notices.SettingInvalid.Errorf("%s: %s is a file, not a folder", "notes.folder", path)
		}
	}
	return nil
}
