package wire

import (
	"reflect"
	"testing"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

func form(message, schema string) *Form {
	return ParseForm(&Params{Message: message, Schema: []byte(schema)})
}

func TestParseForm(t *testing.T) {
	const choices = `"oneOf":[{"const":"r","title":"Red"},{"const":"Blue"}]`
	colour := []agents.Part{{Text: "Colour?", Options: []string{"Red", "Blue"}}}
	for name, c := range map[string]struct {
		form *Form
		want []agents.Part
	}{
		"asked in the message": {form("Colour?", `{"properties":{"q":{"title":"A long heading",`+choices+`},"other":{"type":"string"}}}`), colour},
		"asked in the title":   {form("The agent needs your input", `{"properties":{"q":{"title":"Colour?",`+choices+`}}}`), colour},
		"free text":            {form("Name?", `{"properties":{"q":{"type":"string"}},"required":["q"]}`), []agents.Part{{Text: "Name?", FreeText: true}}},
		"a secret":             {form("Key?", `{"properties":{"q":{"title":"Key?","type":"string","_meta":{"codex":{"isSecret":true}}}}}`), []agents.Part{{Text: "Key?"}}},
		"a yes or no field":    {form("Go on?", `{"properties":{"q":{"type":"boolean"}}}`), []agents.Part{{Text: "Go on?"}}},
		"no schema":            {form("Open this link", ``), []agents.Part{{Text: "Open this link"}}},
		"a broken schema":      {form("Colour?", `{"properties":[1,2]}`), []agents.Part{{Text: "Colour?"}}},
	} {
		if !reflect.DeepEqual(c.form.Parts, c.want) {
			t.Errorf("%s: got %+v", name, c.form.Parts)
		}
		if _, err := c.form.Accept([][]string{{"Red"}}); (err == nil) != (c.want[0].Options != nil || c.want[0].FreeText) {
			t.Errorf("%s: answering gave %v", name, err)
		}
	}
}

func TestAFormThatIsAnApproval(t *testing.T) {
	for properties, want := range map[string]bool{
		`"q":{"enum":["Yes","No"]}`:                                                          false,
		`"q":{"type":"boolean"}`:                                                             false,
		`"q":{"enum":["Red"]},"approval_note":{"type":"string"}`:                             false,
		`"q":{"enum":["Red"]},"approve":{"type":"boolean"}`:                                  true,
		`"approved":{"type":"string","_meta":{"codex":{}}}`:                                  true,
		`"approved":{"enum":["Yes","No"]}`:                                                   true,
		`"q":{"title":"Permission","enum":["Yes","No"]}`:                                     true,
		`"q":{"oneOf":[{"const":"allow_once","title":"Fine"},{"const":"x","title":"Stop"}]}`: true,
	} {
		if form("Go on?", `{"properties":{`+properties+`}}`).Approval != want {
			t.Errorf("%s: want %v", properties, want)
		}
	}
}

func TestAcceptTakesOnlyWhatWasOffered(t *testing.T) {
	f := form("Two things", `{"properties":{
		"size":{"title":"Size?","oneOf":[{"const":1,"title":"S"},{"const":2,"title":"L"}]},
		"extras":{"title":"Extras?","type":"array","items":{"enum":["a","b","c"]}}}}`)
	result, err := f.Accept([][]string{{"L"}, {"c", "a"}})
	if got := string(Raw(result)); err != nil || got != `{"action":"accept","content":{"extras":["a","c"],"size":2}}` {
		t.Errorf("got %s, %v", got, err)
	}
	_, err = f.Accept([][]string{{"L"}, {"a", "d"}})
	must.Code(t, err, notices.AnswerInvalid)
	_, err = form("Size?", `{"properties":{"size":{"oneOf":[{"const":1,"title":"S"},{"const":2,"title":"S"}]}}}`).Accept([][]string{{"S"}})
	must.Code(t, err, notices.ACPAnswerInvalid)
}

func TestOwnWordsGoInTheFieldBesideTheChoice(t *testing.T) {
	for properties, want := range map[string]string{
		`"q":{"enum":["Red"]},"q_custom":{"type":"string"}`:                   `{"q_custom":"teal"}`,
		`"q":{"enum":["Red","None of the above"]},"q_note":{"type":"string"}`: `{"q":"None of the above","q_note":"teal"}`,
	} {
		result, err := form("Colour?", `{"properties":{`+properties+`}}`).Accept([][]string{{"teal"}})
		must.Equal(t, err, nil)
		must.Equal(t, string(Raw(result.Content)), want)
	}
}
