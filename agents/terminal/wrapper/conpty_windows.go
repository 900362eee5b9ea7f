package wrapper

import (
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

// pseudoConsole is a console whose screen and keyboard are streams, as a Unix terminal's are. It lasts until we exit.
type pseudoConsole struct {
	handle           windows.Handle
	keyboard, output *os.File
}

func newPseudoConsole(size windows.Coord) (*pseudoConsole, error) {
	var theirInput, ourInput, ourOutput, theirOutput windows.Handle
	if err := windows.CreatePipe(&theirInput, &ourInput, nil, 0); err != nil {
		return nil, err
	}
	defer windows.CloseHandle(theirInput)
	if err := windows.CreatePipe(&ourOutput, &theirOutput, nil, 0); err != nil {
		return nil, err
	}
	defer windows.CloseHandle(theirOutput)
	c := &pseudoConsole{keyboard: os.NewFile(uintptr(ourInput), "keyboard"), output: os.NewFile(uintptr(ourOutput), "screen")}
	return c, windows.CreatePseudoConsole(size, theirInput, theirOutput, 0, &c.handle)
}

// start does what os/exec cannot: it attaches the new process to this console.
func (c *pseudoConsole) start(program, line string) (started windows.ProcessInformation, err error) {
	attributes, err := windows.NewProcThreadAttributeList(1)
	if err != nil {
		return started, err
	}
	defer attributes.Delete()
	// This attribute's value is the handle itself, not its address.
	value := *(*unsafe.Pointer)(unsafe.Pointer(&c.handle))
	if err := attributes.Update(windows.PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE, value, unsafe.Sizeof(c.handle)); err != nil {
		return started, err
	}
	startup := windows.StartupInfoEx{ProcThreadAttributeList: attributes.List()}
	startup.Cb = uint32(unsafe.Sizeof(startup))
	err = windows.CreateProcess(windows.StringToUTF16Ptr(program), windows.StringToUTF16Ptr(line), nil, nil, false,
		windows.EXTENDED_STARTUPINFO_PRESENT, nil, nil, &startup.StartupInfo, &started)
	return started, err
}
