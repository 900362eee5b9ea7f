package control

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"

	"earshot/internal/notices"
	"earshot/internal/platform/paths"
	"earshot/internal/platform/win32/pipe"
)

const pipeName = "control"

func unusable(cause error) error { return notices.ControlUnusable.Errorf("%v", cause) }

// listen holds a file open that nobody else may open. The kernel closes it however the process ends.
func listen() (net.Listener, io.Closer, error) {
	folder, err := paths.MakeRuntime()
	if err != nil {
		return nil, nil, unusable(err)
	}
	path := filepath.Join(folder, "instance.lock")
	const unshared = 0
	handle, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_WRITE, unshared, nil, windows.OPEN_ALWAYS, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return nil, nil, notices.AlreadyRunning.Err()
	} else if err != nil {
		return nil, nil, notices.ControlUnusable.Errorf("%s: %v", path, err)
	}
	lock := os.NewFile(uintptr(handle), path)
	listener, err := pipe.Listen(pipeName)
	if err != nil {
		_ = lock.Close()
		return nil, nil, unusable(err)
	}
	return listener, lock, nil
}

func dial(ctx context.Context) (net.Conn, error) {
	bounded, cancel := context.WithTimeout(ctx, ioWait)
	defer cancel()
	conn, err := pipe.Dial(bounded, pipeName)
	switch {
	case err == nil:
		return conn, nil
	case errors.Is(err, os.ErrNotExist):
		return nil, notices.NotRunning.Err()
	case ctx.Err() != nil:
		return nil, notices.ControlLost.Wrap(ctx.Err())
	case bounded.Err() != nil:
		return nil, notices.NotRunning.Errorf("its pipe takes no connection")
	}
	return nil, unusable(err)
}

func checkPeer(conn net.Conn) error { return pipe.CheckClient(conn) }
