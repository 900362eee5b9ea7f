package announce

import (
	"testing"
	"testing/synctest"
	"time"

	"earshot/test/testkit/must"
)

func drain(q *Queue) (texts string) {
	for text, ok := q.Next(); ok; text, ok = q.Next() {
		texts += text
	}
	return texts
}

func TestTheLatestAreKeptAndARefusedOneGoesFirst(t *testing.T) {
	var q Queue
	for _, text := range []string{"a", "b", "c", "d", "e"} {
		q.Add(text)
	}
	refused, _ := q.Next()
	q.PutBack(refused)
	must.Equal(t, drain(&q), "bcde")
}

func TestOnlyStaleNewsIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var q Queue
		q.Add("old")
		time.Sleep(time.Second)
		q.Add("new")
		time.Sleep(maxAge)
		q.DropStale()
		must.Equal(t, drain(&q), "new")
	})
}
