package grammar

func french() phrasebook {
	return phrasebook{
		roles: map[role]string{
			send: `(envoie|envoyez|envoyer) (|le|ça|cela|le brouillon|le message), l'envoyer, on (envoie|l'envoie)`,
			// These sound the same as the command, or are its form in a refusal.
			misheard: `(envoi|envois|envoyé|en voie|en voit) (|le|ça), envoie (la|les), (l'envoie|l'envoies|l'envoyez), envoies`,

			hesitation: `euh, heu, euhm`,
			okay:       `d'accord, d'acc, bon, bien, entendu, ça marche`,
			yes: `(|mais) oui, ouais, bien sûr, tout à fait, exactement, absolument, volontiers, je confirme, c'est ça
				carrément, évidemment`,
			approval: `c'est (bon|bien|parfait), ça me va, ça a l'air bien`,
			goAhead:  `vas-y, allez-y, fais-le`,
			launch:   `c'est parti, on y va`,
			remark:   `parfait, très bien, voilà, c'est tout, nickel`,
			filler:   `alors, donc, ben, bah, eh bien, allez, juste, en fait, finalement, surtout, (tu peux|vous pouvez|on peut)`,
			request:  `veuillez`,
			polite:   `s'il (te|vous) plaît, stp, svp, merci (|beaucoup|bien)`,
			now:      `maintenant, tout de suite`,
			particle: `(à claude|à codex|à gemini|à l'agent), ça`,
			deferral: `plus tard, demain, encore, pour (l'instant|le moment)`,
			sequel:   `et, mais, puis, ensuite`,
			asking:   `(peux-tu|pourrais-tu|pouvez-vous|pourriez-vous|dois-je|faut-il), est-ce que, est-ce qu'on, peut-être, on, je, tu`,

			no:      `(|mais) non, bien sûr que non, pas (question|du tout)`,
			negator: `ne, pas (|encore), jamais, rien, sans, (|il) (|ne) faut pas, je (|ne) veux pas (|que tu)`,
			wait: `(attends|attendez|attend) (|un peu|une seconde|une minute), un (instant|moment), une seconde, (annule|annuler|annulez) l'envoi
				(je n'ai|j'ai) pas (fini|terminé), (attends|attendez) deux (secondes|minutes)`,
			cancel:       `arrête, arrêtez, laisse tomber, laissez tomber, oublie (|ça)`,
			cancelOrUndo: `(annule|annuler|annulez) (|ça|cela)`,
			undo: `(efface|effacez|raye|défais) (ça|cela), défaire, (reviens|retour) en arrière
				(enlève|retire) ça, (annule|efface|enlève) la dernière phrase`,
			wipe:    `(efface|effacer|effacez|vide|vider|videz|supprime|supprimer) le brouillon`,
			goodbye: `raccroche, raccrocher, raccrochez, (termine|terminer) l'appel`,
			keep:    `(garde|gardez) ça`,
			asSaid:  `comme je l'ai dit`,
		},
		shared:     `premier, première, bon, bien, ne, sans, encore, attend, parfait, voilà, nickel, envoi, envois, envoies`,
		standing:   `jamais, sans`,
		conditions: `si, s'il, s'ils, quand, lorsque, dès que, une fois, après, avant`,
		gist: gistLists{
			negation:  `ne, pas, jamais, rien, aucun, aucune, sans, sauf, au lieu (de|du|des), garde, gardez, évite, évitez`,
			exclusive: `seulement, uniquement, au (plus|moins|maximum)`,
			condition: `s'il, s'ils, quand, lorsque, à moins (que|de)`,
		},
		plainAnswers: `oui, non`,
		ordinals: `(premier|première|option un|numéro un), (deuxième|seconde|option deux|numéro deux), (troisième|option trois|numéro trois)
			(quatrième|option quatre|numéro quatre), cinquième`,
		answering: map[cue]string{
			padding:    `le, la, les, et, prends, utilise, je (prends|choisis|préfère|veux), choix`,
			counter:    `numéro, l'option`,
			lastOption: `dernier, dernière`,
			without:    `sauf, ni, aucun, aucune, au lieu (de|du)`,
			hedge:      `ou, plutôt`,
		},
	}
}
