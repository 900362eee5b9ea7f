package macos

import "github.com/ebitengine/purego"

// Prefixes are where package managers install.
var Prefixes = []string{"/opt/homebrew", "/usr/local", "/opt/local"}

// Library is loaded code.
type Library uintptr

// System is libSystem, and whatever else the process has loaded.
const System = Library(purego.RTLD_DEFAULT)

// Framework loads a framework that every macOS has, and panics without it.
func Framework(name string) Library {
	handle, err := purego.Dlopen("/System/Library/Frameworks/"+name+".framework/"+name, purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		panic(err)
	}
	return Library(handle)
}

// Installed loads a library from Homebrew, on either processor, or from MacPorts. The loader looks in none of those by itself.
func Installed(file string) (Library, bool) {
	for _, prefix := range Prefixes {
		if handle, err := purego.Dlopen(prefix+"/lib/"+file, purego.RTLD_NOW|purego.RTLD_LOCAL); err == nil {
			return Library(handle), true
		}
	}
	return 0, false
}

// Bind makes the function variable that pointer points to call a C function.
func (l Library) Bind(pointer any, name string) { purego.RegisterLibFunc(pointer, uintptr(l), name) }

func (l Library) address(name string) uintptr {
	address, err := purego.Dlsym(uintptr(l), name)
	if err != nil {
		panic(err)
	}
	return address
}

// Constant reads a global variable that holds an object.
func (l Library) Constant(name string) (value Object) {
	var memcpy func(to *Object, from uintptr, size int)
	System.Bind(&memcpy, "memcpy")
	memcpy(&value, l.address(name), 8)
	return value
}
