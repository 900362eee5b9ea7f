package win32

import "golang.org/x/sys/windows"

// LoadFunctions fills in the addresses of functions from the first of the named DLLs that is installed,
// beside the program or in the system's folder. The working folder is never searched.
func LoadFunctions(functions map[string]*uintptr, libraries ...string) (found bool) {
	for _, name := range libraries {
		library, err := windows.LoadLibraryEx(name, 0, windows.LOAD_LIBRARY_SEARCH_APPLICATION_DIR|windows.LOAD_LIBRARY_SEARCH_SYSTEM32)
		if err != nil {
			continue
		}
		for function, address := range functions {
			*address, err = windows.GetProcAddress(library, function)
			if err != nil {
				return false
			}
		}
		return true
	}
	return false
}
