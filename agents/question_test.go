package agents

import (
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

func TestOnlyOfferedLabelsAnswerAQuestion(t *testing.T) {
	question := &Question{Parts: []Part{{Options: []string{"S", "L"}}, {Options: []string{"a", "b"}, Multiple: true}}}
	must.Code(t, question.Check([][]string{{"L"}, {"b"}}), "")
	must.Code(t, question.Check([][]string{{"L"}, {"b", "a"}}), "")
	for _, labels := range [][][]string{
		nil, {{"L"}}, {{"L"}, {}}, {{"S", "L"}, {"a"}}, {{"L"}, {"a", "c"}}, {{"L"}, {"a", "a"}}, {{"a"}, {"L"}}, {{"L"}, {"a"}, {"a"}},
	} {
		must.Code(t, question.Check(labels), notices.AnswerInvalid)
	}
	must.Code(t, new(Question).Check(nil), notices.AnswerInvalid)
	must.Code(t, (*Question)(nil).Check([][]string{{"Allow"}}), notices.QuestionGone)
}
