package transcribecpp

import "golang.org/x/sys/windows"

// load takes the library's own dependencies from its folder, and never from the working folder or PATH.
func load(path string) (uintptr, error) {
	handle, err := windows.LoadLibraryEx(path, 0, windows.LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR|windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	return uintptr(handle), err
}

func goString(s *byte) string { return windows.BytePtrToString(s) }
