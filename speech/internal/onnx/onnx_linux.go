// Package onnx runs a model with onnxruntime's C library. It is for the worker process alone: the library can crash.
package onnx

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// apiVersion is the version of the table of functions that Load asks for. Later libraries keep its order.
const apiVersion = 17

type (
	handle uintptr
	// status is 0 for success.
	status uintptr
)

// Runtime is the loaded library.
type Runtime struct {
	errorMessage     func(status) string
	createEnv        func(logLevel int32, name string, env *handle) status
	disableTelemetry func(env handle) status
	createSession    func(env handle, path string, options handle, session *handle) status
	run              func(session, options handle, names **byte, inputs *handle, count uintptr, outputNames **byte, outputCount uintptr, outputs *handle) status
	createOptions    func(options *handle) status
	disablePatterns  func(options handle) status
	disableArena     func(options handle) status
	setThreads       func(options handle, threads int32) status
	createRunOptions func(options *handle) status
	terminate        func(runOptions handle) status
	createTensor     func(memory handle, data unsafe.Pointer, bytes uintptr, shape *int64, dimensions uintptr, element int32, value *handle) status
	tensorData       func(value handle, data **float32) status
	elementCount     func(shape handle, count *uintptr) status
	tensorShape      func(value handle, shape *handle) status
	createMemoryInfo func(allocator, kind int32, memory *handle) status

	releaseStatus                                 func(status)
	releaseValue, releaseRunOptions, releaseShape func(handle)
	// trim is the C library's malloc_trim. Without it the memory of a run is not given back to the system.
	trim func(spare uintptr) int32
}

// Load opens the library, which stays loaded.
func Load(path string) (*Runtime, error) {
	library, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return nil, err
	}
	entry, err := purego.Dlsym(library, "OrtGetApiBase")
	if err != nil {
		return nil, err
	}
	var base func() *struct{ getAPI uintptr }
	var getAPI func(version uint32) *[100]uintptr
	purego.RegisterFunc(&base, entry)
	purego.RegisterFunc(&getAPI, base().getAPI)
	table := getAPI(apiVersion)
	if table == nil {
		return nil, fmt.Errorf("%s is too old", path)
	}
	r := &Runtime{}
	purego.RegisterLibFunc(&r.trim, library, "malloc_trim")
	for place, function := range map[int]any{
		2: &r.errorMessage, 3: &r.createEnv, 6: &r.disableTelemetry, 7: &r.createSession, 9: &r.run, 10: &r.createOptions,
		17: &r.disablePatterns, 19: &r.disableArena, 24: &r.setThreads, 39: &r.createRunOptions, 46: &r.terminate, 49: &r.createTensor,
		51: &r.tensorData, 64: &r.elementCount, 65: &r.tensorShape, 69: &r.createMemoryInfo,
		93: &r.releaseStatus, 96: &r.releaseValue, 97: &r.releaseRunOptions, 99: &r.releaseShape,
	} {
		purego.RegisterFunc(function, table[place])
	}
	return r, nil
}

func (r *Runtime) check(statuses ...status) (err error) {
	for _, s := range statuses {
		if s != 0 {
			err = errors.Join(err, errors.New(r.errorMessage(s)))
			r.releaseStatus(s)
		}
	}
	return err
}

// Session is a loaded model. It lasts as long as the process.
type Session struct {
	*Runtime
	session, memory handle
}

// Open loads a model that will run on one thread, which leaves the other cores to recognition and sound.
func (r *Runtime) Open(modelPath string) (*Session, error) {
	const logFatalOnly, deviceAllocator, defaultMemory = 4, 0, 0
	s := &Session{Runtime: r}
	var env, options handle
	err := r.check(r.createEnv(logFatalOnly, "earshot", &env), r.createOptions(&options), r.createMemoryInfo(deviceAllocator, defaultMemory, &s.memory))
	if err != nil {
		return nil, err
	}
	// An arena would keep the memory of the longest sentence for good, and patterns a plan for each length.
	if err := r.check(r.disableTelemetry(env), r.disablePatterns(options), r.disableArena(options), r.setThreads(options, 1)); err != nil {
		return nil, err
	}
	return s, r.check(r.createSession(env, modelPath, options, &s.session))
}

// Input is a named tensor.
type Input struct {
	name    string
	data    unsafe.Pointer
	bytes   uintptr
	element int32
	shape   []int64
}

// Floats makes an input of at least one value.
func Floats(name string, values []float32, shape ...int64) Input {
	return Input{name, unsafe.Pointer(&values[0]), 4 * uintptr(len(values)), 1, shape}
}

// Integers makes an input of at least one value.
func Integers(name string, values []int64, shape ...int64) Input {
	return Input{name, unsafe.Pointer(&values[0]), 8 * uintptr(len(values)), 7, shape}
}

// Run returns the values of one output, which must be of floats. Cancelling ctx ends the run early.
func (s *Session) Run(ctx context.Context, output string, inputs ...Input) ([]float32, error) {
	defer s.trim(0)
	var pinned runtime.Pinner
	defer pinned.Unpin()
	cString := func(text string) *byte {
		p, _ := unix.BytePtrFromString(text) // the names are constants
		pinned.Pin(p)
		return p
	}
	names, values := make([]*byte, len(inputs)), make([]handle, len(inputs))
	for i, in := range inputs {
		pinned.Pin(in.data)
		names[i] = cString(in.name)
		if err := s.check(s.createTensor(s.memory, in.data, in.bytes, &in.shape[0], uintptr(len(in.shape)), in.element, &values[i])); err != nil {
			return nil, err
		}
		defer s.releaseValue(values[i])
	}

	var options, result handle
	if err := s.check(s.createRunOptions(&options)); err != nil {
		return nil, err
	}
	defer s.releaseRunOptions(options)
	terminated := make(chan error, 1)
	keepRunning := context.AfterFunc(ctx, func() { terminated <- s.check(s.terminate(options)) })
	err := s.check(s.run(s.session, options, &names[0], &values[0], uintptr(len(inputs)), new(cString(output)), 1, &result))
	if !keepRunning() {
		<-terminated // before the options are released
	}
	if err != nil {
		return nil, err
	}
	defer s.releaseValue(result)
	return s.floatsOf(result)
}

func (s *Session) floatsOf(value handle) ([]float32, error) {
	var shape handle
	if err := s.check(s.tensorShape(value, &shape)); err != nil {
		return nil, err
	}
	defer s.releaseShape(shape)
	var count uintptr
	var data *float32
	if err := s.check(s.elementCount(shape, &count), s.tensorData(value, &data)); err != nil {
		return nil, err
	}
	return slices.Clone(unsafe.Slice(data, count)), nil
}
