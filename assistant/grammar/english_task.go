package grammar

// A verb that prepares something (build, compose, sign, export, list, fill in) belongs in no list: unknown verbs ask.
var englishTask = taskLists{
	verbs: map[verb]string{
		asks: `(why|how|what|where) (is|are|was|does|do|did|isn't|aren't|doesn't|don't|didn't|would|should), why, what's, where's, which, how many, how (do|can) i (run|test|debug|fix)
			is, are, does, did, (is|are) there`,
		mends: `fix, debug, refactor, rename, delete, remove, drop, get rid of, revert, undo, roll back, replace, explain, investigate
			look into, figure out, find out, simplify, optimise, optimize, speed up, clean up, tidy (up|), implement, install, uninstall, upgrade
			downgrade, bump, pin, enable, disable, turn (on|off), deprecate, inline, rebase, lint, profile, benchmark, comment out, uncomment
			find (the|this|that) (bug|cause|problem|leak), find (all|) (the|) (usages|callers) of
			use, deploy to, (build|compile) the (project|code), (switch|migrate|port) to, go with, stick (with|to), start with, focus on, thanks for, thank you for, what's wrong with, what changed
			continue, carry on, go on, keep going, proceed, try again, retry, start over, run it, do (that|so|the same), commit, push, fix ('em|whatever is broken)
			make it (faster|simpler|bigger|smaller|good|better|work|compile|pass|configurable|async), what does (it|this|that) do
			(there is|there's) (a|an) (typo|problem|error|crash|issue), run (go|npm|yarn|pnpm|cargo|make|pip|pytest|git)`,
		edits: `keep, leave, format, update, change, edit, modify, adjust, tweak, improve, rewrite, rework, redo, swap, move, split, merge, set, configure, increase, decrease
			reduce, raise, lower, limit, extend, shorten, widen, run, rerun, re run, test, document, handle, support, cover, mock, stub, migrate, port
			restore, reset, restart, start, stop, kill, touch, break, turn, align, centre, center, resize, hide, sort, reorder, reformat, resolve, address
			paint, colour, color, style, restyle, highlight, animate, indent, wrap, deploy, rebuild, recompile, harden, secure
			apply, review, audit, look at, take a look at, no new, no more, try, i (get|see|keep getting), i'm (getting|seeing)`,
		makes: `add, create, write, make, set up, introduce, define`,
		looks: `check (for|), extract, search for, look for, show (me|), tell me about, walk me through, analyse, analyze, inspect, verify
			compare, count, measure, reproduce, finish, convert, cache, (i|we) (need|want), there (is|are), there's`,
	},
	nouns: map[noun]string{
		code: `test, test (case|suite), spec, suite, bug, regression, leak, race, race condition, deadlock, function, method, class, struct, interface, module
			type, type hint, enum, variable, constant, global, parameter, param, argument, flag, option, setting, import, dependency, helper, handler, parser
			lexer, compiler, linter, lint, formatter, validator, validation, controller, component, hook, middleware, endpoint, route, router, api, refactor
			migration, index, loop, callback, listener, wrapper, adapter, plugin, feature, logic, logging, handling, caching, pagination, parsing, limiting
			authentication, auth, login, logout, signup, sign (in|up), search, sorting, filtering, support, coverage, timeout, retry, limit, limiter, startup
			cache, database, scheduler, thread, goroutine, mutex, lock, pool, cli, ui, ci, pipeline, workflow, branch, conflict, codebase, architecture
			implementation, algorithm, performance, latency, toggle, checkbox, dropdown, picker, sidebar, navbar, toolbar, dialog, modal, tooltip, spinner
			mode, indentation, animation, shortcut, widget, homepage, docstring, annotation, assertion, guard, fallback, fixture, mock, stub, benchmark
			(health|null|nil|bounds|type|sanity) check, breakpoint, todo, edge case, readme, changelog, makefile, dockerfile, gitignore, docs, documentation
			regex, constructor, decorator, getter, setter, behaviour, behavior, submodule, util, utility, loader, renderer, tokenizer, engine, pointer
			recursion, duplication, abstraction, generics, closure, reducer, selector, resolver, serializer, watcher, runner, factory, singleton, log level
			(upload|request|message|event|job|payment|email|webhook|notification|query|form|log) (client|service|server|worker|page|button|screen|flow)
			(dead|unused|duplicate|duplicated|legacy|source) code, (function|method|type) signature, console log, debounce, bundle size, search box, code review, off by one, cookie banner`,
		artefact: `file, folder, directory, script, package, library, project, repo, repository, app, program, tool, config, configuration, schema, model, table
			column, comment, example, page, stylesheet, website, site, server, client, service, worker, backend, frontend, button, menu, bar, tab, layout
			theme, colour, color, font, padding, margin, spacing, icon, screen, view, panel, dashboard, default, environment, map, array, case, filter`,
		detail: `(error|warning|help) message, code, build, version, container, field, property, attribute, line, section, title, heading, footer, link, logo, label, (old|new|same) name, id, difference, segfault, css, html, typo, ones, (other|first|second|third) one, thing
			error, exception, crash, issue, problem, failure, warning, check, cause, change, commit, fix, rest, style, size, width, height, level, path, port
			license, licence, global state, memory, usage, approach, solution, plan, idea, structure, channel, whitespace, formatting, background, border, position, year, week, time, main, master, rule, condition`,
		unknown: `(commit|log) message, (help|button|placeholder|alt) text, (test|mock|dummy) data, (discount|promo|voucher|one time) code`,
		sendable: `request, response, reply, answer, message, msg, email, e mail, mail, letter, newsletter, memo, note, notice, notification, alert, reminder
			invitation, invite, announcement, greeting, text, sms, tweet, post, draft, prompt, query, question, form, survey, questionnaire, ticket
			payload, packet, frame, datagram, buffer, byte, blob, chunk, batch, bundle, archive, zip, tarball, attachment, upload, envelope, body, header
			data, json, xml, csv, pdf, document, spreadsheet, slide, deck, report, summary, digest, transcript, result, output, log, trace, dump, metric
			event, signal, ping, heartbeat, ack, webhook, job, order, payment, transaction, transfer, invoice, receipt, bill, quote, offer, proposal, contract
			token, password, secret, key, credential, certificate, signature, cookie, otp, (verification|confirmation|reset|access|login|security|qr) (code|link)
			image, picture, photo, screenshot, video, recording, diff, patch, pr, record, parcel, card, resume, essay, article, agenda, feedback
			recipient, subject, sender, inbox, outbox, customer, team, boss, manager, management, reviewer, colleague, everyone, the file
			building, making, composing, generating, preparing, ready, send, sent, sending, submit, step, flow, like (this|so), as follows, the following`,
	},
	links: map[link]string{
		article: `the, a, an, another, my, our, your, its, their, his, her`,
		pointer: `this, that, these, those, some, any, all, all of, every, each, both`,
		pronoun: `it, them`,
		preposition: `in, into, inside, on, onto, at, to, from, of, with, without, by, about, as, like, over, under, between, across, around, through
			before, after, until, when, whenever, while, if, unless, because, since, where, why, how, what, whether, than, except, called, named
			using, instead of, so that, during, against, per, via`,
		benefit:   `for`,
		relative:  `which, who`,
		joiner:    `and, but, or, then, so`,
		plainWord: `(option|plan|column|version) a, so (slow|long|big|much|many), the same`,
	},
	leadIns: `please, also, now, just, only, actually, never mind, maybe, okay, ok, yes, yeah, well, um, uh, oh, hey, instead, additionally, plus, always, quickly
		let's, (can|could|would|will) you, (i want|i need|i'd like|i would like) you to, (i|we|you) (should|must|can|could|need to|have to|want to)
		(we|i)'ll, i'd like to, i think, (try|remember|make sure|be sure) to, don't forget to, go ahead, help me, if, when, whenever, because
		(make sure|ensure|check that|verify that|check whether|check if) (that|)`,
	negations: `don't, do not, never, no need to`,
	modifiers: `please, too, also, again, now, later, first, here, there, instead, as well, only, alone, everywhere, quickly, properly, today, up, out, off, back
		a (bit|little), (much|) (faster|slower|bigger|smaller|larger|shorter|longer|wider|simpler|clearer|better|darker|lighter), (more|less|) (readable|robust|generic)
		red, green, blue, black, white, grey, gray, yellow, bold, optional, required, configurable, async, private, public, responsive, pass, work, unchanged
		the same, all, still, always, sometimes, (two|three|five) times, (option|plan) (a|b|c|two|three), vet, install, collapsible, clickable, sticky`,
	predicates: `is, are, was, were, isn't, aren't, it's, that's, should, shouldn't, must, does, doesn't, don't, didn't, won't, can't, has, have, needs, seems
		looks, keeps, takes, fails, fail, failed, crashes, crashed, hangs, freezes, breaks, broke, leaks, panics, throws, returns, times out, pass, passes, passed, works`,
	complaints: `wrong, blank, too, outdated, confusing, ugly, missing`,
	troubles: `broken, slow, flaky, buggy, failing, crashing, misaligned, deprecated, unused, fails, fail, crash, crashes, crashed
		hang, hangs, freezes, breaks, broke, leaks, leaking, panics, throws, (times|timing) out, (not|isn't|aren't) working
		(doesn't|don't|didn't|not|won't) (work|compile|build|load|start)`,
	extensions: `go, py, js, jsx, ts, tsx, rs, c, h, cc, cpp, java, kt, rb, php, cs, swift, sh, sql, css, html, md, txt, yaml, yml, toml, json, mod`,
}
