package hotkeys

import (
	"slices"
	"time"

	"earshot/internal/notices"
)

// retryInterval is how soon a key comes back with its display or layout, or once another program lets go of it.
const retryInterval = 2 * time.Second

// takeLocked tries a setting's key, and says nothing of a failure that has been told already.
func (r *Registry) takeLocked(setting string) {
	s := r.slots[setting]
	if err := r.registerLocked(setting, s); err == nil || notices.CodeOf(err) != s.failure {
		r.publishLocked(setting, err)
	} else {
		r.retryLocked()
	}
}

func (r *Registry) lost(setting string, s *slot) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.slots[setting] == s {
		s.key.Close()
		s.key = nil
		r.takeLocked(setting)
		r.askDesktopLocked()
	}
}

func (r *Registry) retryLocked() {
	if r.retry != nil {
		return
	}
	r.retry = time.AfterFunc(retryInterval, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.retry = nil
		for _, setting := range slices.Backward(keyOrder) {
			if r.slots[setting].failure != "" {
				r.takeLocked(setting)
			}
		}
		r.askDesktopLocked()
	})
}
