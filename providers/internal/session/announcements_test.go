package session

import (
	"testing"
	"testing/synctest"
	"time"

	"earshot/test/testkit/must"
)

func drain(q *Announcements) (texts []string) {
	for text, ok := q.Next(); ok; text, ok = q.Next() {
		texts = append(texts, text)
	}
	return texts
}

func TestOnlyTheLatestAnnouncementsWait(t *testing.T) {
	var q Announcements
	for _, text := range []string{"a", "b", "c", "d", "e"} {
		q.add(text)
	}
	q.Next()
	q.PutBack()
	must.Equal(t, drain(&q), []string{"b", "c", "d", "e"})
}

func TestAnAnnouncementExpiresEvenIfItWasPutBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var q Announcements
		q.add("old")
		time.Sleep(maxAge)
		q.Next()
		q.PutBack()
		q.add("new")
		time.Sleep(time.Second)
		must.Equal(t, drain(&q), []string{"new"})
	})
}
