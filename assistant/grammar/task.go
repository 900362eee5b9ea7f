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

// namesSendable looks for a thing that can be sent. The word names none in "email parser", "email.go" or "document the API".
func namesSendable(tokens []token) bool {
	w := &words().task
	for i := 0; i < len(tokens); {
		kind, n := w.nouns.match(tokens[i:], noMark)
		word := tokens[i:]
		i += max(n, 1)
		if kind != sendable || isExtension(word[0]) {
			continue
		}
		if i == len(tokens) || tokens[i-1].then != noMark {
			return true
		}
		next, _ := w.nouns.match(tokens[i:], noMark)
		after, _ := w.links.match(tokens[i:], noMark)
		if isVerb := after == article && w.verbs.starts(word); next != code && !isExtension(tokens[i]) && !isVerb {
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
	if n > 0 {
		n += w.softeners.length(clause[n:])
	}
	opener, m := w.links.match(clause, noMark)
	switch {
	case isStatement(clause):
		r.topic = true
		return true
	case v == asks:
		return isAboutCode(clause[n:])
	case n > 0 && n >= m && n >= w.nouns.length(clause):
		return r.order(v, nounPhrases(clause[n:]), negated)
	case opener == fronting || opener == coverb:
		return r.frontedOrder(opener, clause[m:], negated)
	case opener == preposition: // "In the parser, ..."
		return clause[len(clause)-1].then == comma && allKnown(nounPhrases(clause))
	case r.verb != 0 && (opener == article || w.nouns.is(clause)): // "... and a comment"
		return accepts(min(r.verb, edits), nounPhrases(clause))
	case opener == pointer: // "这个函数重构一下"
		return r.frontedOrder(fronting, clause, negated)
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
		return accepts(edits, objects)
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
			p.indirect = true
			if opener == coverb {
				p.link = postposition
			}
			front = append(front, p)
		}
		return r.order(v, front, negated)
	}
	return opener == coverb && len(clause) > 0 && clause[len(clause)-1].then == comma && allKnown(nounPhrases(clause))
}

// accepts reports whether a verb with these objects leaves nothing to send.
func accepts(v verb, objects []nounPhrase) bool {
	var direct nounPhrase
	if len(objects) > 0 && !objects[0].indirect {
		direct, objects = objects[0], objects[1:]
	}
	head := direct.head()
	known := head == code || v >= makes && head == artefact || v >= edits && head == detail || v == mends && direct.isName()
	return known && addNothing(objects, head == code)
}

// addNothing checks the later noun phrases of a clause. One that follows no preposition is the object of a verb that
// we did not see. One that does may be what is worked on ("the date in the memo"), unless the clause is about code.
func addNothing(later []nounPhrase, aboutCode bool) bool {
	for _, p := range later {
		object := !p.indirect || p.relative && len(p.words) > 1
		target := !aboutCode && (p.link == article || p.link == postposition || p.recipient || len(p.words) > 1 && p.link == pointer)
		if object && p.head() < code || target && p.head() < detail {
			return false
		}
	}
	return true
}

// isStatement knows a fault ("The gizmo crashes"), a complaint ("The page is blank") and a fact about code ("The tests pass").
func isStatement(clause []token) bool {
	w := &words().task
	at := subjectLength(clause)
	subject, rest := nounPhrases(clause[:at]), nounPhrases(clause[at:])
	if len(rest) == 0 || len(subject) > 0 && subject[0].indirect {
		return false
	}
	head, unnamed, isSubject := unknown, true, true
	if len(subject) > 0 {
		// Without an article, an unknown first word may be a verb.
		head, unnamed = subject[0].head(), len(subject[0].words) == 0
		isSubject = subject[0].link != 0 || head >= detail && w.nouns.starts(clause)
		subject = subject[1:]
	}
	trouble := w.troubles.occursIn(clause[at:])
	complaint := (head >= detail || unnamed) && w.complaints.occursIn(clause[at:])
	return isSubject && (trouble || complaint || head == code) && addNothing(append(subject, rest[1:]...), trouble)
}

// isAboutCode judges what follows the opening of a question: "the build so slow", "this function do".
func isAboutCode(question []token) bool {
	all := nounPhrases(question)
	return len(all) > 0 && (all[0].mentionsCode() || words().task.troubles.occursIn(question)) && addNothing(all[1:], true)
}
