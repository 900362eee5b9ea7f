package grammar

func german() phrasebook {
	const (
		it     = "(es|das|den entwurf|die nachricht)"
		softly = "(|bitte|jetzt|mal|doch|einfach|jetzt bitte|bitte jetzt|doch mal)"
	)
	return phrasebook{
		roles: map[role]string{
			send: `(|das|es|entwurf|den entwurf|nachricht) (senden|absenden|abschicken|verschicken|losschicken), schicken, (sende|schick|schicke) (|ab|los)
				(sende|send|schick|schicke|senden sie|schicken sie) ` + it + ` ` + softly + ` (|ab|los|raus|weg), (schick's|sende's) (|ab|los|raus|weg), (verschick|verschicke) ` + it,
			misheard: `(sende|schick|schicke) (sie|ihn) (|ab), sendet (|es|das), sendest, senden sie, (ab|ap) (senden|schicken), sänden`,

			hesitation: `ähm, ähh, öhm, ach`,
			okay:       `gut, na gut, alles klar, in ordnung, okey`,
			yes: `ja, jawohl, jep, jo, jup, genau, (|ja|na) klar, (gern|gerne), natürlich, richtig, stimmt, einverstanden, auf jeden fall
				jaja, klar doch, sicher, genau so`,
			approval: `passt (|so), (das|so) passt (|es|so), (|das) sieht gut aus, (|das) klingt gut`,
			goAhead:  `mach (das|es), tu (das|es), nur zu, mach (|mal|nur)`,
			launch:   `los, los geht's, ab damit, raus damit, ab die post`,
			remark:   `perfekt, prima, sehr gut, fertig, das (war's|wär's|ist alles|war alles)`,
			filler:   `also, na, nun, einfach, mal, doch, dann, (du kannst|kannst) (|es|das), das kannst du (|so), lieber, besser`,
			polite:   `bitte, danke (|schön|sehr|dir), dankeschön, vielen dank`,
			now:      `jetzt, sofort`,
			particle: `ab, (an|zu) (claude|codex|gemini|den agenten)`,
			deferral: `später, spaeter, nachher, morgen`,
			sequel:   `und, aber, danach`,
			asking:   `(kannst|könntest|würdest) du (|es|das), (können|könnten) sie (|es|das), (soll ich|sollen wir) (|es|das), vielleicht, oder, (na|nun|ach) ja, naja, tja`,

			no: `nein, nee, nö, (natürlich|sicher) nicht`,
			negator: `(|noch|doch|erst mal|erstmal|bloß|ja|gar|das|so) nicht, (|noch) nichts, nicht mehr, nie, niemals, keinesfalls, auf (|gar) keinen fall
				ich (will|möchte) (|es|das) (|noch) nicht`,
			wait: `(warte|wart|warten sie|warten) (|mal|kurz|noch|mal kurz), (|einen|ein) (moment|augenblick) (|mal|noch), (|eine) sekunde
				(senden|das senden) (abbrechen|stoppen), ich bin noch nicht fertig`,
			cancel: `stopp, halt, abbrechen, abbruch, (brich|breche) (|es|das) ab, vergiss (es|das), lass (es|das) (|sein|lieber), schon gut`,
			undo: `(|das) (rückgängig|rueckgaengig) (|machen), (mach|mache) (|das|es) (|bitte) (rückgängig|rueckgaengig), (streich|streiche) das, nimm das zurück
				(das letzte|den letzten satz) (rückgängig|rückgängig machen|löschen|streichen), (lösch|lösche) (das wieder|den letzten satz)`,
			wipe:    `(|den) entwurf (löschen|loeschen|leeren|verwerfen), (lösch|lösche|loesche|leere|verwirf) (|bitte) den entwurf`,
			goodbye: `auflegen, (leg|lege) (|bitte) auf, (|den) anruf beenden, beende den anruf`,
			keep:    `(behalt|behalte) das, das behalten`,
			asSaid:  `(|so) wie ich (es|das) gesagt habe`,
		},
		shared:     `schick, los, halt, mach, jo, gut, prima, morgen, nö, nee, wart`,
		standing:   `nie, niemals`,
		conditions: `wenn, falls, sobald, nachdem, bevor, sofern`,
		gist: gistLists{
			negation:  `nicht, nichts, nie, niemals, kein(|e|en|em|er|es), keinesfalls, ohne, außer, weder, statt, anstatt, behalte, behalten, vermeide`,
			exclusive: `nur, ausschließlich, höchstens, mindestens`,
			condition: `wenn, sofern, sobald, solange`,
		},
		plainAnswers: `ja, nein`,
		ordinals: `(erste|ersten|erstes|erster|nummer eins|option eins), (zweite|zweiten|zweites|zweiter|nummer zwei|option zwei)
			(dritte|dritten|drittes|dritter|nummer drei|option drei), (vierte|vierten|viertes|vierter|nummer vier|option vier), fünfte(|n|s|r)`,
		answering: map[cue]string{
			padding:    `der, die, das, den, und, nimm, nehmen, (ich nehme|nehmen wir|ich will|ich möchte), möglichkeit`,
			counter:    `nummer, variante`,
			lastOption: `letzte(|n|s|r)`,
			without:    `kein(|e|en|s), ohne, außer, weder, statt, anstatt`,
			hedge:      `oder`,
		},
	}
}
