package words

import (
	"reflect"
	"testing"
)

func TestAnIndexIsTheSameAfterExportAndImport(t *testing.T) {
	x := scan(t, "..")
	back := Import(x.Export())
	if len(x.terms) < 500 || !reflect.DeepEqual(back, x) {
		t.Errorf("%d terms and %d known words became %d and %d, or differ", len(x.terms), len(x.known), len(back.terms), len(back.known))
	}
}

func TestImportTakesOnlyWhatAScanCouldFind(t *testing.T) {
	x := Import("zz !!\n4 1 0 false\tloadPages\n9 1 0 false\tasVocabulary\n4 1 0 false\tbell\aName\nnonsense\n4 1 0 false\t")
	if len(x.terms) != 1 || x.terms[0].name != "loadPages" {
		t.Errorf("got %+v", x.terms)
	}
}
