//go:build !linux

package control

import (
	"context"
	"io"
	"net"

	"earshot/internal/view"
)

func listen() (net.Listener, io.Closer, error) { return nil, nil, view.PlatformUnsupported.Err() }

func dial(context.Context) (net.Conn, error) { return nil, view.PlatformUnsupported.Err() }

func checkPeer(net.Conn) error { return view.PlatformUnsupported.Err() }
