package grammar

import "strings"

// A verb says which objects leave nothing to send.
type verb int

const (
	looks verb = iota + 1 // finds or shows its object, which must be code
	makes                 // creates its object, which must be code or an artefact
	edits                 // changes its object, which may be any known noun
	mends                 // the same, and the object may also be a bare name, "it" or nothing
	asks                  // opens a question, which must be about code or a fault
)

// A noun says how surely the thing named is not what "it" sends.
type noun int

const (
	sendable noun = iota + 1 // can be sent, or is a sign that something is: "email", "recipient"
	unknown                  // also a longer phrase that is not the noun inside it: "error message"
	detail                   // belongs to a project, but a new one could be sent: "issue", "command"
	artefact                 // is made for a project, but could be fetched or put into a document: "file", "button"
	code                     // is never sent: "test", "function"
)

// A link is a word that gives a clause its structure.
type link int

const (
	article      link = iota + 1
	pointer           // "this", which may stand alone
	pronoun           // "it"
	preposition       // also any other word that ends a noun phrase
	benefit           // "for", which may name a recipient
	postposition      // follows its noun: 里的
	relative          // "which"; "that" is one after a noun
	joiner            // starts another clause
	fronting          // puts the object before the verb: 把
	coverb            // puts another noun before the verb: 给
	plainWord         // a longer phrase that is not the link that it contains
)

// taskLists are one language's words for describing work.
type taskLists struct {
	verbs      map[verb]string
	nouns      map[noun]string
	links      map[link]string
	leadIns    string // say nothing at the start of a clause
	negations  string
	softeners  string // say nothing after a verb
	modifiers  string // say nothing at the end of a noun phrase
	predicates string // end the subject of a statement
	troubles   string // only software has these, so the subject may be unknown
	complaints string // anything may have these
	extensions string // of source files
}

type taskLexicon struct {
	verbs                                                                                  phrases[verb]
	nouns                                                                                  phrases[noun]
	links                                                                                  phrases[link]
	leadIns, negations, softeners, modifiers, predicates, troubles, complaints, extensions phrases[bool]
}

func (w *taskLexicon) add(l taskLists) {
	w.verbs.addLists(l.verbs)
	w.links.addLists(l.links)
	for kind, list := range l.nouns {
		for _, entry := range entries(list) {
			for _, phrase := range expand(entry) {
				w.nouns.add(phrase, kind)
				w.nouns.add(plural(strings.TrimSpace(phrase)), kind)
			}
		}
	}
	w.leadIns.addList(l.leadIns, true)
	w.negations.addList(l.negations, true)
	w.modifiers.addList(l.modifiers, true)
	w.predicates.addList(l.predicates, true)
	w.troubles.addList(l.troubles, true)
	w.complaints.addList(l.complaints, true)
	w.softeners.addList(l.softeners, true)
	w.extensions.addList(l.extensions, true)
}

func plural(noun string) string {
	switch n := len(noun); {
	case n < 2 || noun[n-1] < 'a' || noun[n-1] > 'z':
		return noun
	case noun[n-1] == 'y' && !strings.Contains("aeiou", noun[n-2:n-1]):
		return noun[:n-1] + "ies"
	case strings.Contains("sx", noun[n-1:]), strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "sh"):
		return noun + "es"
	}
	return noun + "s"
}
