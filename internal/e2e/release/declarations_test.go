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

	"earshot/internal/testkit/desktop"
	"earshot/internal/testkit/must"
)

var route = regexp.MustCompile(`mux\.Handle(?:Func)?\("([^"]+)"`)

// declarations reads the source, for every system: the exported names outside internal, the values that
// internal/view and the panel put on the wire, and the panel's routes.
func declarations(t *testing.T) (entries []string) {
	root := os.DirFS(desktop.Root())
	must.Equal(t, fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		folder := path.Dir(name)
		public, onWire := !strings.Contains("/"+name, "/internal/"), folder == "internal/view" || folder == "tray/panel"
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || !public && !onWire {
			return err
		}
		source, _ := fs.ReadFile(root, name) // what cannot be read does not parse
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		if onWire {
			entries = append(entries, wireValues(file)...)
			for _, match := range route.FindAllSubmatch(source, -1) {
				entries = append(entries, "route "+string(match[1]))
			}
		}
		if public && ast.FileExports(file) {
			entries = append(entries, exportedNames("go "+folder+".", file)...)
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
				entries = append(entries, "value "+strings.TrimPrefix(types.ExprString(spec.Type), "view.")+" "+value.Value)
			}
		}
	}
	return entries
}

// exportedNames takes a file that has been trimmed to its exports.
func exportedNames(prefix string, file *ast.File) (entries []string) {
	add := func(owner string, names ...*ast.Ident) {
		for _, name := range names {
			entries = append(entries, prefix+owner+name.Name)
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv == nil {
				add("", node.Name)
			} else if owner := strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*"); token.IsExported(owner) {
				add(owner+".", node.Name)
			}
		case *ast.ValueSpec:
			add("", node.Names...)
		case *ast.TypeSpec:
			add("", node.Name)
			members := &ast.FieldList{}
			switch kind := node.Type.(type) {
			case *ast.StructType:
				members = kind.Fields
			case *ast.InterfaceType:
				members = kind.Methods
			}
			for _, member := range members.List {
				add(node.Name.Name+".", member.Names...)
			}
		default:
			return true
		}
		return false
	})
	return entries
}
