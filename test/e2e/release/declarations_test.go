package release_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

var route = regexp.MustCompile(`mux\.Handle(?:Func)?\("([^"]+)"`)

// declarations reads the source, for every system: the values that the protocol and the panel
// put on the wire, and the panel's routes.
func declarations(t *testing.T) (entries []string) {
	root := os.DirFS(desktop.Root())
	must.Equal(t, fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		folder := path.Dir(name)
		onWire := folder == "internal/protocol" || folder == "internal/notices" || folder == "tray/panel"
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || !onWire {
			return err
		}
		source, _ := fs.ReadFile(root, name) // what cannot be read does not parse
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		entries = append(entries, wireValues(file)...)
		for _, match := range route.FindAllSubmatch(source, -1) {
			entries = append(entries, "route "+string(match[1]))
		}
		return nil
	}), nil)
	return entries
}

// wireValues lists the string constants that have a type of their own, such as an Op or a CallState.
func wireValues(file *ast.File) (entries []string) {
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok && spec.Type != nil && len(spec.Values) == 1 {
			if value, ok := spec.Values[0].(*ast.BasicLit); ok && value.Kind == token.STRING {
				entries = append(entries, "value "+strings.TrimPrefix(types.ExprString(spec.Type), "protocol.")+" "+value.Value)
			}
		}
	}
	return entries
}
