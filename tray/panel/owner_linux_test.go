package panel

import (
	"net"
	"os"
	"testing"

	"earshot/test/testkit/must"
)

func TestTheKernelSaysWhoDialled(t *testing.T) {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	must.Equal(t, err, nil)
	defer listener.Close()
	client, err := net.Dial("tcp4", listener.Addr().String())
	must.Equal(t, err, nil)
	conn, err := listener.Accept()
	must.Equal(t, err, nil)
	defer conn.Close()

	must.Equal(t, ownerListener{user: os.Getuid()}.dialledByUser(conn), true)
	must.Equal(t, ownerListener{user: os.Getuid() + 1}.dialledByUser(conn), false)
	// The table shows a closed socket as root's.
	must.Equal(t, client.Close(), nil)
	must.Equal(t, ownerListener{user: 0}.dialledByUser(conn), false)
}
