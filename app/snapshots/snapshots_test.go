package snapshots

import (
	"context"
	"strconv"
	"testing"

	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

func withDraft(text string) protocol.Snapshot {
	return protocol.Snapshot{Draft: protocol.Draft{Text: text}}
}

// drafts ends a watch, and returns what it had yet to read.
func drafts(watch <-chan protocol.Snapshot, stop func()) (texts []string) {
	stop()
	for snapshot := range watch {
		texts = append(texts, snapshot.Draft.Text)
	}
	return texts
}

func TestAWatcherGetsTheCurrentSnapshotAndThenOnlyChanges(t *testing.T) {
	var hub Hub
	hub.Publish(withDraft("old"))
	hub.Publish(withDraft("current"))
	ctx, stop := context.WithCancel(t.Context())
	watch := hub.Watch(ctx)
	must.Equal(t, hub.Publish(withDraft("current")), false)
	must.Equal(t, hub.Publish(withDraft("new")), true)
	must.Equal(t, drafts(watch, stop), []string{"current", "new"})

	hub.Publish(withDraft("unwatched"))
	must.Equal(t, hub.Current().Draft.Text, "unwatched")
}

func TestASlowWatcherMissesTheOldestAndHoldsNothingUp(t *testing.T) {
	var hub Hub
	ctx, stop := context.WithCancel(t.Context())
	watch := hub.Watch(ctx)
	var published []string
	for i := range 2 * watcherLag {
		published = append(published, strconv.Itoa(i))
		hub.Publish(withDraft(published[i]))
	}
	must.Equal(t, drafts(watch, stop), published[watcherLag:])
}
