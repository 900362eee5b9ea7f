package codex

import (
	"context"
	"time"

	"github.com/gorilla/websocket"

	"earshot/agents"
)

// serve follows one daemon until it or ctx ends. This goroutine owns all of the daemon's state.
func serve(ctx context.Context, conn *websocket.Conn, socket string, attach func(agents.Session), notify func(error)) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	tasks := make(chan func())
	post := func(task func()) {
		select {
		case tasks <- task:
		case <-ctx.Done():
		}
	}

	d := newDaemon(effects{
		attach: attach, notify: notify, loadIDs: loadIDs, saveIDs: saveIDs,
		clients: func() ([]terminal, bool) { return findClients(socket) },
		later:   func(delay time.Duration, task func()) { time.AfterFunc(delay, func() { post(task) }) },
		onExit: func(t terminal, task func()) {
			go func() {
				t.Wait(ctx)
				post(task)
			}()
		},
		send: func(m outgoing) {
			_ = conn.SetWriteDeadline(time.Now().Add(ioWait))
			if conn.WriteJSON(m) != nil {
				hangUp()
			}
		},
	})
	defer d.close()
	go func() {
		defer hangUp()
		conn.SetReadLimit(maxMessage)
		for {
			_, raw, err := conn.ReadMessage()
			if err != nil {
				return
			}
			post(func() { d.receive(raw) })
		}
	}()

	d.start()
	for {
		select {
		case <-ctx.Done():
			return
		case task := <-tasks:
			task()
		case request := <-d.requests:
			d.perform(request)
		}
	}
}
