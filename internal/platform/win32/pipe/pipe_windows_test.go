package pipe

import (
	"errors"
	"io"
	"net"
	"os"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	"earshot/test/testkit/must"
)

func listen(t *testing.T) net.Listener {
	listener, err := Listen(t.Name())
	must.Equal(t, err, nil)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func connect(t *testing.T, listener net.Listener) (client, server net.Conn) {
	client, err := Dial(t.Context(), t.Name())
	must.Equal(t, err, nil)
	server, err = listener.Accept()
	must.Equal(t, err, nil)
	t.Cleanup(func() { _, _ = client.Close(), server.Close() })
	return client, server
}

func TestWhatClientsLeftBehindArrivesInOrder(t *testing.T) {
	listener := listen(t)
	for i := range backlog {
		client, err := Dial(t.Context(), t.Name())
		must.Equal(t, err, nil)
		_, err = io.WriteString(client, strconv.Itoa(i))
		must.Equal(t, errors.Join(err, client.Close()), nil)
	}
	for i := range backlog {
		server, err := listener.Accept()
		must.Equal(t, err, nil)
		got, err := io.ReadAll(server)
		must.Equal(t, errors.Join(err, server.Close()), nil)
		must.Equal(t, string(got), strconv.Itoa(i))
	}
}

func TestAReadHoldsUpNoWriteAndEndsAtItsDeadline(t *testing.T) {
	client, server := connect(t, listen(t))
	read := make(chan error)
	go func() {
		_, err := server.Read(make([]byte, 1))
		read <- err
	}()
	go func() { _, _ = server.Write(make([]byte, 4*bufferSize)) }()
	_, err := io.ReadFull(client, make([]byte, 4*bufferSize))
	must.Equal(t, err, nil)
	must.Equal(t, server.SetReadDeadline(time.Now()), nil)
	must.Equal(t, errors.Is(<-read, os.ErrDeadlineExceeded), true)
}

func TestAClosedListenerIsGoneAndAnOldClientDoesNotBlockTheNext(t *testing.T) {
	first := listen(t)
	must.Equal(t, first.Close(), nil)
	_, err := first.Accept()
	must.Equal(t, err, net.ErrClosed)
	_, err = Dial(t.Context(), t.Name())
	must.Equal(t, errors.Is(err, os.ErrNotExist), true)

	second := listen(t)
	connect(t, second)
	must.Equal(t, second.Close(), nil)
	connect(t, listen(t))
}

func TestThePipeIsItsOwnersAlone(t *testing.T) {
	client, server := connect(t, listen(t))
	must.Equal(t, CheckClient(server), nil)
	user, _, _ := locate("")
	security, err := windows.GetSecurityInfo(server.(*conn).handle, windows.SE_KERNEL_OBJECT, windows.DACL_SECURITY_INFORMATION)
	must.Equal(t, err, nil)
	list, _, _ := security.DACL()
	must.Equal(t, list.AceCount, 1)
	must.Contain(t, security.String(), ";"+user.String()+")")

	another, _ := windows.CreateWellKnownSid(windows.WinLocalServiceSid)
	if checkOwner(client.(*conn).handle, another) == nil {
		t.Error("our pipe passed for another user's")
	}
}
