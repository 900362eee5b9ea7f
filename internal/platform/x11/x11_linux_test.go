package x11

import (
	"os"
	"testing"

	"github.com/jezek/xgb/xproto"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "keyring", "wm") }

func TestADisplayThatNamesAMissingScreenStillWorks(t *testing.T) {
	t.Setenv("DISPLAY", os.Getenv("DISPLAY")+".7")
	conn, screen, err := Dial()
	must.Equal(t, err, nil)
	defer conn.Close()
	must.Equal(t, screen.Root, xproto.Setup(conn).DefaultScreen(conn).Root)

	var name xproto.Atom
	must.Equal(t, InternAtoms(conn, map[string]*xproto.Atom{"WM_NAME": &name}), nil)
	must.Equal(t, name, xproto.AtomWmName)
	must.Equal(t, UseExtension(conn, "SHAPE"), true)
	must.Equal(t, UseExtension(conn, "NO-SUCH-EXTENSION"), false)
}
