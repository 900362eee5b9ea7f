package codex

import (
	"strconv"
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

func TestThreadsAndOpenRequestsAreBounded(t *testing.T) {
	r := running(t)
	r.receive([]byte(notification("thread/status/changed", 2, `"status":{"type":"active"}`)))
	for i := range maxOpenRequests + 1 {
		r.receive([]byte(strings.Replace(approval, `"id":8`, `"id":`+strconv.Itoa(100+i), 1)))
	}
	must.Equal(t, len(r.thread(id(2)).open), maxOpenRequests)
	for i := range maxThreads {
		r.add(threadInfo{ID: id(3 + i)})
	}
	must.Equal(t, len(r.threads), maxThreads)
}
