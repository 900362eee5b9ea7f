package pipe

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"runtime"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

const (
	backlog    = 64       // clients that can connect and write while nobody accepts them
	bufferSize = 64 << 10 // bytes each way
	retryPause = time.Second
)

// listener keeps one instance of the pipe waiting, since a pipe has no backlog of its own.
type listener struct {
	path     string
	user     *windows.SID
	security *windows.SecurityAttributes

	arrived   chan net.Conn
	closing   chan struct{}
	wake      windows.Handle // an event, set when closing is closed
	closeOnce sync.Once
}

// Listen offers the user's pipe of that name. The caller sees to it that there is one listener.
func Listen(name string) (net.Listener, error) {
	user, path, err := locate(name)
	if err != nil {
		return nil, err
	}
	ownerOnly, err := windows.SecurityDescriptorFromString(fmt.Sprintf("O:%[1]sD:P(A;;GA;;;%[1]s)", user))
	if err != nil {
		return nil, err
	}
	l := &listener{path: path, user: user, arrived: make(chan net.Conn, backlog), closing: make(chan struct{})}
	l.security = &windows.SecurityAttributes{Length: uint32(unsafe.Sizeof(*l.security)), SecurityDescriptor: ownerOnly}
	l.wake, err = windows.CreateEvent(nil, 1, 0, nil)
	if err != nil {
		return nil, err
	}
	first, err := l.newInstance()
	if err != nil {
		_ = windows.CloseHandle(l.wake)
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	go l.run(first)
	return l, nil
}

// newInstance does not insist on being the first: a client of the last listener may still hold the name.
func (l *listener) newInstance() (windows.Handle, error) {
	instance, err := windows.CreateNamedPipe(windows.StringToUTF16Ptr(l.path), windows.PIPE_ACCESS_DUPLEX|windows.FILE_FLAG_OVERLAPPED,
		windows.PIPE_REJECT_REMOTE_CLIENTS, windows.PIPE_UNLIMITED_INSTANCES, bufferSize, bufferSize, 0, l.security)
	if err != nil {
		return 0, err
	}
	if err := checkOwner(instance, l.user); err != nil {
		_ = windows.CloseHandle(instance)
		return 0, err
	}
	return instance, nil
}

func (l *listener) run(waiting windows.Handle) {
	defer close(l.arrived)
	for waiting != 0 {
		err := l.awaitClient(waiting)
		// Make the next instance first: the pipe's name disappears when its last instance closes.
		client, next := newConn(waiting, l.path), l.nextInstance()
		waiting = next
		if err == nil {
			l.arrived <- client
		} else {
			_ = client.Close()
		}
	}
}

// nextInstance returns zero once the listener is closing.
func (l *listener) nextInstance() windows.Handle {
	for {
		select {
		case <-l.closing:
			return 0
		default:
		}
		instance, err := l.newInstance()
		if err == nil {
			return instance
		}
		slog.Warn("a pipe cannot accept", "error", err)
		time.Sleep(retryPause)
	}
}

func (l *listener) awaitClient(instance windows.Handle) error {
	connected, err := windows.CreateEvent(nil, 1, 0, nil)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(connected)
	request := &windows.Overlapped{HEvent: connected}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(request)
	switch err := windows.ConnectNamedPipe(instance, request); {
	case errors.Is(err, windows.ERROR_PIPE_CONNECTED), errors.Is(err, windows.ERROR_NO_DATA):
		return nil // a client connected before this call; its data can be read even if it has closed
	case !errors.Is(err, windows.ERROR_IO_PENDING):
		return err
	}
	if first, _ := windows.WaitForMultipleObjects([]windows.Handle{connected, l.wake}, false, windows.INFINITE); first != windows.WAIT_OBJECT_0 {
		_ = windows.CancelIoEx(instance, request) // fails if a client has just come
	}
	return windows.GetOverlappedResult(instance, request, new(uint32), true)
}

func (l *listener) Accept() (net.Conn, error) {
	if client, open := <-l.arrived; open {
		return client, nil
	}
	return nil, net.ErrClosed
}

// Close leaves accepted connections open.
func (l *listener) Close() error {
	l.closeOnce.Do(func() {
		close(l.closing)
		_ = windows.SetEvent(l.wake)
		for client := range l.arrived {
			_ = client.Close()
		}
		_ = windows.CloseHandle(l.wake)
	})
	return nil
}

func (l *listener) Addr() net.Addr { return address(l.path) }
