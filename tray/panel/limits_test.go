package panel

import (
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"earshot/test/testkit/must"
	"earshot/tray/internal/fronttest"
)

func TestARequestAtTheLimit(t *testing.T) {
	for size, answered := range map[int]bool{maxRequest: true, maxRequest + 1: false} {
		v := newVisit(t, fronttest.NewCore())
		conn, _ := v.greet(greeting{Ticket: v.ticket})
		const unknown = `{"serial":1,"op":"unknown"}`
		err := conn.WriteMessage(websocket.TextMessage, []byte(strings.Repeat(" ", size-len(unknown))+unknown))
		for got := (message{}); err == nil && got.Serial == 0; {
			err = conn.ReadJSON(&got)
		}
		must.Equal(t, err == nil, answered)
	}
}
