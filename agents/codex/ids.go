package codex

import (
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"earshot/agents/internal/identity"
	"earshot/agents/internal/smallfile"
	"earshot/internal/platform/paths"
)

// sessionIDs holds the id of each thread's session, by the id of the thread. A session's id depends on what we saw
// as its thread was opened, which the next tray cannot see, so they are kept in the runtime folder.
// A thread that its terminal has left, as after /new, has an empty one.
type sessionIDs map[string]string

const idsFile = "codex-sessions.json"

func loadIDs() (ids sessionIDs) {
	if folder, err := paths.MakeRuntime(); err == nil {
		_ = json.Unmarshal(smallfile.Read(filepath.Join(folder, idsFile)), &ids) // without them, ids are chosen afresh
	}
	return ids
}

func saveIDs(ids sessionIDs) {
	folder, err := paths.MakeRuntime()
	if err == nil {
		encoded, _ := json.Marshal(ids)
		err = os.WriteFile(filepath.Join(folder, idsFile), encoded, 0o600)
	}
	if err != nil {
		slog.Warn("Codex sessions may have other ids after a restart", "error", err)
	}
}

func (d *daemon) liveIDs() sessionIDs {
	ids := sessionIDs{}
	for _, t := range d.threads {
		if t.session != nil {
			ids[t.ID] = t.session.Info().ID
		}
	}
	return ids
}

func (d *daemon) idsToSave() sessionIDs {
	ids := d.liveIDs()
	for _, t := range d.threads {
		if t.session == nil && !t.hidden() {
			ids[t.ID] = ""
		}
	}
	return ids
}

// wasLeft reports whether the last tray knew the thread, and that no terminal showed it.
func (ids sessionIDs) wasLeft(t *thread) bool {
	id, known := ids[t.ID]
	return known && id == "" && !t.Status.active()
}

// sessionID is the one from before a restart. Otherwise it is that of the terminal where possible,
// so that the user's draft and focus stay through /new.
func (d *daemon) sessionID(t *thread, hosts []int) string {
	if t.formerID != "" {
		return t.formerID
	}
	id := identity.ID(agentName, strconv.Itoa(hosts[0]))
	taken := slices.ContainsFunc(d.threads, func(other *thread) bool {
		return other.formerID == id || (other.session != nil && other.session.Info().ID == id)
	})
	if len(hosts) > 1 || taken {
		return identity.ID(agentName, t.ID)
	}
	return id
}
