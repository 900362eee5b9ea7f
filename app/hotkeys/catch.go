package hotkeys

import (
	"context"
	"time"
)

// catchLimit gives the keys their commands back if a page forgets to.
const catchLimit = 30 * time.Second

// Catch returns the setting of the next key to go down, which then runs no command. It returns "" if none comes.
func (r *Registry) Catch(ctx context.Context, ready func()) (setting string) {
	ctx, cancel := context.WithTimeout(ctx, catchLimit)
	defer cancel()
	caught := make(chan string, 1)
	r.catcher.Store(&caught)
	defer r.catcher.CompareAndSwap(&caught, nil)
	ready()
	select {
	case setting := <-caught:
		return setting
	case <-ctx.Done():
		return ""
	}
}

func (r *Registry) offerToCatcher(setting string) (caught bool) {
	catcher := r.catcher.Swap(nil)
	if catcher != nil {
		*catcher <- setting
	}
	return catcher != nil
}
