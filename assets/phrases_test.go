package assets

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"earshot/store"
)

// source is what the Go code for every system, and the page, asks to have translated.
type source struct {
	phrases map[string]string // each with a place where it is used
	faults  []string          // wording that no catalog could reach

	positions *token.FileSet
	constants map[string]ast.Expr // by package and name
	wrapped   map[ast.Expr]bool
}

func readSource(t *testing.T) *source {
	s := &source{phrases: map[string]string{}, positions: token.NewFileSet(), constants: map[string]ast.Expr{}, wrapped: map[ast.Expr]bool{}}
	var files []*ast.File
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := entry.Name()
		if entry.IsDir() && path != ".." && (name[0] == '.' || strings.HasPrefix(name, "test") || strings.HasSuffix(name, "test")) {
			return fs.SkipDir
		}
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			var file *ast.File
			file, err = parser.ParseFile(s.positions, path, nil, parser.SkipObjectResolution)
			files = append(files, file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, visit := range []func(string, ast.Node){s.noteConstant, s.notePhrase} {
		for _, file := range files {
			for node := range ast.Preorder(file) {
				visit(file.Name.Name, node)
			}
		}
	}
	s.readPage(t)
	for _, setting := range store.Defaults().List() {
		s.phrases[setting.Help] = "the help of " + setting.Key
	}
	return s
}

// pageCall matches a call of the page's t, and its phrase if that is a literal. The first group excludes t's declaration.
var pageCall = regexp.MustCompile(`(function )?\bt\((?:("(?:[^"\\]|\\.)*")[,)])?`)

func (s *source) readPage(t *testing.T) {
	err := fs.WalkDir(Panel, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".js") {
			return err
		}
		script, err := Panel.ReadFile(path)
		s.noteScript(path, string(script))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func (s *source) noteScript(path, script string) {
	for i, line := range strings.Split(script, "\n") {
		place := fmt.Sprintf("%s:%d", path, i+1)
		for _, call := range pageCall.FindAllStringSubmatch(line, -1) {
			phrase, err := strconv.Unquote(call[2])
			switch {
			case call[1] != "":
			case err != nil:
				s.faults = append(s.faults, place+": t needs a phrase in double quotes")
			case strings.Count(phrase, "%") != strings.Count(phrase, "%s"):
				s.faults = append(s.faults, place+": the page's only verb is %s")
			default:
				s.phrases[phrase] = place
			}
		}
	}
}

func (s *source) noteConstant(pkg string, node ast.Node) {
	if group, ok := node.(*ast.GenDecl); ok && group.Tok == token.CONST {
		for _, spec := range group.Specs {
			spec := spec.(*ast.ValueSpec)
			for i, value := range spec.Values {
				s.constants[pkg+"."+spec.Names[i].Name] = value
			}
		}
	}
}

// text is the value of a constant string.
func (s *source) text(pkg string, expr ast.Expr) (text string, constant bool) {
	switch e := expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftKnown := s.text(pkg, e.X)
		right, rightKnown := s.text(pkg, e.Y)
		return left + right, leftKnown && rightKnown
	case *ast.Ident:
		return s.text(pkg, s.constants[pkg+"."+e.Name])
	case *ast.SelectorExpr:
		return s.text(types.ExprString(e.X), e.Sel)
	}
	return "", false
}

func (s *source) notePhrase(pkg string, node ast.Node) {
	switch n := node.(type) {
	case *ast.CallExpr:
		s.noteCall(pkg, n)
	case *ast.Field:
		if n.Tag != nil {
			tag, _ := s.text(pkg, n.Tag)
			s.add(reflect.StructTag(tag).Get("help"), n)
		}
	case *ast.SelectorExpr:
		if name := types.ExprString(n); strings.HasPrefix(name, "assets.Text") && name != "assets.TextAppName" && !s.wrapped[n] {
			s.fault(n, name+" needs i18n.T around it")
		}
	case *ast.CompositeLit:
		if n.Type == nil || types.ExprString(n.Type) != "notices.Error" {
			return
		}
		for _, element := range n.Elts {
			if field := element.(*ast.KeyValueExpr); types.ExprString(field.Key) == "Detail" && strings.Contains(types.ExprString(field.Value), `"`) {
				s.fault(n, "a worded detail needs Errorf or Causef")
			}
		}
	}
}

func (s *source) noteCall(pkg string, call *ast.CallExpr) {
	name := types.ExprString(call.Fun)
	if pkg == "i18n" || pkg == "notices" && !strings.Contains(name, ".") {
		name = pkg + "." + name
	}
	var phrase ast.Expr
	switch {
	case slices.Contains([]string{"notices.info", "notices.success", "notices.attention", "notices.failure"}, name), strings.HasSuffix(name, ".Causef"):
		phrase = call.Args[1]
	case slices.Contains([]string{"i18n.T", "i18n.Mark", "i18n.Tf", "i18n.Reasonf"}, name), strings.HasSuffix(name, ".Noticef"),
		strings.HasSuffix(name, ".Errorf") && !strings.HasSuffix(name, "fmt.Errorf"):
		phrase = call.Args[0]
	default:
		return
	}
	s.wrapped[phrase] = true
	if text, constant := s.text(pkg, phrase); constant {
		s.add(text, call)
	} else if name != "i18n.T" && !call.Ellipsis.IsValid() {
		s.fault(call, name+" needs a constant phrase")
	}
}

func (s *source) add(phrase string, at ast.Node) {
	s.phrases[phrase] = s.positions.Position(at.Pos()).String()
}

func (s *source) fault(at ast.Node, what string) {
	s.faults = append(s.faults, s.positions.Position(at.Pos()).String()+": "+what)
}
