package panel

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
	"earshot/tray/internal/fronttest"
)

// visit is a server with one unused ticket.
type visit struct {
	t            *testing.T
	panel        *Panel
	host, ticket string
}

func newVisit(t *testing.T, core protocol.Core) visit {
	p := New(core, nil, func() {})
	t.Cleanup(p.Close)
	return visitTo(t, p)
}

func visitTo(t *testing.T, p *Panel) visit {
	address, _, err := p.Address(Home)
	must.Equal(t, err, nil)
	parsed, _ := url.Parse(address)
	return visit{t, p, parsed.Host, strings.TrimPrefix(parsed.Fragment, "ticket=")}
}

func (v visit) dial(header http.Header) (*websocket.Conn, int) {
	conn, response, err := new(websocket.Dialer).Dial("ws://"+v.host+"/socket", header)
	if response == nil {
		v.t.Fatal(err)
	}
	_ = response.Body.Close()
	if conn != nil {
		_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
		v.t.Cleanup(func() { _ = conn.Close() })
	}
	return conn, response.StatusCode
}

func (v visit) greet(hello greeting) (*websocket.Conn, message) {
	conn, _ := v.dial(http.Header{"Origin": {"http://" + v.host}})
	return conn, exchange(v.t, conn, hello)
}

func exchange(t *testing.T, conn *websocket.Conn, sent any) (answer message) {
	t.Helper()
	must.Equal(t, conn.WriteJSON(sent), nil)
	must.Equal(t, conn.ReadJSON(&answer), nil)
	return answer
}

func TestOnlyOurOwnPageIsServed(t *testing.T) {
	v := newVisit(t, fronttest.NewCore())
	port := strings.TrimPrefix(v.host, "127.0.0.1")
	for _, header := range []http.Header{
		nil,
		{"Origin": {"null"}},
		{"Origin": {"http://127.0.0.1"}},
		{"Origin": {"https://" + v.host}},
		{"Origin": {"http://site.test" + port}, "Host": {"site.test" + port}},
		{"Origin": {"http://" + v.host}, "Host": {"localhost" + port}},
	} {
		_, status := v.dial(header)
		must.Equal(t, status, http.StatusForbidden)
	}

	response, err := http.Get("http://" + v.host + "/")
	must.Equal(t, err, nil)
	defer response.Body.Close()
	page, _ := io.ReadAll(response.Body)
	must.Contain(t, string(page), `src="main.js"`)
	must.Contain(t, response.Header.Get("Content-Security-Policy"), "default-src 'none'; script-src 'self';")
}

func TestATicketWorksOnceAndATokenForOneLaunch(t *testing.T) {
	v := newVisit(t, fronttest.NewCore())
	_, admitted := v.greet(greeting{Ticket: v.ticket})
	token := admitted.Token
	_, again := v.greet(greeting{Token: token})
	must.Equal(t, token != "" && again.Token == token, true)

	refuses := func(hello greeting) {
		conn, answer := v.greet(hello)
		must.Equal(t, answer.Error.Code, notices.PanelRefused)
		must.Equal(t, conn.ReadJSON(&answer) != nil, true)
	}
	for _, hello := range []greeting{{}, {Ticket: v.ticket}, {Token: v.ticket}, {Ticket: token}, {Token: token[1:]}} {
		refuses(hello)
	}
	v.panel.Close()
	v = visitTo(t, v.panel)
	refuses(greeting{Token: token})
}

func TestAPageHasOnlyItsOwnCommands(t *testing.T) {
	core := fronttest.NewCore()
	v := newVisit(t, core)
	conn, _ := v.greet(greeting{Ticket: v.ticket})
	for op, code := range map[protocol.Op]notices.Code{
		protocol.OpSay: notices.RequestInvalid, protocol.OpDraftSet: notices.RequestInvalid, protocol.OpCallStart: notices.RequestInvalid,
		protocol.OpPanelAddress: notices.RequestInvalid, protocol.OpDraftSend: notices.DraftEmpty, opDraftReplace: notices.RequestInvalid,
		protocol.OpRemoteAdd: notices.RequestInvalid, opRemotePrepare: notices.RequestInvalid,
	} {
		must.Equal(t, exchange(t, conn, request{Serial: 1, Command: protocol.Command{Op: op}}).Error.Code, code)
	}
	core.ExpectNone(t)

	send := protocol.Command{Op: protocol.OpDraftSend, Revision: 7}
	for serial := 1; serial <= maxPending; serial++ {
		must.Equal(t, conn.WriteJSON(request{Serial: serial, Command: send}), nil)
		core.Expect(t, send)
	}
	must.Equal(t, exchange(t, conn, request{Serial: 99, Command: send}).Error.Code, notices.ControlBusy)
	must.Equal(t, exchange(t, conn, request{Serial: 3, Cancel: true}).Serial, 3)
}

// eagerCore publishes a burst of snapshots before it answers.
type eagerCore chan protocol.Snapshot

func (c eagerCore) Watch(context.Context) <-chan protocol.Snapshot { return c }

func (c eagerCore) Do(context.Context, protocol.Command) (protocol.Reply, error) {
	for revision := range uint64(cap(c)) {
		c <- protocol.Snapshot{Draft: protocol.Draft{Revision: revision}}
	}
	return protocol.Reply{}, nil
}

func TestAnAnswerNeverOvertakesASnapshot(t *testing.T) {
	core := make(eagerCore, 64)
	v := newVisit(t, core)
	conn, _ := v.greet(greeting{Ticket: v.ticket})
	snapshots := 0
	for m := exchange(t, conn, request{Serial: 1, Command: protocol.Command{Op: protocol.OpDraftUndo}}); m.Done == nil; snapshots++ {
		must.Equal(t, conn.ReadJSON(&m), nil)
	}
	must.Equal(t, snapshots, cap(core))
}

func TestARequestOverTheSizeLimitIsNotAnswered(t *testing.T) {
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
