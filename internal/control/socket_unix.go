//go:build unix

package control

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"syscall"

	"earshot/internal/notices"
	"earshot/internal/platform/paths"
)

const socketName = "control.sock"

func unusable(cause error) error { return notices.ControlUnusable.Errorf("%v", cause) }

// listen locks the socket's folder. The kernel drops that lock however the process ends,
// so whoever holds it knows that any socket already there is stale.
func listen() (net.Listener, io.Closer, error) {
	dir, err := paths.MakeRuntime()
	if err != nil {
		return nil, nil, unusable(err)
	}
	path := filepath.Join(dir, socketName)
	if limit := len(syscall.RawSockaddrUnix{}.Path) - 1; len(path) > limit {
		return nil, nil, notices.ControlUnusable.Errorf("%s is longer than %d bytes", path, limit)
	}
	lock, err := os.Open(dir)
	if err != nil {
		return nil, nil, unusable(err)
	}
	listener, err := bind(lock, path)
	if err != nil {
		_ = lock.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, nil, notices.AlreadyRunning.Err()
		}
		return nil, nil, unusable(err)
	}
	return listener, folderLock{lock}, nil
}

func bind(lock *os.File, path string) (net.Listener, error) {
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return nil, err
	}
	if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, err
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

type folderLock struct{ file *os.File }

// Close unlocks first, because a child that is being started briefly shares the descriptor.
func (l folderLock) Close() error {
	return errors.Join(syscall.Flock(int(l.file.Fd()), syscall.LOCK_UN), l.file.Close())
}

func dial(ctx context.Context) (net.Conn, error) {
	dir := paths.Runtime()
	var conn net.Conn
	err := paths.CheckPrivate(dir)
	if err == nil {
		conn, err = (&net.Dialer{Timeout: ioWait}).DialContext(ctx, "unix", filepath.Join(dir, socketName))
	}
	switch {
	case errors.Is(err, os.ErrNotExist), errors.Is(err, syscall.ECONNREFUSED):
		return nil, notices.NotRunning.Err()
	case err != nil && ctx.Err() != nil:
		return nil, notices.ControlLost.Wrap(ctx.Err())
	case err != nil:
		return nil, unusable(err)
	}
	if err := checkPeer(conn); err != nil {
		_ = conn.Close()
		return nil, unusable(err)
	}
	return conn, nil
}

func checkPeer(conn net.Conn) error { return checkPeerIs(conn, os.Geteuid()) }

// checkPeerIs asks the kernel who is at the other end.
func checkPeerIs(conn net.Conn, uid int) error {
	raw, err := conn.(*net.UnixConn).SyscallConn()
	if err != nil {
		return err
	}
	var peer int
	var peerErr error
	err = raw.Control(func(fd uintptr) { peer, peerErr = peerUID(int(fd)) })
	err = errors.Join(err, peerErr)
	if err != nil {
		return err
	}
	if peer != uid {
		return fmt.Errorf("the other end belongs to user %d", peer)
	}
	return nil
}
