package grammar

import "sync"

// A language is a set of word lists. Phrases are separated by commas or line breaks, and "send (it|that|)" stands for
// "send it", "send that" and "send".
type language struct {
	roles      map[role]string
	afterwards string // send commands that wait for the end of the agent's turn
	orders     map[OrderKind]string
	nameFrame  string // may stand around a session's name
	nameMark   string // may too, and says that it is one

	// These tell whether the dictation before a command is finished.
	unfinished  string // a clause that ends in one of these runs on into the command
	lone        string // so does a clause that is only one of these
	complete    string // words that only look unfinished or conditional
	conditions  string // a clause that starts with one of these needs a main clause
	conjunction string // starts a clause without a comma; after one, continues the clause before
	mainClause  string // after a comma, completes a condition
	asides      string // say nothing of where a clause ends

	// These are looked for inside a command.
	standing  string // make a refusal a rule for the agent
	taskWords string // are as usual in a task as in a command
	handOver  string // the form of a commit word that is noticed without a pause before it

	task taskLists
	gist gistLists

	// These are for answers to a question.
	plainAnswers string // a yes or no that is never a filler
	numbers      string // from zero upwards
	ordinals     string // from first upwards
	answering    map[cue]string
}

// A lexicon holds every language at once, because people mix them.
type lexicon struct {
	roles                                                           phrases[role]
	unfinished, complete, lone, conditions, conjunction             phrases[bool]
	mainClause, asides, standing, taskWords, handOver, plainAnswers phrases[bool]
	numbers, ordinals                                               phrases[int] // numbers holds the value plus one
	orders                                                          phrases[OrderKind]
	afterwards, nameFrame, nameMark                                 phrases[bool]
	foreignConditions                                               phrases[bool]
	cues                                                            phrases[cue]
	task                                                            taskLexicon
	gist                                                            phrases[string]
}

var words = sync.OnceValue(func() *lexicon {
	var w lexicon
	for _, l := range []language{english, chinese} {
		w.roles.addLists(l.roles)
		w.afterwards.addList(l.afterwards, true)
		w.orders.addLists(l.orders)
		w.nameFrame.addList(l.nameFrame+","+l.nameMark, true)
		w.nameMark.addList(l.nameMark, true)
		w.cues.addLists(l.answering)
		w.unfinished.addList(l.unfinished, true)
		w.unfinished.addList(l.roles[negator], true)
		w.complete.addList(l.complete, true)
		w.lone.addList(l.lone, true)
		w.conditions.addList(l.conditions, true)
		w.conjunction.addList(l.conjunction, true)
		w.mainClause.addList(l.mainClause, true)
		w.asides.addList(l.asides, true)
		w.standing.addList(l.standing, true)
		w.taskWords.addList(l.taskWords, true)
		w.handOver.addList(l.handOver, true)
		w.plainAnswers.addList(l.plainAnswers, true)
		w.task.add(l.task)
		w.gist.addLists(l.gist)
		for i, entry := range entries(l.numbers) {
			w.numbers.addList(entry, i+1)
		}
		for i, entry := range entries(l.ordinals) {
			w.ordinals.addList(entry, i+1)
		}
	}
	// A negation must be seen whatever the language around it. One seen wrongly only keeps the user's own wording.
	for _, l := range phrasebooks {
		lists := l.lists()
		w.plainAnswers.addList(lists.plainAnswers, true)
		w.foreignConditions.addList(lists.conditions, true)
		w.gist.addLists(lists.gist)
		for _, word := range entries(lists.lookalike) {
			w.gist.add(word, word)
		}
	}
	return &w
})
