package win32

import (
	"errors"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

var coCreateInstance = windows.NewLazySystemDLL("ole32.dll").NewProc("CoCreateInstance")

// StartCOM ties the calling goroutine to its thread, and readies that for COM until StopCOM.
func StartCOM() error {
	runtime.LockOSThread()
	// S_FALSE says that it was ready already.
	err := windows.CoInitializeEx(0, windows.COINIT_MULTITHREADED)
	if err != nil && !errors.Is(err, syscall.Errno(windows.S_FALSE)) {
		runtime.UnlockOSThread()
		return err
	}
	return nil
}

// StopCOM undoes StartCOM.
func StopCOM() {
	windows.CoUninitialize()
	runtime.UnlockOSThread()
}

// GUID parses a constant.
func GUID(text string) *windows.GUID {
	parsed, _ := windows.GUIDFromString(text)
	return &parsed
}

// Object is one interface of a COM object. Its table of methods may be shorter than this.
type Object struct{ methods *[32]uintptr }

// CreateObject makes an object of a class in this process. It must be released.
func CreateObject(class, itsInterface *windows.GUID) (o *Object, err error) {
	result, _, _ := coCreateInstance.Call(uintptr(unsafe.Pointer(class)), 0, windows.CLSCTX_INPROC_SERVER,
		uintptr(unsafe.Pointer(itsInterface)), uintptr(unsafe.Pointer(&o)))
	return o, Failure(result)
}

// Call calls the method at a place in the table.
//
//go:uintptrescapes
func (o *Object) Call(method int, arguments ...uintptr) error {
	result, _, _ := syscall.SyscallN(o.methods[method], append([]uintptr{uintptr(unsafe.Pointer(o))}, arguments...)...)
	return Failure(result)
}

// Release gives up a reference.
func (o *Object) Release() {
	const release = 2
	_ = o.Call(release) // it returns a count
}

// Failure is the error that an HRESULT stands for, or nil.
func Failure(result uintptr) error {
	if int32(result) < 0 {
		return syscall.Errno(uint32(result))
	}
	return nil
}
