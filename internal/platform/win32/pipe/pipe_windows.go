// Package pipe is a named pipe between one user's processes. Nobody else can connect to it,
// and neither end accepts a pipe of that name that somebody else has made.
//
// Microsoft/go-winio v0.6.4 is not used. Under Wine 8, where Windows is tested, its listener never accepts the first
// client. Its source also drops a client that writes and closes before it is accepted, as a hook may, and it refuses
// to listen while the name exists, which a client of the previous listener can cause.
package pipe

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"golang.org/x/sys/windows"

	"earshot/internal/i18n"
)

// busyPause covers the moment between one client's arrival and the listener's next instance.
const busyPause = 2 * time.Millisecond

type address string

func (address) Network() string  { return "pipe" }
func (a address) String() string { return string(a) }

// conn has deadlines because its handle is overlapped.
type conn struct {
	*os.File
	handle windows.Handle // File.Fd would turn the deadlines off
}

func newConn(handle windows.Handle, path string) *conn {
	return &conn{os.NewFile(uintptr(handle), path), handle}
}

func (c *conn) LocalAddr() net.Addr  { return address(c.Name()) }
func (c *conn) RemoteAddr() net.Addr { return address(c.Name()) }

// locate returns this user and the path of their pipe. All users share one namespace.
func locate(name string) (user *windows.SID, path string, err error) {
	token, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, "", err
	}
	return token.User.Sid, `\\.\pipe\earshot-` + name + "-" + token.User.Sid.String(), nil
}

// Dial connects to the user's pipe of that name. The error is os.ErrNotExist if nobody listens.
func Dial(ctx context.Context, name string) (net.Conn, error) {
	user, path, err := locate(name)
	if err != nil {
		return nil, err
	}
	// The listener may learn who we are, but not act as us.
	const flags = windows.FILE_FLAG_OVERLAPPED | windows.SECURITY_SQOS_PRESENT | windows.SECURITY_IDENTIFICATION
	for {
		handle, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_READ|windows.GENERIC_WRITE, 0, nil, windows.OPEN_EXISTING, flags, 0)
		if err == nil {
			if err := checkOwner(handle, user); err != nil {
				_ = windows.CloseHandle(handle)
				return nil, err
			}
			return newConn(handle, path), nil
		}
		if !errors.Is(err, windows.ERROR_PIPE_BUSY) {
			return nil, &os.PathError{Op: "open", Path: path, Err: err}
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(busyPause):
		}
	}
}

func checkOwner(pipe windows.Handle, user *windows.SID) error {
	security, err := windows.GetSecurityInfo(pipe, windows.SE_KERNEL_OBJECT, windows.OWNER_SECURITY_INFORMATION)
	if err != nil {
		return err
	}
	owner, _, err := security.Owner()
	if err == nil && (owner == nil || !owner.Equals(user)) {
		return i18n.Reasonf("the pipe belongs to user %s", owner.String())
	}
	return err
}

// CheckClient asks the kernel who is at the other end of a connection that a listener has accepted.
func CheckClient(accepted net.Conn) error {
	var pid uint32
	if err := windows.GetNamedPipeClientProcessId(accepted.(*conn).handle, &pid); err != nil {
		return err
	}
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	var token windows.Token
	if err := windows.OpenProcessToken(process, windows.TOKEN_QUERY, &token); err != nil {
		return err
	}
	defer token.Close()
	client, clientErr := token.GetTokenUser()
	self, selfErr := windows.GetCurrentProcessToken().GetTokenUser()
	if err := errors.Join(clientErr, selfErr); err != nil {
		return err
	}
	if !client.User.Sid.Equals(self.User.Sid) {
		return fmt.Errorf("the other end belongs to user %s", client.User.Sid)
	}
	return nil
}
