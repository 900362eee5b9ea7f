package win32

import (
	"errors"
	"io"
	"unsafe"

	"golang.org/x/sys/windows"
	"golang.org/x/text/encoding/unicode"
)

// Keyboard reads our console as UTF-8. os.Stdin would take Ctrl-C and Ctrl-Z for the end of the input.
// Here only a line that begins with Ctrl-Z ends it, and only while the console is reading whole lines.
func Keyboard() io.Reader {
	return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().Reader(console{})
}

type console struct{}

func (console) Read(p []byte) (int, error) {
	const ctrlZ = 0x1a
	var units [1024]uint16
	var count, mode uint32
	for count == 0 { // as after Ctrl-C
		if err := windows.ReadConsole(windows.Stdin, &units[0], uint32(min(len(p)/2, len(units))), &count, nil); err != nil && !errors.Is(err, windows.ERROR_OPERATION_ABORTED) {
			return 0, err
		}
	}
	if units[0] == ctrlZ && windows.GetConsoleMode(windows.Stdin, &mode) == nil && mode&windows.ENABLE_LINE_INPUT != 0 {
		return 0, io.EOF
	}
	return copy(p, unsafe.Slice((*byte)(unsafe.Pointer(&units)), 2*count)), nil
}
