package reference_test

import (
	"go/constant"
	"go/types"
	"reflect"
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

func TestTheJSONPageIsCurrent(t *testing.T) {
	code := source{}
	objects := jsonObjects{}
	for _, name := range []string{"Snapshot", "Command", "Reply"} {
		declared, err := code.lookup("internal/protocol", name)
		must.Equal(t, err, nil)
		objects.describe(declared.Type())
	}
	page := section("Every object", "Object", "Fields")
	for _, name := range objects.names {
		page += row(name, strings.Join(objects.fields[name], "<br>"))
	}
	must.Contain(t, page, "`options`: list of string")
	must.Contain(t, page, "`draft.set`")
	checkPage(t, "json.md", page)
}

// jsonObjects collects the structs that are met, in that order.
type jsonObjects struct {
	names  []string
	fields map[string][]string
}

// describe names a type as JSON has it, and collects the structs in it.
func (o *jsonObjects) describe(of types.Type) string {
	if of.String() == "time.Time" {
		return "time"
	}
	switch shape := of.Underlying().(type) {
	case *types.Pointer:
		return o.describe(shape.Elem())
	case *types.Slice:
		return "list of " + o.describe(shape.Elem())
	case *types.Struct:
		name := types.TypeString(of, func(*types.Package) string { return "" })
		o.collect(name, shape)
		return name
	case *types.Basic:
		switch {
		case shape.Info()&types.IsBoolean != 0:
			return "boolean"
		case shape.Info()&types.IsNumeric != 0:
			return "number"
		}
		return stringValues(of)
	}
	return "object"
}

func (o *jsonObjects) collect(object string, shape *types.Struct) {
	if _, met := o.fields[object]; met {
		return
	}
	if o.fields == nil {
		o.fields = map[string][]string{}
	}
	o.names = append(o.names, object)
	o.fields[object] = nil
	for i := range shape.NumFields() {
		name, options, _ := strings.Cut(reflect.StructTag(shape.Tag(i)).Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		field, kind := backticked(name), o.describe(shape.Field(i).Type())
		_, pointer := shape.Field(i).Type().(*types.Pointer)
		if strings.Contains(options, "omit") {
			field += "?"
		} else if pointer {
			kind += " or null"
		}
		o.fields[object] = append(o.fields[object], field+": "+kind)
	}
}

// stringValues lists the constants of a named string type, if it has any.
func stringValues(of types.Type) string {
	var values []string
	if named, ok := of.(*types.Named); ok {
		scope := named.Obj().Pkg().Scope()
		for _, name := range scope.Names() {
			if value, ok := scope.Lookup(name).(*types.Const); ok && types.Identical(value.Type(), of) {
				values = append(values, backticked(constant.StringVal(value.Val())))
			}
		}
	}
	if len(values) == 0 {
		return "string"
	}
	return strings.Join(values, ", ")
}
