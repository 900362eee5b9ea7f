package grammar

const englishAgents = "(claude|claude code|codex|gemini|opencode|open code|agent|the agent|my agent|the coding agent)"

var english = language{
	roles: map[role]string{
		send: `send it`,
		otherSend: `submit it, (send|submit) (that|this|the draft|my draft|this draft), send (it|that|this) (off|over)
			(send|submit) (it|that|this|the draft|my draft|) (over|off|) to ` + englishAgents,
		bareSend: `send, submit`,
		misheard: `(sent|sand|scent|cent|sen|sin|sends|zend|spend|sending) it, sent (that|this|), sendit, sended, sendet, senate
			sendeth, send (in|at|id|ed|eat|et|is|its|out|them), send anything, send (away|'er|her off), send it (over |)to (him|her), send it (out|again|through|along|away), summit, submitted, sub mit
			(send|submit) (the|this|that|my|) (message|prompt), (send|sent) (it|that|this) to (cloud|clod|clawed|claud|codecs)`,

		hesitation: `u(m|mm|mmm|h|hh|hhh|hm), e(r|rr|rm|h), a(h|hh), o(h|hh), h(m|mm|mmm), m(m|mm|hm|hmm), uh huh`,
		okay:       `(ok|okay|o k|alright|all right) (then|)`,
		yes: `yes, yeah, yea, yep, yup, sure, sure thing, of course, absolutely, definitely, correct, confirm, confirmed
			affirmative`,
		approval: `(that|this|it|it all|) (looks|sounds|seems) (about|) (good|great|fine|right|perfect|okay) (to me|), lgtm
			(that's|that is) (right|correct|fine|good|great|perfect)`,
		goAhead: `go ahead, go for it, do it, let's do this, please do`,
		launch: `ship (it|that), go, off you go, fire (away|it off), make it so, execute (it|), run it, (hit|press|) enter
			(launch|hit) it, get on with it, let it rip, let 'er rip, kick it off, get (going|started|to work)`,
		remark: `(very|pretty|really|all|) (good|great|cool|fine|nice), perfect, excellent, awesome, brilliant, wonderful, fantastic, lovely
			beautiful, amazing, super, superb, splendid, terrific, sweet, neat, (good|great|nice) (job|work|stuff|one), well done, good enough
			(and|i think|i guess|) (that's|that is|that was|that'll be|that will be|that should be) (about|pretty much|) (it|all|everything|enough) (for now|for today|i need|i have|i think|)
			(i think|i guess) (that's|that is|that looks|that sounds) (good|great|fine|right), (that's|that is) (good enough|better|the lot|excellent|awesome)
			(i think|i guess|) (that|this) (should|will|ought to|) (do|does|cover|covers) it, that'll do (it|), that (will|should) do
			(i think|) that (works|should work|will work) (for me|), works for me, (i think|) (i'm|i am|we're|we are|all|) (done|finished) (here|)
			(i think|) (we're|we are|i'm|) (good to go|all set), (i think|) (we're|i'm) good, nothing (else|more), there (we|you) go, (i'm|) happy with that
			(this is|should be|that should be) (good|fine|great|it), (that's|that is) (exactly it|the whole thing)
			(that's|that is) (what|all) i (want|wanted|need)
			exactly, spot on, marvellous, marvelous, (i|) (love|like) (it|that), (i'm|we're|) ready, end of message`,
		greeting: `(hello|hi) (there|), hey there, good (morning|afternoon|evening|night), bye, goodbye, see you`,
		filler:   `so, well, right, just, actually, anyway, sorry, i mean, let's, you (can|may), (i want|i'd like|i would like) you to, hey, (hey|) earshot`,
		request:  `go ahead and, kindly`,
		polite:   `please, thanks, thanks a lot, thank you (very much|so much|), cheers, thanks so much, many thanks`,
		now:      `now`,
		particle: `for me, right (now|away), already, as (it|) is, to ` + englishAgents,
		deferral: `later, yet, just yet, for now, in a (bit|minute|moment|second|sec)`,
		sequel:   `and, then, but`,
		asking: `(can|could|would|will) you, (can|could|should|shall) (i|we), why (not|don't you), how about, maybe
			i (want|would like) to, i'd like to, (ready|time) to, i (think|guess), or not, you, claude`,

		no: `no, nope, nah, no way, negative, uh uh, (absolutely|definitely|of course) not`,
		negator: `don't, do not, never, not, (don't|do not) (ever|you dare), no need to
			i (don't|do not) want (you|) to, i (didn't|did not) (say|mean|mean to)`,
		wait: `wait, (hold on|hang on|just|give me) (a|one) (second|sec|minute|moment), one (second|sec|moment), wait a (sec|moment)
			hold (on|it|off|up), hang on, (cancel|stop) the send, i'm not (done|finished|ready) (yet|), hold off on sending (it|), wait up
			let me (think|check)`,
		cancel: `stop (it|that|), (cancel|abort) (that|it|), (cancel|withdraw) (the|that|this|my) (request|message|prompt|one), (cancel|stop) sending, never mind, nevermind, forget (it|that), oops
			not (now|right now|like that), whoa, (don't|do not) do (it|that), wait (a|one) (second|minute)
			i changed my mind, i take (it|that) back, on second (thought|thoughts)`,
		undo:       `undo, undo that`,
		ourUndo:    `scratch that, strike that`,
		wipe:       `(erase|discard|delete) (the|my|this|) draft`,
		ourWipe:    `clear (the|my|this|) draft`,
		goodbye:    `end (the|this|) call, stop listening`,
		ourGoodbye: `hang up, hangup`,
		keep:       `keep (that|those words) (in|in the draft|)`,
		asSaid: `(exactly|) (as|like|the way|how) i (said|say|spoke) (it|that), (exactly|) as (i said|spoken|dictated), as i set it
			(write|spell|leave|keep|put) (it|that) (back|) (exactly|just|) (as|like|the way|how) i said (it|that|)
			(write|keep) (exactly|) what i said, (don't|do not) respell (it|that), undo the respelling`,
	},

	afterwards: `(send|submit) (it|that|this|the draft) (afterwards|afterward|after words|after wards|after that|after this turn)
		(send|submit) (it|that|this|the draft) (when|once|after) (it's|it is|it has|you're|you are) (done|finished)
		(send|submit) (it|that|this|the draft) (when|once|after) it finishes, send afterwards, (queue|cue) (it|that|this) (up|)`,
	orders: map[OrderKind]string{
		Stop: `stop, stop (it|that|there|right there|working|everything), stop what (you're|you are) doing`,
		StopAgent: `(stop|interrupt) ` + englishAgents + `, (stop|stopped) (the|this|that) (agent|agents), stop (codecs|clod|claud)
			 (claude|codex|gemini|opencode|open code|agent) stop`,
		Switch: `(switch|switched) (over|back|) (to|two)`,
		Next:   `(switch to|go to|) (the|) next (session|agent)`,
		Needy:  `(who|which one|which session|which agent) (needs|need|wants) me, (who's|who is) waiting (for me|on me|), does (anyone|anybody) need me`,
		Copy:   `copy (that|it|the draft), copy (that|it|this|the draft|) to (the|my|) clipboard`,
		Type:   `type (it|that|the draft) (out|in|here|)`,
		Slash:  `slash, forward slash, slash command`,
		Recall: `bring back (the|my) (last one|last message), bring back (the|my) (last|previous) (request|prompt)
			bring (the|my) (last one|last message) back, bring (the|my) (last|previous) (request|prompt) back`,
		Help:      `help, what can i say, what can i say (now|here), show (me|) (the|) voice commands, what commands can i (use|say)`,
		ReadReply: `read (it|that) (all|out|aloud|out loud|again|to me|), read (me|) the (whole|full|last|) (reply|question) (aloud|again|), read (me|) the whole thing`,
		Repeat:    `what did (it|claude|codex|gemini|opencode|open code|the agent) (say|ask), what did you say, say (that|it) again, repeat the question`,
		ReadDraft: `read (me|back|out|) (the|my) draft (back|aloud|out loud|to me|back to me|), read (it|that) back (to me|)`,
		Quiet:     `quiet, be quiet, hush, shush, shut up, stop (talking|reading|speaking), (that's|) enough`,
	},
	nameFrame: `the, my, agent, in, on, number`,
	nameMark:  `session`,

	unfinished: `and, or, but, then, so, to, the, a, an, of, with, as, like, than, because, also, just, only, even, ever, re, auto
		if, when, whenever, once, unless, until, whether, before, after, while, which, who, how, why, where, (so|says|said) that
		not, never, cannot, (do|does|did|wo|ca|should|would|could|must|is|are)n't, (under|in) (any|no) (circumstances|condition|case), no matter what
		will, would, shall, should, can, could, may, might, must, gonna, wanna, let's, let (me|us|it|them), maybe, perhaps
		i, we, they, he, she, (i|we|you|it|they)'ll, (i|you)'d
		(can|could|would|will|did|do|does|should|didn't|don't|doesn't|won't|if|when|before|after|until|once) (you|it)
		(make|have|help) (it|them|me), say, says, said, saying, (tell|tells|told|ask|asks|asked) (you|me|it|him|her|them), hear, hears
		word, words, phrase, called, named, labeled, labelled, titled, reads, quote, type, write, print, click, press, hit, tap
		click(s|ed|ing), press(es|ed|ing), hits, (click|clicks|clicked|tap|crashes|fails|hangs) on
		is, are, was, were, be, from, for, about, into, without, as follows, the following
		for (example|instance), e g, i e, eg, ie, etc, vs, cf, mr, mrs, ms, dr, approx, a m, p m
		automatically, manually, immediately, finally, always, still, rather, better`,
	complete: `(option|plan|column|version) a, as is, (just|please|go|and) do it`,
	lone: `first, second, third, next, last, lastly, later, tomorrow, tonight, afterwards, otherwise, eventually, step
		(not|) yet, in (a|one|two|five|ten|a few) (bit|minute|minutes|moment|second|seconds|hour), on (success|failure|error)`,
	conditions: `(only|even|) (if|when|after|once), whenever, before, unless, until, as (soon|long) as, assuming, provided, suppose
		in case, (every|each|next) time, the moment, wait (until|till|for), upon, step
		while, without, instead of, rather than, should they, for (each|every), what if`,
	conjunction: `and, or, but, so`,
	mainClause: `add, ask, call, change, check, clear, close, commit, create, delete, disable, display, do, don't, exit, explain
		fail, fall, fix, give, go, hide, ignore, keep, leave, let, log, make, mark, move, open, print, push, put, raise, redirect
		refresh, remove, rename, replace, report, reset, retry, return, revert, run, save, set, show, skip, start, stop, tell
		throw, try, update, use, wait, write, (it|we|you|they) (should|must|can|need), i (want|get|see), (can|could) you`,
	asides: `please, now, really, actually, basically, simply, possibly, probably, blindly, accidentally, directly, yet
		you know, i mean, i repeat, i guess, sort of, kind of, go ahead, for now, at all, uh huh`,
	standing:  `never, ever, nothing (else|more)`,
	taskWords: `submit, message, prompt, them, again, run, enter`,

	task: englishTask,
	gist: englishGist,

	plainAnswers: `yes, no`,
	numbers: `zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen
		sixteen, seventeen, eighteen, nineteen, twenty`,
	ordinals: `(first|1st), (second|2nd), (third|3rd), (fourth|4th), (fifth|5th), (sixth|6th), (seventh|7th), (eighth|8th), (ninth|9th)`,
	answering: map[cue]string{
		padding: `the, and, also, plus, then, use, pick, choose, select, take, (go|going) (with|for), let's (do|), make it, it's
			i (want|choose|pick|prefer|think|said), i'll, i'd (like|say|prefer), i would (like|say|prefer), we'll, give me
			(the|my) answer is, answer, (is|sounds|looks) (fine|good)`,
		counter:     `option, options, number, choice, (option|choice) number`,
		lastOption:  `last, final, bottom`,
		allOptions:  `all, all of (them|those|the above), everything`,
		bothOptions: `both, both of (them|those)`,
		without:     `not, don't, do not, never, except, without, (anything|everything) but, neither, nor, instead of, rather than, skip`,
		hedge:       `or, probably, perhaps, possibly, i (suppose|mean|reckon), is it, rather, instead, to`,
		suffix:      `recommended, default`,
	},
}
