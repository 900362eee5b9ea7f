package reference_test

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
)

// source reads the declarations of Earshot's packages, unexported ones included, as they are on Linux.
// It maps import paths to the packages read so far.
type source map[string]*types.Package

// Import implements types.Importer. Outside Earshot it knows only time, which is all that the constants need.
func (s source) Import(path string) (found *types.Package, err error) {
	folder, ours := strings.CutPrefix(path, "earshot/")
	switch {
	case s[path] != nil:
		return s[path], nil
	case ours:
		found, err = s.read(folder)
	case path == "time":
		found, err = importer.Default().Import(path)
	default:
		err = fmt.Errorf("%s is not read", path)
	}
	s[path] = found
	return found, err
}

func (s source) read(folder string) (*types.Package, error) {
	linux := build.Default
	linux.GOOS = "linux"
	listing, err := linux.ImportDir(filepath.Join(repository, folder), 0)
	if err != nil {
		return nil, err
	}
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range listing.GoFiles {
		file, err := parser.ParseFile(positions, filepath.Join(listing.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	// The imports that are not read cause errors. A constant that depends on one gets no value, which its reader reports.
	config := types.Config{Importer: s, IgnoreFuncBodies: true, Error: func(error) {}}
	checked, _ := config.Check("earshot/"+folder, positions, files, nil)
	return checked, nil
}

func (s source) lookup(folder, name string) (types.Object, error) {
	declarations, err := s.Import("earshot/" + folder)
	if err != nil {
		return nil, err
	}
	object := declarations.Scope().Lookup(name)
	if object == nil {
		return nil, fmt.Errorf("%s does not declare %s", folder, name)
	}
	return object, nil
}
