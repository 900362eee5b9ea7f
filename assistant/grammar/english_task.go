package grammar

// A verb that prepares something (build, compose, sign, export, fill in) belongs in no list: unknown verbs ask.
var englishTask = taskLists{
	verbs: map[verb]string{
		mends: `fix, debug, refactor, rename, delete, remove, drop, get rid of, revert, undo, roll back, keep, leave, ignore, skip
			explain, investigate, look into, figure out, find out why, simplify, optimise, optimize, speed up, clean up, tidy (up|)
			implement, install, uninstall, upgrade, downgrade, bump, pin, enable, disable, turn (on|off), deprecate, inline, rebase
			lint, profile, benchmark, use, switch to, go with, stick (with|to), make it, call it, comment out, uncomment, deduplicate
			continue, carry on, go on, keep going, proceed, try again, retry, start over, run it, thanks for, thank you for
			why (is|are|does|do|did|isn't|aren't|doesn't|don't|didn't|was|would|), how (does|do|did), what (does|did), what's wrong with`,
		edits: `add, create, write, make, update, change, edit, modify, adjust, tweak, improve, rewrite, rework, redo, replace, swap, move, split
			merge, extract, set, set up, configure, increase, decrease, reduce, raise, lower, limit, extend, shorten, widen, run, rerun, re run
			test, document, handle, support, cover, mock, stub, migrate, port, restore, reset, restart, start, stop, kill, touch, break, turn
			align, centre, center, resize, hide, sort, reorder, reformat, finish, resolve, address, apply, cache, commit, no new, no more`,
		looks: `check, review, read, open, find, search for, look (at|for), take a look at, show (me|), list, describe, summarise, summarize
			tell me about, walk me through, analyse, analyze, inspect, audit, verify, validate, compare, count, measure, reproduce, try, build, rebuild
			there (is|are), there's, (i|we) (need|want), what (is|are), what's, where (is|are), where's, is there`,
	},
	nouns: map[noun]string{
		code: `test, test (case|suite), spec, suite, bug, regression, leak, race, race condition, deadlock, function, method, class, struct, interface
			type, enum, variable, constant, global, parameter, param, argument, flag, option, setting, import, dependency, helper, handler, parser
			lexer, compiler, linter, lint, formatter, validator, validation, controller, component, hook, middleware, endpoint, route, router, api
			migration, index, loop, callback, listener, wrapper, adapter, plugin, feature, logic, logging, handling, caching, pagination, parsing
			authentication, auth, login, logout, signup, sign (in|up), search, sorting, filtering, support, coverage, timeout, retry, limit, limiter
			cache, database, server, client, service, worker, scheduler, thread, goroutine, mutex, lock, pool, backend, frontend, cli, ui, ci
			pipeline, workflow, build, branch, conflict, codebase, architecture, implementation, algorithm, performance, latency, memory, usage
			button, toggle, checkbox, dropdown, menu, sidebar, navbar, toolbar, bar, dialog, modal, tooltip, spinner, tab, layout, theme, mode
			colour, color, font, padding, margin, spacing, indentation, animation, shortcut, screen, view, panel, widget, dashboard, homepage
			docstring, annotation, assertion, check, guard, fallback, fixture, mock, stub, benchmark, breakpoint, warning, todo, edge case, case
			readme, changelog, makefile, dockerfile, gitignore, docs, documentation, code, regex, constructor, decorator, getter, setter, port, version
			behaviour, behavior, problem, failure, cause, default, environment, container, submodule, util, utility, loader, renderer, tokenizer, engine`,
		asset: `file, folder, directory, script, module, package, library, project, repo, repository, app, application, program, tool, config, configuration
			schema, model, table, column, field, line, comment, example, section, page, title, heading, footer, link, icon, logo, label, name, typo
			error, exception, crash, issue, change, fix, rest, style, stylesheet, size, width, height, level, path, command, list, license, licence, website, site`,
		unknown: `(error|commit|log|warning|help) message, (help|button|placeholder|alt) text, (draft|test|mock|dummy) data, status code`,
		sendable: `request, response, reply, answer, message, msg, email, e mail, mail, letter, newsletter, memo, note, notice, notification, alert, reminder
			invitation, invite, announcement, greeting, text, sms, tweet, post, draft, prompt, query, question, form, survey, questionnaire, ticket
			payload, packet, frame, datagram, buffer, byte, blob, chunk, batch, bundle, archive, zip, tarball, attachment, upload, envelope, body, header
			data, json, xml, csv, pdf, document, spreadsheet, slide, deck, report, summary, digest, transcript, result, output, log, trace, dump, metric
			event, signal, ping, heartbeat, ack, webhook, job, order, payment, transaction, transfer, invoice, receipt, bill, quote, offer, proposal, contract
			token, password, secret, key, credential, certificate, signature, cookie, otp, (verification|confirmation|reset|access|login|security|qr|time) (code|link)
			image, picture, photo, screenshot, video, recording, diff, patch, pr, record, parcel, card, resume, essay, article, agenda, feedback
			recipient, subject, sender, inbox, outbox, ready, send, sends, sent, sending, submit, step, flow, like (this|so), as follows, the following`,
	},
	links: map[link]string{
		plainWord: `(option|plan|column|version) a`,
		article:   `the, a, an, another, my, our, your, its, their, his, her`,
		pointer:   `this, that, these, those, some, any, all, all of, every, each, both`,
		pronoun:   `it, them`,
		preposition: `in, into, inside, on, onto, at, to, for, from, of, with, without, by, about, as, like, over, under, between, across, around, through
			before, after, until, when, whenever, while, if, unless, because, since, where, which, who, why, how, what, whether, than, except, called, named
			using, instead of, so that, during, against, per, via`,
		joiner: `and, but, or, then, so`,
	},
	leadIns: `please, also, now, just, only, actually, maybe, okay, ok, yes, yeah, well, um, uh, oh, hey, instead, additionally, plus, always, quickly
		let's, (can|could|would|will) you, (i want|i need|i'd like|i would like) you to, (i|we|you) (should|must|can|could|need to|have to|want to)
		(we|i)'ll, i'd like to, i think, (try|remember|make sure|be sure) to, don't forget to, go ahead, help me, if, when, whenever, because
		(make sure|ensure|check that|verify that|check whether|check if) (that|)`,
	negations: `don't, do not, never, no need to`,
	modifiers: `please, too, also, again, now, later, first, here, there, instead, as well, only, alone, everywhere, quickly, properly, today, up, out, off, back
		a (bit|little), (much|) (faster|slower|bigger|smaller|larger|shorter|longer|wider|simpler|clearer|better|darker|lighter), (more|less|) (readable|robust|generic)
		red, green, blue, black, white, grey, gray, yellow, bold, optional, required, configurable, async, private, public, responsive, pass, work, unchanged`,
	predicates: `is, are, was, were, isn't, aren't, it's, that's, should, shouldn't, must, does, doesn't, don't, won't, can't, has, have, needs, seems, looks, keeps, takes
		fails, fail, failed, crashes, crashed, hangs, freezes, breaks, broke, leaks, panics, throws, returns, times out, pass, passes, passed, works`,
	troubles: `broken, wrong, slow, flaky, buggy, failing, crashing, misaligned, outdated, deprecated, unused, confusing, too, fails, fail, crashes, crashed
		hangs, freezes, breaks, broke, leaks, leaking, panics, throws, (times|timing) out, (not|isn't|aren't) working, (doesn't|don't|not|won't) (work|compile|build|load|start)`,
	extensions: `go, py, js, jsx, ts, tsx, rs, c, h, cc, cpp, java, kt, rb, php, cs, swift, sh, sql, css, html, md, txt, yaml, yml, toml, json, mod`,
}
