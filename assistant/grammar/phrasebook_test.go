package grammar

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

func phrasesOf(list string) (all []string) {
	for _, entry := range entries(list) {
		for _, phrase := range expand(entry) {
			all = append(all, strings.Join(strings.Fields(phrase), " "))
		}
	}
	return all
}

// spellings writes a turn as recognisers and typists may.
func spellings(turn string) []string {
	return []string{turn, strings.ToUpper(turn), strings.ToLower(turn), norm.NFD.String(turn), norm.NFKC.String(turn), norm.NFC.String(unaccented(turn))}
}

func eachPhrasebook(t *testing.T, test func(t *testing.T, l listing)) {
	for _, l := range phrasebooks {
		t.Run(l.code, func(t *testing.T) { test(t, l) })
	}
}

func TestEverySpellingOfACommandMeansTheSame(t *testing.T) {
	eachPhrasebook(t, func(t *testing.T, l listing) {
		for _, name := range []string{"send", "yes", "no", "refusal", "undo", "clear", "hangup", "doubtful", "dictation"} {
			found := phrasebookRows(t, l.code, name)
			if len(found) == 0 {
				t.Errorf("no rows of %s", name)
			}
			for _, r := range found {
				for _, turn := range spellings(r.turn) {
					if got := Read(turn, tables[name].Situation); got.Kind != r.kind {
						t.Errorf("%+q is %v, want %v", turn, got.Kind, r.kind)
					}
					checkInvariants(t, turn, tables[name].Situation)
				}
			}
		}
	})
}

func TestAnIdiomThatHasAYesInItIsNoConsent(t *testing.T) {
	for _, turn := range []string{"Na ja.", "Nun ja.", "Ach ja.", "Да ладно.", "Ну да ладно.", "もういいよ。", "もういいですよ。"} {
		if got := Read(turn, asked); got.Kind == Send || got.Kind == Yes {
			t.Errorf("%q is %v", turn, got.Kind)
		}
	}
}

func TestARefusalInAnyLanguageNeverSends(t *testing.T) {
	own := []string{"senden", "envíalo", "enviar", "envoyer", "отправить", "送信", "전송"}
	for _, r := range append(rows(t, "refusal"), rows(t, "restriction")...) {
		for _, turn := range append(spellings(r.turn), unpunctuated(r.turn)) {
			for _, s := range []Situation{drafting, asked, {HasDraft: true, SendPhrases: own, Languages: []string{"de", "es", "fr", "pt", "ru", "ja", "ko"}}} {
				if got := Read(turn, s); got.Kind == Send || got.Kind == Yes {
					t.Errorf("%q is %v in %+v", turn, got.Kind, s)
				}
			}
		}
	}
}

// A phrase can lose its role to a longer one, to another list of its book, or to another book.
func TestEveryListedCommandWorks(t *testing.T) {
	eachPhrasebook(t, func(t *testing.T, l listing) {
		for r, table := range map[role]string{
			send: "send", yes: "yes", okay: "yes", no: "no", wait: "refusal", cancel: "refusal", undo: "undo", wipe: "clear", goodbye: "hangup",
		} {
			s := tables[table].Situation
			s.Languages = []string{l.code}
			for _, phrase := range phrasesOf(l.lists().roles[r]) {
				if got := Read(phrase, s); got.Kind != tables[table].kind {
					t.Errorf("%q is %v, want %v", phrase, got.Kind, tables[table].kind)
				}
			}
		}
	})
}

func TestANegatedSendOfAPhrasebookNeverSends(t *testing.T) {
	eachPhrasebook(t, func(t *testing.T, l listing) {
		roles := l.lists().roles
		anyOf := func(wanted ...role) *rapid.Generator[string] {
			var all []string
			for _, r := range wanted {
				all = append(all, phrasesOf(roles[r])...)
			}
			return rapid.SampledFrom(all)
		}
		padding := anyRun(anyOf(hesitation, okay, yes, filler, polite, now), anyMark, 2)
		command := rapid.OneOf(anyOf(send), rapid.SampledFrom([]string{"send it", "ship it"}))
		refusal := anyOf(negator, noOrNot, no, wait, cancel, deferral)
		rapid.Check(t, func(t *rapid.T) {
			pieces := []string{refusal.Draw(t, "refusal"), command.Draw(t, "command")}
			if rapid.Bool().Draw(t, "after") {
				slices.Reverse(pieces)
			}
			turn := padding.Draw(t, "before") + pieces[0] + anyMark.Draw(t, "mark") + padding.Draw(t, "between") + pieces[1]
			s := Situation{HasDraft: true, SendPhrases: []string{"ship it"}, Languages: []string{l.code}, Asked: rapid.Bool().Draw(t, "asked")}
			if got := Read(turn, s); got.Kind == Send || got.Kind == Yes {
				t.Fatalf("%q is %v", turn, got.Kind)
			}
			checkInvariants(t, turn, s)
		})
	})
}

func TestAWordOfTwoLanguagesNeedsItsLanguageListed(t *testing.T) {
	for _, c := range []struct {
		turn, language   string
		s                Situation
		listed, unlisted Kind
	}{
		{"送信", "ja", drafting, Send, Doubtful},
		{"Envie.", "pt-BR", drafting, Send, Doubtful},
		{"Dale.", "es", asked, Yes, Dictation},
		{"Gut.", "de", asked, Yes, Dictation},
		{"了解", "ja", asked, Yes, Dictation},
		{"Halt.", "de", pending, Refusal, Refusal},
		{"Mach.", "de", asked, Yes, Dictation},
	} {
		unlisted := Read(c.turn, c.s).Kind
		c.s.Languages = []string{"en", c.language}
		if listed := Read(c.turn, c.s).Kind; listed != c.listed || unlisted != c.unlisted {
			t.Errorf("%q is %v, and %v unlisted; want %v and %v", c.turn, listed, unlisted, c.listed, c.unlisted)
		}
	}
}

func TestSendPhrasesInOtherLanguages(t *testing.T) {
	check(t, Situation{HasDraft: true, SendPhrases: []string{"senden", "envíalo", "Abfahrt", "expédie", "пуск", "발사"}}, []row{
		{"¡Envíalo!", Send, ""},
		{"EXPEDIE !", Send, ""},
		{"Ja, Abfahrt, bitte.", Send, ""},
		{norm.NFD.String("발사"), Send, ""},
		{"Noch nicht. Senden.", Refusal, ""},
		{"Abfahrt noch nicht.", Refusal, ""},
		{"N'expédie pas.", Refusal, ""},
		{"Не надо, пуск.", Refusal, ""},
		{"발사하지 마", Refusal, ""},
	})
	for cause, list := range map[string]string{
		"means yes": "ja|Sí|oui|sim|да|はい|네|vale", "means no": "nein|non|não|нет|いいえ|아니요", "filler": "bitte|por favor|euh|ну|えーと|음",
		"cancels": "warte|cancela|annule|отмена|キャンセル|잠깐만", "negation": "nicht senden|no lo envíes|n'envoie pas|не пуск|送らないで|보내지 마",
	} {
		for phrase := range strings.SplitSeq(list, "|") {
			if err := CheckSendPhrase(phrase); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("CheckSendPhrase(%q) = %v, want %q", phrase, err, cause)
			}
		}
	}
	for _, phrase := range []string{"los", "vamos", "поехали", "no worries go", "à toi", "안녕히"} {
		if err := CheckSendPhrase(phrase); err != nil {
			t.Error(err)
		}
	}
}

func TestChoiceInOtherLanguages(t *testing.T) {
	parts := partsOf("Postgres|SQLite|Redis")
	for _, turn := range []string{"Die zweite.", "Nimm bitte Nummer zwei.", "La segunda, por favor.", "Le deuxième.", "A segunda opção.", "Второй вариант.", "二番目でお願いします。", "두 번째 걸로 해 주세요."} {
		if got := Choice(turn, parts); !got.Sure || got.Labels[0][0] != "SQLite" {
			t.Errorf("Choice(%q) = %+v, want SQLite", turn, got)
		}
	}
	for _, turn := range []string{
		"Nicht die zweite.", "SQLite bitte nicht nehmen.", "La segunda no.", "SQLite no.", "Todo menos SQLite.", "Pas le deuxième.", "SQLite não.",
		"Только не SQLite.", "2番目じゃない。", "SQLite以外で。", "두 번째 말고.", "SQLite는 안 돼.",
	} {
		if got := Choice(turn, parts); got.Labels != nil {
			t.Errorf("Choice(%q) = %+v, want nothing", turn, got)
		}
	}
	for turn, want := range map[string]string{"Ja.": "Yes", "Нет.": "No", "Oui, merci.": "Yes", "아니요": "No"} {
		if got := Choice(turn, partsOf("Yes|No")); !got.Sure || got.Labels[0][0] != want {
			t.Errorf("Choice(%q) = %+v, want %s", turn, got, want)
		}
	}
	if got := Choice("Ja.", partsOf("Ja|Nein")); !got.Sure || got.Labels[0][0] != "Ja" {
		t.Errorf("Choice = %+v, want Ja", got)
	}
}

func TestAnEditMayNotDropANegationInAnyLanguage(t *testing.T) {
	for said, without := range map[string]string{
		"Lösche die alten Tests nicht":    "Lösche die alten Tests",
		"Ändere nur die erste Datei":      "Ändere die erste Datei",
		"Nunca borres las pruebas viejas": "Borres las pruebas viejas",
		"N'efface plus les vieux tests":   "Efface plus les vieux tests",
		"Não apague os testes antigos":    "Apague os testes antigos",
		"Не удаляй старые тесты проекта":  "Удаляй старые тесты проекта",
		"古いテストを削除しないでください":                "古いテストを削除してください",
		"오래된 테스트를 삭제하지 마세요":               "오래된 테스트를 삭제하세요",
	} {
		if !Restricts(said) || Restricts(without) || Covers("", without, said) || !Covers("", said, said) {
			t.Errorf("%q loses its restriction as %q", said, without)
		}
	}
	for _, said := range []string{"보안 테스트를 만들어 줘", "テストが少ない"} {
		if Restricts(said) {
			t.Errorf("%q restricts", said)
		}
	}
}
