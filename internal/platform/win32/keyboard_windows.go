package win32

import (
	"errors"
	"io"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"
	"golang.org/x/text/encoding/unicode"
)

const ctrlD, ctrlZ = 0x04, 0x1a

// Keyboard reads our console as UTF-8, as a Unix terminal is read: Ctrl-C does not end the input as it does os.Stdin's,
// and Ctrl-D or Ctrl-Z does so only at the start of a line, while the console is reading whole lines.
func Keyboard() io.Reader {
	return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().Reader(console{})
}

type console struct{}

func (console) Read(p []byte) (int, error) {
	var mode uint32
	if err := windows.GetConsoleMode(windows.Stdin, &mode); err != nil {
		return 0, err
	}
	control := struct{ size, initial, wakeOn, keyState uint32 }{wakeOn: 1 << ctrlD}
	control.size = uint32(unsafe.Sizeof(control))
	var typed []uint16
	for buffer := make([]uint16, len(p)/2); len(typed) == 0; {
		var count uint32
		err := windows.ReadConsole(windows.Stdin, &buffer[0], uint32(len(buffer)), &count, (*byte)(unsafe.Pointer(&control)))
		if err != nil && !errors.Is(err, windows.ERROR_OPERATION_ABORTED) {
			return 0, err
		}
		typed = buffer[:count]
		if count > 0 && mode&windows.ENABLE_LINE_INPUT != 0 {
			if typed[0] == ctrlD || typed[0] == ctrlZ {
				return 0, io.EOF
			}
			typed = slices.DeleteFunc(typed, func(unit uint16) bool { return unit == ctrlD })
		}
	}
	return copy(p, unsafe.Slice((*byte)(unsafe.Pointer(&typed[0])), 2*len(typed))), nil
}
