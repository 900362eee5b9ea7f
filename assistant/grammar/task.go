package grammar

// This file decides whether "send it" could be about something in the dictation before it. No list of things that
// can be sent is complete, so it works the other way round: every clause must be a known kind of work on code.

// maxOrders is the most orders that are not yet a list of steps.
const maxOrders = 2

// nothingToSend reports whether dictation is known to hold nothing that a "send it" after it could be about.
func nothingToSend(dictation []token) bool {
	if namesSendable(dictation) {
		return false
	}
	var r taskReader
	for _, clause := range clausesOf(dictation) {
		if clause[len(clause)-1].then == colon || !r.harmless(clause) {
			return false
		}
	}
	return r.orders <= maxOrders
}

// namesSendable looks for a thing that can be sent. In "email parser" and "email.go" the word only describes code.
func namesSendable(tokens []token) bool {
	w := &words().task
	for i := 0; i < len(tokens); {
		kind, n := w.nouns.match(tokens[i:], noMark)
		i += max(n, 1)
		if kind != sendable {
			continue
		}
		if i == len(tokens) || tokens[i-1].then != noMark {
			return true
		}
		if next, _ := w.nouns.match(tokens[i:], noMark); next != code && !isExtension(tokens[i]) {
			return true
		}
	}
	return false
}

func isExtension(t token) bool { return t.dotted && words().task.extensions.is([]token{t}) }

// clausesOf splits dictation at its marks and joiners, outside quotations. No clause is empty.
func clausesOf(tokens []token) (clauses [][]token) {
	start := 0
	for i := 0; i < len(tokens); {
		kind, n := words().task.links.match(tokens[i:], noMark)
		end := i + max(n, 1)
		switch {
		case tokens[i].quoted && end < len(tokens) && tokens[end].quoted:
		case kind == joiner:
			if i > start {
				clauses = append(clauses, tokens[start:i])
			}
			start = end
		case tokens[end-1].then != noMark || end == len(tokens):
			clauses, start = append(clauses, tokens[start:end]), end
		}
		i = end
	}
	return clauses
}

// A taskReader remembers what the clauses so far have asked for.
type taskReader struct {
	orders int  // clauses that tell the agent to do something
	verb   verb // of the last one
	topic  bool // a harmless thing has been named, which "it" may stand for
}

func (r *taskReader) harmless(clause []token) bool {
	if isReply(spell(clause)) {
		return true
	}
	w := &words().task
	clause, negated := withoutLeadIns(clause)
	if len(clause) == 0 {
		return !negated
	}
	v, n := w.verbs.match(clause, noMark)
	opener, m := w.links.match(clause, noMark)
	switch {
	case isStatement(clause):
		r.topic = true
		return true
	case n > 0 && n >= m && n >= w.nouns.length(clause):
		return r.order(v, nounPhrases(clause[n:]), negated)
	case opener == fronting || opener == coverb:
		return r.frontedOrder(opener, clause[m:], negated)
	case opener == preposition: // "In the parser, ..."
		return allAtLeast(asset, nounPhrases(clause))
	case r.verb != 0 && (opener == article || w.nouns.is(clause)): // "... and a comment"
		return accepts(min(r.verb, edits), nounPhrases(clause))
	}
	return false
}

func withoutLeadIns(clause []token) (rest []token, negated bool) {
	w := &words().task
	for len(clause) > 0 {
		lead, negation := w.leadIns.length(clause), w.negations.length(clause)
		n := max(lead, negation)
		if n <= max(w.verbs.length(clause), w.nouns.length(clause)) {
			break
		}
		clause, negated = clause[n:], negated || negation > lead
	}
	return clause, negated
}

// order judges a verb with its objects.
func (r *taskReader) order(v verb, objects []nounPhrase, negated bool) bool {
	topic := r.topic
	r.verb, r.topic = v, true
	if negated { // "Don't delete it. Send it." offers sending instead.
		return accepts(min(v, edits), objects)
	}
	r.orders++
	if v == edits && topic && len(objects) > 0 && len(objects[0].words) == 0 && !objects[0].indirect {
		v = mends // "Add a test and run it."
	}
	return accepts(v, objects)
}

// frontedOrder judges a Chinese clause whose verb follows a noun: "把标题改成蓝色", "给解析器加一个测试".
func (r *taskReader) frontedOrder(opener link, clause []token, negated bool) bool {
	w := &words().task
	for i := 0; i < len(clause); {
		v, n := w.verbs.match(clause[i:], noMark)
		skip := max(w.nouns.length(clause[i:]), w.links.length(clause[i:]))
		if n == 0 || n < skip || i == 0 {
			i += max(skip, 1)
			continue
		}
		front, rest := nounPhrases(clause[:i]), nounPhrases(clause[i+n:])
		if opener == coverb {
			front, rest = rest, front
		}
		for _, p := range rest {
			p.indirect, p.article = true, p.article || opener == coverb
			front = append(front, p)
		}
		return r.order(v, front, negated)
	}
	return opener == coverb && allAtLeast(asset, nounPhrases(clause))
}

// accepts reports whether a verb with these objects leaves nothing to send.
func accepts(v verb, objects []nounPhrase) bool {
	direct := unknown
	if len(objects) > 0 && !objects[0].indirect {
		direct, objects = objects[0].head(), objects[1:]
	} else if len(objects) > 0 && v == looks {
		return false
	}
	if v == looks && direct < code || v == edits && direct < asset {
		return false
	}
	return addNothing(objects, direct == code)
}

// addNothing checks the later noun phrases of a clause. One that follows no preposition is the object of a verb that
// we did not see. One that does may be what is worked on ("the date in the memo"), unless the clause is about code.
func addNothing(later []nounPhrase, aboutCode bool) bool {
	for _, p := range later {
		if !p.indirect && p.head() < code || p.article && !aboutCode && p.head() < asset {
			return false
		}
	}
	return true
}

// isStatement knows a complaint ("The gizmo is broken") and a fact about code ("The tests pass").
func isStatement(clause []token) bool {
	w := &words().task
	at := 0
	for at < len(clause) && !w.predicates.starts(clause[at:]) {
		at++
	}
	subject := nounPhrases(clause[:at])
	if at == len(clause) || len(subject) > 0 && subject[0].indirect {
		return false
	}
	head, named := unknown, true
	if len(subject) > 0 {
		// Without an article, an unknown first word may be a verb.
		head = subject[0].head()
		named = w.links.starts(clause) || head >= asset && w.nouns.starts(clause)
		subject = subject[1:]
	}
	complaint := w.troubles.occursIn(clause[at:])
	rest := nounPhrases(clause[at:])[1:]
	return named && (complaint || head == code) && addNothing(append(subject, rest...), complaint)
}
